import type { FormatOptions, FormatReport } from "../../edit/format_report.ts";
import { runFormat } from "../../edit/format_run.ts";
import { renderJson } from "../../report/json.ts";
import { count, printable } from "../../text.ts";
import { type Streams, writeAll } from "../streams.ts";

export async function run(
  options: FormatOptions & { json?: boolean },
  paths: string[],
  streams: Streams,
): Promise<number> {
  const report = await runFormat(paths, options);
  writeAll(streams.stdout, options.json ? renderJson(report) : linesOf(report).map((line) => `${printable(line)}\n`));
  return report.status === "ok" ? 0 : 1;
}

function linesOf({ saved, files, refused, totals }: FormatReport): string[] {
  const outcome = [
    `${count(files.length, "file")} ${saved ? "formatted" : "to format"}`,
    ...refused.length > 0 ? [`${refused.length} refused`] : [],
    ...totals.binaryModels > 0 ? [`${count(totals.binaryModels, "binary model")} passed over`] : [],
  ];
  return [
    ...files.map((file) => `${saved ? "Formatted" : "Would format"} ${file}`),
    ...refused.map(({ file, location, message }) =>
      `${file}${location ? `:${location.line}:${location.column}` : ""}: refused: ${message}`
    ),
    `Read ${count(totals.models, "model")} (${count(totals.files, "file")}): ${outcome.join(", ")}`,
  ];
}
