// The user's say over findings: other severities, and a baseline of known ones.
import { CATALOGUE } from "../findings/catalogue.ts";
import type { Finding, Report } from "../findings/report.ts";
import { listOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { Excuses, isUnread } from "./excuses.ts";
import type { ReportOptions } from "./options.ts";
import type { Inspection } from "./outcome.ts";

export const LEVELS = ["error", "warning", "info", "off"];
const LAPSED = ". The baseline has this finding, but does not show that the model is unchanged; repair the model, or " +
  "write the baseline anew";

export type LevelOf = (finding: Pick<Finding, "file" | "code">) => Finding["severity"] | "off" | undefined;

export class Policy {
  private readonly levels: Map<string, Finding["severity"] | "off">;
  private readonly excuses: Excuses;

  /** The options win over `stated`. */
  constructor({ severity = {}, baseline }: ReportOptions, private readonly stated?: LevelOf) {
    this.levels = new Map(Object.entries(severity ?? {}));
    for (const [code, level] of this.levels) checkSeverity(code, level);
    this.excuses = new Excuses(baseline === undefined ? [] : checkBaseline(baseline).findings);
  }

  /** What it excuses, it adds to the inspection's counts. */
  apply(findings: Finding[], { outcomes, counts }: Inspection): Finding[] {
    const readNothing = !outcomes.some(({ isRead }) => isRead);
    const unread = new Set<string>();
    const kept = findings.flatMap((finding) => {
      const severity = (finding.layer !== "script" && (this.levels.get(finding.code) ?? this.stated?.(finding))) ||
        finding.severity;
      if (severity === "off") return [];
      if ((readNothing && isUnread(finding)) || !this.excuses.take(finding)) {
        return { ...finding, severity, message: finding.message + (this.excuses.hasLapsed(finding) ? LAPSED : "") };
      }
      counts.baselined = (counts.baselined ?? 0) + 1;
      if (isUnread(finding)) unread.add(finding.target);
      return [];
    });
    counts.unreadModels = (counts.unreadModels ?? 0) + unread.size;
    return kept;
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
