import { printable } from "../text.ts";

/** Indented JSON in pieces, so that its size is not bound by the longest possible string. */
export function* renderJson(value: unknown): Generator<string> {
  yield* pieces(value, "\n");
  yield "\n";
}

function* pieces(value: unknown, newline: string): Generator<string> {
  if (!holdsLongArray(value)) {
    // JSON.stringify leaves C1 controls and direction marks raw.
    yield JSON.stringify(value, null, 2).replace(/[^\n -~]+|##(?:vso)?\[/g, printable).replaceAll("\n", newline);
    return;
  }
  const isArray = Array.isArray(value);
  let separator = isArray ? "[" : "{";
  for (const [key, member] of Object.entries(value as object)) {
    if (member === undefined) continue;
    yield `${separator}${newline}  ${isArray ? "" : `${JSON.stringify(key)}: `}`;
    yield* pieces(member, `${newline}  `);
    separator = ",";
  }
  yield newline + (isArray ? "]" : "}");
}

function holdsLongArray(value: unknown, depth = 3): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value) && value.length > 1000) return true;
  return depth > 0 && Object.values(value).some((member) => holdsLongArray(member, depth - 1));
}
