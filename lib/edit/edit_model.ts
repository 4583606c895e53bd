import { ANY, checkOptions, WRITING_DEMANDS } from "../demands.ts";
import { lazy } from "../lazy.ts";
import type { Batch, EditAnswer, EditOptions } from "./batch/types.ts";

/**
 * Applies a batch of operations, checks the result, and saves all of it or nothing. Violations come back in the answer.
 * A malformed batch throws a `UsageError`, an operation that cannot be done an `EditError`, and a failed save a
 * `SaveError`.
 *
 * ```ts
 * import { editModel } from "@mops/mops";
 *
 * const { status, files } = await editModel(
 *   { operations: [{ op: "setProperty", target: "shop.people/7Hn2cD9yM4a", name: "name", value: "J. Austen" }] },
 *   { projectRoot: "fixtures/bookshop", dryRun: true },
 * );
 * console.log(status, files);
 * ```
 */
export async function editModel(batch: Batch, options: EditOptions = {}): Promise<EditAnswer> {
  checkOptions(options, { ...WRITING_DEMANDS, constraints: ANY });
  return (await lazy<typeof import("./batch/run.ts")>("./batch/run.ts", import.meta)).runBatch(batch, options);
}
