import { runCheck } from "../../validate/run_check.ts";
import { type ReportFlags, runAndReport } from "../reporting.ts";
import type { Streams } from "../streams.ts";

export function run(flags: ReportFlags, paths: string[], streams: Streams): Promise<number> {
  return runAndReport(flags, streams, false, (request) => runCheck(paths, request));
}
