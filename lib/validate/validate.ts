import type { Finding, Report, Severity, TargetResult } from "../findings/report.ts";
import { MAX_THREADS, Pool } from "../load/pool.ts";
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
  const pool = new Pool(options.jobs);
  try {
    return limitFindings(await conclude(await inspect(targets, options, pool, false), options, policy), options);
  } finally {
    pool.close();
  }
}

function checkRequest(targets: readonly string[], options: ValidateOptions): void {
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

async function conclude(inspection: Inspection, options: ValidateOptions, policy?: Policy): Promise<Report> {
  const blocks = ({ severity }: Finding): boolean => severity === "error" || severity === options.failOn;
  const wording = inspection.targets.some(({ problems }) => problems.length > 0) && await import("./findings.ts");
  const findings: Finding[] = [];
  let files = 0, nodes = 0;
  const targets = inspection.targets.map((checked): TargetResult => {
    const found = wording && checked.problems.length > 0 ? wording.findingsOf(checked) : [];
    const kept = policy?.apply(found) ?? found;
    for (const finding of kept) findings.push(finding);
    files += checked.target.files.length;
    nodes += checked.nodes;
    const { name: target, kind } = checked.target;
    return { target, kind, complete: checked.complete, status: kept.some(blocks) ? "failed" : "ok" };
  });
  const total = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  return {
    schemaVersion: 1,
    status: findings.some(blocks) ? "failed" : "ok",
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

function limitFindings(report: Report, { maxFindings }: ValidateOptions): Report {
  if (maxFindings !== undefined) report.summary.omitted = report.findings.splice(maxFindings).length;
  return report;
}
