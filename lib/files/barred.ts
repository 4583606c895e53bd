// The folders that Deno bars even with leave to read.
import { messageOf, quote } from "../text.ts";

export const BARRED = "Deno opens /dev, /proc and /sys only to programs with every permission, which mops never " +
  "keeps; use a copy in another folder, such as /tmp";

export function isBarred(error: unknown): boolean {
  return messageOf(error).startsWith("Requires all access");
}

/** A line for the first of the paths that is barred, if any is. */
export function describeBarred(paths: readonly string[]): string[] {
  for (const path of paths) {
    try {
      Deno.statSync(path);
    } catch (error) {
      if (isBarred(error)) return [`cannot read ${quote(path, Infinity)}: ${BARRED}`];
    }
  }
  return [];
}
