// Text from a model is untrusted: these helpers keep it inert and short in every output.

const QUOTE_LIMIT = 80;
const NAMED_ESCAPES: Record<string, string> = { "\t": "\\t", "\n": "\\n", "\r": "\\r" };

/**
 * Spells out control, invisible and direction-changing characters, in a form that is also valid JSON. So too the
 * bracket of `##[` and `##vso[`, which open a command anywhere in the log of a CI job.
 */
export function printable(text: string): string {
  return text.replace(
    // deno-lint-ignore no-control-regex
    /[\0-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ufffe\uffff]|\[(?<=##(?:vso)?\[)/g,
    (character) => NAMED_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** For printable text at the start of a line, where "::" opens a command of GitHub Actions. */
export function inertStart(line: string): string {
  return line.replace(/^(\s*):(?=:)/, "$1\\u003a");
}

/** Shortens a long text in the middle, since IDs and qualified names differ at their ends. */
export function clip(text: string, limit: number = QUOTE_LIMIT): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit / 2)}…${text.slice(1 - limit / 2)}`.toWellFormed();
}

export function quote(text: string, limit: number = QUOTE_LIMIT): string {
  return `"${printable(clip(text, limit).replace(/["\\]/g, "\\$&"))}"`;
}

/** Quoted, unless it is plain. */
export function word(value: string): string {
  return /^[\w$./~-]+$/.test(value) ? value : quote(value, Infinity);
}

/** "1 file", "1,200 files". */
export function count(amount: number, noun: string, plural: string = `${noun}s`): string {
  // toLocaleString would load ICU data, which costs several milliseconds.
  const digits = amount < 1000 ? amount : String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${digits} ${amount === 1 ? noun : plural}`;
}

/** "a, b or c". */
export function listOf(items: readonly string[], conjunction: "and" | "or"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** Orders by code unit, so that output does not depend on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The last part of a qualified name. */
export function shortName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** For a sentence that goes on after a colon. An acronym keeps its capitals. */
export function lowerFirst(text: string): string {
  return text.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
