import type { Report } from "../findings/report.ts";
import { lazy } from "../lazy.ts";
import type { CheckOptions } from "./options.ts";

/**
 * Finds every fault that a project's files can show: in the given models, modules or folders and in what depends on
 * them or, without paths, in the project around the working folder. `since`, `staged` and `commit` need leave to run git.
 *
 * ```ts
 * import { check } from "@mops/mops";
 *
 * const { status, findings } = await check([], { projectRoot: "fixtures/bookshop" });
 * console.log(status, findings.length);
 * ```
 */
export async function check(paths: readonly string[] = [], options: CheckOptions = {}): Promise<Report> {
  return (await lazy<typeof import("./run_check.ts")>("./run_check.ts", import.meta)).runCheck(paths, options);
}
