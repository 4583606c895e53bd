// The text files that a request names: a spec, a baseline or a list of paths.
import type { Report } from "../findings/report.ts";
import { messageOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { describeFailure } from "./file_system.ts";

export function readText(path: string, what: string): string {
  try {
    return decode(Deno.readFileSync(path));
  } catch (error) {
    throw new UsageError(`cannot read the ${what} ${quote(path, Infinity)}: ${describeFailure(error)}`);
  }
}

export function decode(bytes: Uint8Array | ArrayBuffer): string {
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
