import type { Finding, Report, Severity, TargetResult } from "../findings/report.ts";
import { inspect, type Inspection } from "./inspect.ts";
import type { ValidateOptions } from "./options.ts";
import type { Policy } from "./policy.ts";
import { checkRequest } from "./request.ts";

/**
 * Checks models and returns the report. It never prints, exits or changes a file. A target that is missing
 * or broken gives a finding; only a wrong request, such as a bad option, throws a `UsageError`.
 *
 * ```ts
 * import { validate } from "@mops/mops";
 *
 * const report = await validate(["fixtures/bookshop"], { recursive: true });
 * for (const finding of report.findings) console.log(finding.file, finding.code, finding.message);
 * ```
 */
export async function validate(targets: readonly string[], options: ValidateOptions = {}): Promise<Report> {
  checkRequest(targets, options);
  const policy = options.severity || options.baseline !== undefined
    ? new (await import("./policy.ts")).Policy(options)
    : undefined;
  const inspection = await inspect(targets, options, false);
  const findings = await wordProblems(inspection);
  return limitFindings(toReport(inspection, policy?.apply(findings) ?? findings, options, policy), options);
}

export async function wordProblems({ targets }: Inspection): Promise<Finding[]> {
  const faulty = targets.filter(({ problems }) => problems.length > 0);
  return faulty.length === 0 ? [] : faulty.flatMap((await import("./findings.ts")).findingsOf);
}

export function toReport(
  inspection: Inspection,
  findings: Finding[],
  options: ValidateOptions,
  policy?: Policy,
): Report {
  const blocks = ({ severity }: Finding): boolean => severity === "error" || severity === options.failOn;
  const failed = new Set(findings.filter(blocks).map(({ target }) => target));
  let files = 0, nodes = 0;
  const targets = inspection.targets.map((checked): TargetResult => {
    files += checked.target.files.length;
    nodes += checked.nodes;
    const { name: target, kind } = checked.target;
    return { target, kind, complete: checked.complete, status: failed.has(target) ? "failed" : "ok" };
  });
  const total = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  return {
    schemaVersion: 1,
    status: failed.size > 0 ? "failed" : "ok",
    summary: {
      targets: targets.length,
      files,
      nodes,
      errors: total("error"),
      warnings: total("warning"),
      infos: total("info"),
      ...(options.baseline && { baselined: policy?.baselined }),
      ...(inspection.binaryModels ? { binaryModels: inspection.binaryModels } : {}),
      ...(inspection.passedOver ? { passedOver: inspection.passedOver } : {}),
    },
    ...(inspection.coverage && { layers: inspection.coverage }),
    targets,
    findings,
  };
}

export function limitFindings(report: Report, { maxFindings }: ValidateOptions): Report {
  const { summary, findings } = report;
  if (maxFindings !== undefined) summary.omitted = (summary.omitted ?? 0) + findings.splice(maxFindings).length;
  return report;
}
