// A folder before and after a save that replaces, creates and deletes.
import { readdirSync } from "node:fs";
import { join } from "node:path";

export const BEFORE = { "a.mps": "old a", "m/gone.mpsr": "old root", "m/.model": "old header", "same": "same" };
export const AFTER = { "a.mps": "new a", "new/deep/b.mps": "new b", "m/.model": "new header", "same": "same" };

/** All files with their text, and empty folders. */
export function contentsOf(folder) {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true }).flatMap((name) => {
      const path = join(folder, name);
      if (!Deno.statSync(path).isDirectory) return [[name, Deno.readTextFileSync(path)]];
      return readdirSync(path).length === 0 ? [[name, "an empty folder"]] : [];
    }),
  );
}
