import { CATALOGUE } from "../findings/catalogue.ts";
import type { Finding } from "../findings/report.ts";

/** Faults of the run, not of a model. Excused, they would let a run pass that checks nothing. */
const NEVER_EXCUSED = new Set(
  ["target-read-failed", "unsupported-target", "no-models-found", "internal-error", "script-failed"],
);

export function isUnread({ layer, code }: Finding): boolean {
  return layer !== "script" && CATALOGUE.get(code)?.unread === true;
}

/** The findings of a baseline or of an earlier revision. Each excuses one occurrence. */
export class Excuses {
  private readonly left = new Map<string, number>();
  private readonly fingerprints: Set<string>;

  constructor(known: readonly Finding[]) {
    this.fingerprints = new Set(known.map(({ fingerprint }) => fingerprint));
    // Each test of a spec is a run of its own, and several may list one occurrence.
    for (const [, findings] of Map.groupBy(known, (finding) => `${keyOf(finding)} ${finding.test}`)) {
      const key = keyOf(findings[0]);
      this.left.set(key, Math.max(this.left.get(key) ?? 0, findings.length));
    }
  }

  /** Uses up an excuse. An unread file may hide any new fault, so it has one only while its model is unchanged. */
  take(finding: Finding): boolean {
    const left = this.left.get(keyOf(finding)) ?? 0;
    if (left === 0 || NEVER_EXCUSED.has(finding.code) || (isUnread(finding) && !finding.digest)) return false;
    this.left.set(keyOf(finding), left - 1);
    return true;
  }

  /** Whether a finding was known, but for another content of its model or for none. */
  hasLapsed(finding: Finding): boolean {
    return !NEVER_EXCUSED.has(finding.code) && this.fingerprints.has(finding.fingerprint) &&
      !this.left.has(keyOf(finding));
  }
}

function keyOf({ fingerprint, digest = "" }: Finding): string {
  return fingerprint + digest;
}
