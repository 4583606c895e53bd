import { runDiff } from "../../compare/diff_run.ts";
import { diffLines } from "../../report/diff.ts";
import { renderJson } from "../../report/json.ts";
import { parseCount } from "../arguments.ts";
import { areTwoFiles } from "../commands.ts";
import { type ProjectFlags, toOpenOptions } from "../project_flags.ts";
import { type Streams, writeAll } from "../streams.ts";

interface Flags extends ProjectFlags {
  staged?: boolean;
  cached?: boolean;
  outline?: boolean;
  limit?: string;
  exitCode?: boolean;
  json?: boolean;
}

export async function run(flags: Flags, operands: string[], { stdout }: Streams): Promise<number> {
  const end = operands.indexOf("--"), staged = flags.staged ?? flags.cached;
  const what = end >= 0
    ? { revisions: operands.slice(0, end), paths: operands.slice(end + 1) }
    : !staged && areTwoFiles(operands)
    ? { files: operands as [string, string] }
    : { revisions: operands };
  const limit = parseCount("--limit", flags.limit);
  const report = await runDiff({ ...toOpenOptions(flags), ...what, staged, outline: flags.outline, limit });
  writeAll(stdout, flags.json ? renderJson(report) : [...diffLines(report)].map((line) => `${line}\n`));
  return report.status === "incomplete" ? 2 : flags.exitCode && report.status === "different" ? 1 : 0;
}
