// The files that options name. One of them may come from stdin.
import { readBaseline, readText } from "../files/text_file.ts";
import { UsageError } from "../usage_error.ts";
import type { ValidateOptions } from "../validate/options.ts";
import { parseFileList } from "./file_list.ts";
import type { Streams } from "./streams.ts";

/** Deno bars /dev/stdin as a file, but gives every program the stream. */
function isStdin(path: string | undefined): boolean {
  return path === "-" || path === "/dev/stdin" || path === "/dev/fd/0";
}

export async function readInput(path: string, what: string, streams: Streams): Promise<string> {
  const bytes = isStdin(path) ? new Uint8Array(await streams.readStdin()) : undefined;
  return readText(path, what, bytes && (() => bytes));
}

export async function readInputs(
  { filesFrom, baseline, spec }: { filesFrom?: string; baseline?: string; spec?: string },
  streams: Streams,
): Promise<Pick<ValidateOptions, "changedFiles" | "baseline">> {
  if (isStdin(spec)) throw new UsageError("a spec cannot come from stdin, since its paths lead from its own folder");
  if (isStdin(filesFrom) && isStdin(baseline)) throw new UsageError("--files-from and --baseline cannot both be stdin");
  const inputs: Pick<ValidateOptions, "changedFiles" | "baseline"> = {};
  if (filesFrom !== undefined) inputs.changedFiles = parseFileList(await readInput(filesFrom, "file list", streams));
  if (baseline !== undefined) inputs.baseline = readBaseline(baseline, await readInput(baseline, "baseline", streams));
  return inputs;
}
