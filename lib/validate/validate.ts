import type { Finding, Report, Severity, TargetResult } from "../findings/report.ts";
import { MAX_THREADS } from "../load/pool.ts";
import { UsageError } from "../usage_error.ts";
import { inspect, type Inspection } from "./inspect.ts";
import type { ValidateOptions } from "./options.ts";
import type { Policy } from "./policy.ts";

/**
 * Checks models and returns the report. It never prints, exits or changes a file. A target that is missing
 * or broken gives a finding; only a wrong request, such as a bad option, throws a {@link UsageError}.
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

export function checkRequest(targets: readonly string[], options: ValidateOptions): void {
  const { jobs, maxFindings, failOn, changedFiles, layers } = options;
  if (!Array.isArray(targets) || targets.some((target) => typeof target !== "string")) {
    throw new UsageError("the targets must be an array of paths");
  }
  if (targets.length === 0 && !changedFiles) {
    throw new UsageError("no target; pass a .mps file, a folder that holds .model, or --recursive and a folder");
  }
  if (jobs !== undefined && !(Number.isInteger(jobs) && jobs >= 1 && jobs <= MAX_THREADS)) {
    throw new UsageError(`the number of jobs must be from 1 to ${MAX_THREADS}`);
  }
  if (maxFindings !== undefined && !(Number.isInteger(maxFindings) && maxFindings >= 0)) {
    throw new UsageError("the maximum number of findings must be a whole number");
  }
  const stranger = layers?.find((layer) => !["structural", "project", "semantic"].includes(layer));
  if (stranger !== undefined) throw new UsageError(`unknown layer "${stranger}"; the layers are project and semantic`);
  if (failOn !== undefined && failOn !== "error" && failOn !== "warning") {
    throw new UsageError("failOn must be error or warning");
  }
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
