import type { Report } from "../findings/report.ts";
import { lazy } from "../lazy.ts";
import { inspect, select } from "./inspect.ts";
import type { ValidateOptions } from "./options.ts";
import { limitFindings, toReport } from "./outcome.ts";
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
    ? new (await lazy<typeof import("./policy.ts")>("./policy.ts", import.meta)).Policy(options)
    : undefined;
  const inspection = await inspect(await select(targets, options), options);
  const findings = inspection.outcomes.flatMap(({ findings }) => findings);
  return limitFindings(toReport(inspection, policy?.apply(findings, inspection) ?? findings, options), options);
}
