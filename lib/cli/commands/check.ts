import { runCheck } from "../../validate/run_check.ts";
import { type ProjectFlags, toOpenOptions } from "../project_flags.ts";
import { type ReportFlags, runAndReport } from "../reporting.ts";
import type { Streams } from "../streams.ts";

export function run(flags: ReportFlags & ProjectFlags, paths: string[], streams: Streams): Promise<number> {
  const { library: _, pathVariable: __, ...rest } = flags;
  return runAndReport(rest, streams, false, (request) => runCheck(paths, { ...request, ...toOpenOptions(flags) }));
}
