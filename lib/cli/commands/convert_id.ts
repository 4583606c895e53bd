import { decimalOf, keyOfId } from "../../mps/id_spelling.ts";
import { convertId } from "../../query/ids.ts";
import { renderJson } from "../../report/json.ts";
import { printable } from "../../text.ts";
import { UsageError } from "../../usage_error.ts";
import { type Streams, writeAll } from "../streams.ts";

export function run({ json }: { json?: boolean }, operands: string[], { stdout }: Streams): number {
  if (operands.length !== 1) throw new UsageError("pass one node ID");
  const [text] = operands;
  const { id, fileId } = convertId(text);
  const notes = fileId !== text && keyOfId(text)
    ? [`read as decimal; in a file, ${text} means ${decimalOf(text)}`]
    : undefined;
  const lines = [`file\t${printable(fileId)}\n`, `decimal\t${printable(id)}\n`, ...notes ? [`# ${notes[0]}\n`] : []];
  writeAll(stdout, json ? renderJson({ id, fileId, notes }) : lines);
  return 0;
}
