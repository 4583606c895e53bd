// What a run found, before the user's policy has had its say, and the way from there to the report.
import type { Coverage, Finding, Report, Severity, Summary, TargetKind } from "../findings/report.ts";
import type { ReportOptions } from "./options.ts";

/** Of one target. */
export interface Outcome {
  target: string;
  kind: TargetKind;
  files: number;
  nodes: number;
  complete: boolean;
  /** Whether at least one of its files could be read. */
  isRead: boolean;
  findings: Finding[];
}

export interface Inspection {
  outcomes: Outcome[];
  /** What was passed over or excused. A zero is left out of the report, except that of `baselined`. */
  counts: Partial<Summary>;
  coverage?: Coverage;
  notes?: string[];
}

export function toReport(
  { outcomes, counts, coverage, notes = [] }: Inspection,
  findings: Finding[],
  options: ReportOptions,
): Report {
  const blocks = ({ severity }: Finding): boolean => severity === "error" || severity === options.failOn;
  const failed = new Set(findings.filter(blocks).map(({ target }) => target));
  const sum = (key: "files" | "nodes"): number => outcomes.reduce((sum, outcome) => sum + outcome[key], 0);
  const total = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  return {
    schemaVersion: 1,
    status: failed.size > 0 ? "failed" : "ok",
    summary: {
      targets: outcomes.length,
      files: sum("files"),
      nodes: sum("nodes"),
      errors: total("error"),
      warnings: total("warning"),
      infos: total("info"),
      ...options.baseline && { baselined: 0 },
      ...Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0)),
    },
    ...coverage && { layers: coverage },
    ...notes.length > 0 && { notes: [...new Set(notes)] },
    targets: outcomes.map(({ target, kind, complete }) => ({
      target,
      kind,
      complete,
      status: failed.has(target) ? "failed" : "ok",
    })),
    findings,
  };
}

export function limitFindings(report: Report, { maxFindings }: ReportOptions): Report {
  const { summary, findings } = report;
  if (maxFindings !== undefined) summary.omitted = (summary.omitted ?? 0) + findings.splice(maxFindings).length;
  return report;
}

export function addInspections(a: Inspection, b: Inspection): Inspection {
  return {
    outcomes: a.outcomes.concat(b.outcomes),
    counts: addCounts(a.counts, b.counts),
    coverage: b.coverage ? addCounts(a.coverage ?? {}, b.coverage) : a.coverage,
    notes: [...a.notes ?? [], ...b.notes ?? []],
  };
}

export function addCounts<Counts extends object>(a: Counts, b: Counts): Counts {
  const sum = { ...a } as Record<string, number | object>;
  for (const [key, value] of Object.entries(b)) {
    sum[key] = typeof value === "number" ? value + (sum[key] as number ?? 0) : addCounts(sum[key] ?? {}, value);
  }
  return sum as Counts;
}
