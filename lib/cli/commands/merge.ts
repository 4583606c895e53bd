import { runMerge } from "../../compare/merge_run.ts";
import { renderJson } from "../../report/json.ts";
import { inertStart, printable } from "../../text.ts";
import { UsageError } from "../../usage_error.ts";
import { type Streams, writeAll } from "../streams.ts";

export async function run({ json }: { json?: boolean }, operands: string[], streams: Streams): Promise<number> {
  if (operands.length < 3 || operands.length > 4) {
    throw new UsageError('merge takes BASE OURS THEIRS [PATH] (see "mops merge --help")');
  }
  const [base, ours, theirs, given] = operands;
  const report = await runMerge({ base, ours, theirs }, { path: given });
  const { path, textMerge, conflicts } = report;
  const lines = [
    ...textMerge ? [`${path}: left to git's text merge: ${textMerge}`] : [],
    ...conflicts.map(({ line, message }) => `${path}${line ? `:${line}` : ""}: conflict: ${message}`),
  ];
  writeAll(streams.stdout, json ? renderJson(report) : lines.map((line) => `${inertStart(printable(line))}\n`));
  return report.status === "merged" ? 0 : 1;
}
