import { quote } from "./text.ts";

/** As `JSON.parse`, which would drop the first of two equal keys without a word. */
export function parseJson(text: string): unknown {
  const value = JSON.parse(text), open: Set<string>[] = [];
  for (const { 0: token, 1: string, 2: colon, index } of text.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]/g)) {
    if (token === "{") open.push(new Set());
    else if (token === "}") open.pop();
    else if (colon) {
      const keys = open.at(-1)!, key = JSON.parse(string);
      if (keys.size < keys.add(key).size) continue;
      throw new SyntaxError(
        `an object has the key ${quote(key)} twice (line ${text.slice(0, index).split("\n").length})`,
      );
    }
  }
  return value;
}
