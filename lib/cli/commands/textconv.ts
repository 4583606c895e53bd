import { kindOfPath } from "../../compare/file_kinds.ts";
import { readForComparing, readOperand } from "../../compare/stored_versions.ts";
import { outlineFile } from "../../compare/tree_outline.ts";
import { inertStart, printable } from "../../text.ts";
import { UsageError } from "../../usage_error.ts";
import { type Streams, writeAll } from "../streams.ts";

export async function run(_: unknown, operands: string[], { stdout }: Streams): Promise<number> {
  if (operands.length !== 1) throw new UsageError('textconv takes one FILE (see "mops textconv --help")');
  const bytes = readOperand(operands[0]), tree = await readForComparing(bytes, kindOfPath(operands[0]));
  // A failure would end git's whole log, so a broken version is shown as it is.
  const lines = typeof tree !== "string"
    ? [...outlineFile(tree)]
    : [`unreadable: ${tree}`, ...new TextDecoder().decode(bytes).split(/\r?\n/)].map(printable).map(inertStart);
  writeAll(stdout, lines.map((line) => `${line}\n`));
  return 0;
}
