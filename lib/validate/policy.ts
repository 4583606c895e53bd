// The user's say over findings: other severities, and a baseline of known ones.
import { CATALOGUE } from "../findings/catalogue.ts";
import type { Finding, Report } from "../findings/report.ts";
import { listOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import type { ValidateOptions } from "./options.ts";

export const LEVELS = ["error", "warning", "info", "off"];
/** Faults of the run, not of a model. Excused, they would let a run pass that checks nothing. */
const NEVER_EXCUSED = new Set(["target-read-failed", "no-models-found", "internal-error", "script-failed"]);

export class Policy {
  baselined = 0;
  private readonly levels: Map<string, Finding["severity"] | "off">;
  /** How many more occurrences of each fingerprint the baseline excuses. */
  private readonly excused = new Map<string, number>();

  constructor({ severity = {}, baseline }: ValidateOptions) {
    this.levels = new Map(Object.entries(severity ?? {}));
    for (const [code, level] of this.levels) checkSeverity(code, level);
    const known = baseline === undefined
      ? []
      : checkBaseline(baseline).findings.filter(({ code }) => !NEVER_EXCUSED.has(code));
    // Each test of a spec is a run of its own, and several may list one occurrence.
    for (const [, findings] of Map.groupBy(known, ({ test, fingerprint }) => `${fingerprint} ${test}`)) {
      const [{ fingerprint }] = findings;
      this.excused.set(fingerprint, Math.max(this.excused.get(fingerprint) ?? 0, findings.length));
    }
  }

  apply(findings: Finding[]): Finding[] {
    return findings.flatMap((finding) => {
      const severity = (finding.layer !== "script" && this.levels.get(finding.code)) || finding.severity;
      return severity === "off" || this.excuse(finding) ? [] : [{ ...finding, severity }];
    });
  }

  private excuse({ fingerprint }: Finding): boolean {
    const left = this.excused.get(fingerprint) ?? 0;
    if (left === 0) return false;
    this.excused.set(fingerprint, left - 1);
    this.baselined++;
    return true;
  }
}

export function checkSeverity(code: string, level: string): void {
  const entry = CATALOGUE.get(code);
  if (!entry) {
    throw new UsageError(
      `unknown code ${quote(code)}; "mops explain" lists the codes, and those of a script follow its "required"`,
    );
  }
  if (entry.unread) {
    throw new UsageError(`the severity of ${code} is fixed, because it means that something went unchecked`);
  }
  if (!LEVELS.includes(level)) {
    throw new UsageError(`the severity of ${code} must be ${listOf(LEVELS, "or")}, not ${quote(String(level))}`);
  }
}

export function checkBaseline(baseline: Report): Report {
  const { schemaVersion, findings } = baseline ?? {};
  if (typeof schemaVersion === "number" && schemaVersion > 1) {
    throw new UsageError(`the baseline has schema version ${schemaVersion}, which needs a newer mops`);
  }
  const valid = schemaVersion === 1 && Array.isArray(findings) &&
    findings.every((finding) => typeof finding?.fingerprint === "string");
  if (!valid) throw new UsageError('the baseline is not a report of "mops validate --json"');
  return baseline;
}
