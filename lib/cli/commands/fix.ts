import { runFix } from "../../edit/fix/run.ts";
import type { FixReport } from "../../edit/fix/types.ts";
import { renderJson } from "../../report/json.ts";
import { placeOf, renderText } from "../../report/text.ts";
import { count, printable } from "../../text.ts";
import { type ProjectFlags, toOpenOptions } from "../project_flags.ts";
import { type Streams, writeAll } from "../streams.ts";

type Options = ProjectFlags & { dryRun?: boolean; json?: boolean };

export async function run(options: Options, paths: string[], { stdout }: Streams): Promise<number> {
  const report = await runFix(paths, { ...toOpenOptions(options), dryRun: options.dryRun });
  writeAll(stdout, options.json ? renderJson(report) : linesOf(report));
  return report.status === "ok" ? 0 : 1;
}

function* linesOf({ saved, repairs, files, remaining }: FixReport): Generator<string> {
  const verb = saved ? "fixed" : "would fix";
  for (const same of Map.groupBy(repairs, ({ file, code, action }) => [file, code, action].join("\0")).values()) {
    const [{ code, action }] = same, times = same.length > 1 ? ` (${count(same.length, "time")})` : "";
    yield `${placeOf(same[0])}: ${verb} ${code}: ${printable(action)}${times}\n`;
  }
  yield* renderText(remaining, { listClean: false });
  yield `${saved ? "Made" : "Would make"} ${count(repairs.length, "repair")} in ${count(files.length, "file")}\n`;
}
