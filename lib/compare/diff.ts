import { checkOptions, COUNT, PROJECT_DEMANDS, SWITCH, TEXTS } from "../demands.ts";
import { lazy } from "../lazy.ts";
import type { DiffOptions, DiffReport } from "./diff_report.ts";

/** What changed, in nodes. Without options it compares the working tree with git's index, as `git diff` does. */
export async function diff(options: DiffOptions = {}): Promise<DiffReport> {
  const operands = { files: TEXTS, revisions: TEXTS, paths: TEXTS };
  checkOptions(options, { ...operands, staged: SWITCH, outline: SWITCH, limit: COUNT, ...PROJECT_DEMANDS });
  return (await lazy<typeof import("./diff_run.ts")>("./diff_run.ts", import.meta)).runDiff(options);
}
