import { conceptRows } from "../../report/concept.ts";
import { renderJson } from "../../report/json.ts";
import { UsageError } from "../../usage_error.ts";
import { type Options, projectFor } from "../queries.ts";
import { type Streams, writeAll } from "../streams.ts";

export async function run(options: Options, operands: string[], { stdout }: Streams): Promise<number> {
  if (operands.length !== 1) throw new UsageError("pass one concept, by its short or qualified name");
  const info = await projectFor(options).getConcept(operands[0]);
  writeAll(stdout, options.json ? renderJson(info) : conceptRows(info));
  return 0;
}
