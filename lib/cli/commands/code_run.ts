import { renderJson } from "../../report/json.ts";
import type { CodeOptions } from "../../scripts/code_types.ts";
import { runScriptWithEdits } from "../../scripts/code_run.ts";
import { inertStart, printable } from "../../text.ts";
import { UsageError } from "../../usage_error.ts";
import { parseCount } from "../arguments.ts";
import { readInput } from "../inputs.ts";
import { type ProjectFlags, toOpenOptions } from "../project_flags.ts";
import { type Streams, writeAll } from "../streams.ts";

interface Options extends ProjectFlags, Partial<Pick<CodeOptions, "language" | "constraints" | "dryRun">> {
  timeoutSeconds?: string;
  memoryLimitMb?: string;
}

const LANGUAGES = new Map([["js", "javascript"], ["lua", "lua"], ["py", "python"]] as const);

export async function run(options: Options, [file = "-", ...others]: string[], streams: Streams): Promise<number> {
  if (others.length > 0) throw new UsageError("code run takes one script");
  const language = options.language ?? [...LANGUAGES].find(([end]) => file.toLowerCase().endsWith(`.${end}`))?.[1];
  if (!language) throw new UsageError("pass a .js, .lua or .py file, or --language javascript, lua or python");
  const answer = await runScriptWithEdits(await readInput(file, "script", streams), {
    ...toOpenOptions(options),
    language,
    constraints: options.constraints,
    dryRun: options.dryRun,
    timeoutSeconds: parseCount("--timeout-seconds", options.timeoutSeconds),
    memoryLimitMb: parseCount("--memory-limit-mb", options.memoryLimitMb),
    onPrint: (line) => void streams.stderr.write(`${inertStart(line.split("\t").map(printable).join("\t"))}\n`),
  });
  writeAll(streams.stdout, renderJson(answer));
  return answer.status === "ok" ? 0 : 1;
}
