import { checkOptions, demand, PATH } from "../demands.ts";
import { lazy } from "../lazy.ts";
import type { MergeOptions, MergeReport } from "./merge_report.ts";

/**
 * Merges three versions of a model file, module descriptor or `modules.xml`, and writes the result over `ours`.
 * Conflicts stand in it between git's markers. What cannot be read is merged by `git merge-file`.
 */
export async function merge(
  base: string,
  ours: string,
  theirs: string,
  options: MergeOptions = {},
): Promise<MergeReport> {
  for (const [name, path] of Object.entries({ base, ours, theirs })) demand(name, path, PATH);
  checkOptions(options, { path: PATH });
  const { runMerge } = await lazy<typeof import("./merge_run.ts")>("./merge_run.ts", import.meta);
  return runMerge({ base, ours, theirs }, options);
}
