import { ANY, checkOptions, LISTENER, WRITING_DEMANDS } from "../demands.ts";
import { lazy } from "../lazy.ts";
import type { CodeAnswer, CodeOptions } from "./code_types.ts";

/**
 * Runs a script in a sandbox, with the queries and `edit(operations)`. Its edits are one batch, which is applied when it
 * has ended; see {@link editModel} for what that throws.
 */
export async function runCode(source: string, options: CodeOptions): Promise<CodeAnswer> {
  const own = { language: ANY, timeoutSeconds: ANY, memoryLimitMb: ANY, onPrint: LISTENER };
  checkOptions(options, { ...own, ...WRITING_DEMANDS, constraints: ANY });
  return (await lazy<typeof import("./code_run.ts")>("./code_run.ts", import.meta)).runScriptWithEdits(source, options);
}
