import { checkOptions, demand, PATH, SWITCH, TEXTS } from "../demands.ts";
import { lazy } from "../lazy.ts";
import type { FormatOptions, FormatReport } from "./format_report.ts";

/**
 * Saves models as MPS would, and changes no node. A path is a model, a root file or a folder to search.
 * A model that saving would damage is refused; the others are saved all or none. Throws `SaveError` if that fails.
 */
export async function format(paths: readonly string[], options: FormatOptions = {}): Promise<FormatReport> {
  demand("the paths", paths, TEXTS);
  checkOptions(options, { check: SWITCH, dryRun: SWITCH, projectRoot: PATH });
  return (await lazy<typeof import("./format_run.ts")>("./format_run.ts", import.meta)).runFormat(paths, options);
}
