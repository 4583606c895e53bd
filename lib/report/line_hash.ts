// The `primaryLocationLineHash` by which GitHub matches alerts. Its upload action warns of any other value than its own.
import { statIfPresent } from "../files/file_system.ts";

const WINDOW = 100;
const LARGEST_FILE = 1 << 28;

/** Gives the hash of each line of a file, counted from 1; none where the file or the line cannot be read. */
export function lineHashesOf(file: string): (line: number) => string | undefined {
  const text = readText(file)?.replace(/\r\n?/g, "\n").replace(/[ \t]+/g, "").concat("\uffff");
  const lines: { window: string; repeat: number }[] = [], repeats = new Map<string, number>();
  let start = text === undefined ? -1 : 0;
  return (line) => {
    // A line stands for the first characters from its start on, and is numbered among those for which they are equal.
    for (; lines.length < line && start >= 0; start = text!.indexOf("\n", start) + 1 || -1) {
      const window = text!.slice(start, start + WINDOW), repeat = (repeats.get(window) ?? 0) + 1;
      repeats.set(window, repeat);
      lines.push({ window, repeat });
    }
    const found = lines[line - 1];
    return found && `${hashOf(found.window)}:${found.repeat}`;
  };
}

function hashOf(window: string): string {
  let hash = 0n;
  for (let i = 0; i < WINDOW; i++) hash = BigInt.asUintN(64, hash * 37n + BigInt(window.charCodeAt(i) || 0));
  return hash.toString(16);
}

function readText(file: string): string | undefined {
  const info = statIfPresent(file);
  if (!info?.isFile || info.size > LARGEST_FILE) return undefined;
  try {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(file));
  } catch {
    return undefined;
  }
}
