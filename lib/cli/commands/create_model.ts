import type { CreateModelOptions } from "../../edit/create_model.ts";
import { runCreateModel } from "../../edit/create_model_run.ts";
import { renderJson } from "../../report/json.ts";
import { row } from "../../report/nodes.ts";
import { UsageError } from "../../usage_error.ts";
import { type ProjectFlags, toOpenOptions } from "../project_flags.ts";
import { type Streams, writeAll } from "../streams.ts";

type Options = ProjectFlags & CreateModelOptions & { json?: boolean };

export async function run(options: Options, operands: string[], { stdout }: Streams): Promise<number> {
  if (operands.length !== 2) throw new UsageError("pass a module and the name of the new model");
  const { filePerRoot, dryRun } = options;
  const model = await runCreateModel(operands[0], operands[1], { ...toOpenOptions(options), filePerRoot, dryRun });
  writeAll(stdout, options.json ? renderJson(model) : [row("model", model.name, model.reference, model.path)]);
  return 0;
}
