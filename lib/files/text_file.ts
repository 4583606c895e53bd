// The text files that a request names: a spec, a baseline or a list of paths.
import type { Report } from "../findings/report.ts";
import { messageOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { describeFailure } from "./file_system.ts";

const BYTE_ORDER_MARKS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** `read` gives the bytes where they are not those of a file. */
export function readText(path: string, what: string, read = (): Uint8Array => Deno.readFileSync(path)): string {
  try {
    return decode(read());
  } catch (error) {
    throw new UsageError(`cannot read the ${what} ${quote(path, Infinity)}: ${describeFailure(error)}`);
  }
}

export function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(BYTE_ORDER_MARKS[bytes.subarray(0, 2).join()], { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError("the text is neither UTF-8 nor UTF-16 with a byte order mark");
  }
}

export function readBaseline(path: string, text: string = readText(path, "baseline")): Report {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(`the baseline ${quote(path, Infinity)} is not JSON: ${messageOf(error)}`);
  }
}
