import { checkOptions, demand, TEXTS, WRITING_DEMANDS } from "../demands.ts";
import { lazy } from "../lazy.ts";
import type { FixOptions, FixReport } from "./fix/types.ts";

/**
 * Repairs the findings of `check` that have exactly one right repair, in the given models, modules or folders or else in
 * the whole project. It saves all repairs or none, and throws a `SaveError` if that fails.
 *
 * ```ts
 * import { fix } from "@mops/mops";
 *
 * const { repairs, remaining } = await fix([], { projectRoot: "fixtures/bookshop", dryRun: true });
 * console.log(repairs.length, remaining.summary.errors);
 * ```
 */
export async function fix(paths: readonly string[] = [], options: FixOptions = {}): Promise<FixReport> {
  demand("the paths", paths, TEXTS);
  checkOptions(options, WRITING_DEMANDS);
  return (await lazy<typeof import("./fix/run.ts")>("./fix/run.ts", import.meta)).runFix(paths, options);
}
