// The files that options name.
import type { Report } from "../findings/report.ts";
import { describeFailure } from "../load/model_file.ts";
import { messageOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import type { Streams } from "./streams.ts";

const GIT_ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

export function readText(path: string, what: string): string {
  try {
    return decode(Deno.readFileSync(path));
  } catch (error) {
    throw new UsageError(`cannot read the ${what} ${quote(path, Infinity)}: ${describeFailure(error)}`);
  }
}

function decode(bytes: Uint8Array | ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError("the text is not UTF-8");
  }
}

export function readBaseline(path: string): Report {
  const text = readText(path, "baseline");
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(`the baseline ${quote(path, Infinity)} is not JSON: ${messageOf(error)}`);
  }
}

/** Paths separated by NUL, or else by line ends. */
export async function readFileList(path: string, streams: Streams): Promise<string[]> {
  const text = path === "-" ? decode(await streams.readStdin()) : readText(path, "file list");
  const paths = text.includes("\0") ? text.split("\0") : text.split(/[\r\n]/).map(unquoteGitPath);
  return paths.filter((path) => path !== "");
}

/** Unless told otherwise, git prints `ä.mps` as `"\303\244.mps"`. */
function unquoteGitPath(line: string): string {
  if (!/^".*"$/.test(line)) return line;
  return line.slice(1, -1).replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octals: string | undefined, letter: string) => {
    if (!octals) return GIT_ESCAPES[letter] ?? letter;
    return decode(Uint8Array.from(octals.split("\\").slice(1), (octal) => parseInt(octal, 8)));
  });
}
