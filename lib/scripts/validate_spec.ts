import type { Report } from "../findings/report.ts";
import { demand, OBJECT, PATH } from "../demands.ts";
import { lazy } from "../lazy.ts";
import type { SpecOptions } from "../validate/options.ts";

/**
 * Runs the tests of a YAML spec, with their scripts, and returns one report. Options replace those of each test.
 * A mistake in the spec throws a `UsageError` before anything runs.
 *
 * ```ts
 * import { validateSpec } from "@mops/mops";
 *
 * const report = await validateSpec("fixtures/bookshop/mops.yaml");
 * for (const test of report.tests!) console.log(test.name, test.status);
 * ```
 */
export async function validateSpec(path: string, options: SpecOptions = {}): Promise<Report> {
  demand("the spec", path, PATH);
  demand("the options", options, OBJECT);
  return (await lazy<typeof import("./run_spec.ts")>("./run_spec.ts", import.meta)).runSpec(path, options);
}
