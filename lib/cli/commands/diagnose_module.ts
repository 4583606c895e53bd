import { moduleRows } from "../../report/diagnosis.ts";
import { renderJson } from "../../report/json.ts";
import { UsageError } from "../../usage_error.ts";
import { type Options, projectFor } from "../queries.ts";
import { type Streams, writeAll } from "../streams.ts";

export async function run(options: Options, operands: string[], { stdout }: Streams): Promise<number> {
  if (operands.length !== 1) throw new UsageError("pass one module, by its name or reference");
  const diagnosis = await projectFor(options).diagnoseModule(operands[0]);
  writeAll(stdout, options.json ? renderJson(diagnosis) : moduleRows(diagnosis));
  return 0;
}
