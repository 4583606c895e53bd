// Colour and source excerpts, for a person at a terminal.
import type { Finding } from "../findings/report.ts";
import type { Decoration } from "../report/text.ts";
import { printable } from "../text.ts";

// Colour libraries read the environment, which mops has no permission for.
const STYLES = { place: "1", ok: "32", error: "1;31", warning: "1;33", info: "1;36" };
/** Code points shown before and after the caret. */
const BEFORE = 70, AFTER = 50;

export function decorate(colour: boolean): Decoration {
  const paint: Decoration["paint"] = (text, style) => colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  let cached: { file: string; lines: string[] } | undefined;

  function excerpt({ file, location, severity }: Finding): string {
    if (!location) return "";
    if (cached?.file !== file) cached = { file, lines: readLines(file) };
    const line = cached.lines[location.line - 1];
    // Counting code points along a whole model on one line would take too long.
    if (!line || location.column > 10_000) return "";
    const characters = [...line.slice(0, 2 * (location.column + AFTER))];
    const show = (start: number, end: number): string =>
      printable(characters.slice(Math.max(start, 0), end).join("").replaceAll("\t", " "));
    const at = location.column - 1;
    const before = (at > BEFORE ? "…" : "") + show(at - BEFORE, at).trimStart();
    const after = show(at, at + AFTER) + (characters.length > at + AFTER ? "…" : "");
    const gutter = `  ${location.line} | `;
    const indent = `${"| ".padStart(gutter.length)}${" ".repeat([...before].length)}`;
    return `${gutter}${before}${after}\n${indent}${paint("^", severity)}\n`;
  }

  return { paint, excerpt };
}

function readLines(file: string): string[] {
  try {
    return new TextDecoder().decode(Deno.readFileSync(file)).split(/\r\n?|\n/);
  } catch {
    return [];
  }
}
