import { runBatch } from "../../edit/batch/run.ts";
import type { Batch, EditOptions } from "../../edit/batch/types.ts";
import { parseJson } from "../../json_text.ts";
import { renderJson } from "../../report/json.ts";
import { messageOf } from "../../text.ts";
import { UsageError } from "../../usage_error.ts";
import { readInput } from "../inputs.ts";
import { type ProjectFlags, toOpenOptions } from "../project_flags.ts";
import { type Streams, writeAll } from "../streams.ts";

type Options = ProjectFlags & Pick<EditOptions, "constraints" | "dryRun"> & { file?: string };

export async function run(options: Options, _operands: string[], streams: Streams): Promise<number> {
  const { file = "-", constraints, dryRun } = options;
  const batch = parse(await readInput(file, "batch", streams));
  const answer = await runBatch(batch, { ...toOpenOptions(options), constraints, dryRun });
  writeAll(streams.stdout, renderJson(answer));
  return answer.status === "ok" ? 0 : 1;
}

function parse(text: string): Batch {
  if (text.trim() === "") throw new UsageError('the batch is empty; "mops explain edit" shows how to write one');
  try {
    return parseJson(text) as Batch;
  } catch (error) {
    throw new UsageError(`the batch is not JSON: ${messageOf(error)}`);
  }
}
