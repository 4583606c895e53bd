// Formats one model in memory.
import { describeFailure } from "../files/file_system.ts";
import { changesBetween, type FileChange } from "../files/save.ts";
import { baseName, folderOf, joinPath } from "../paths.ts";
import { readModel } from "../tree/read.ts";
import { HEADER_NAME, type ModelBytes, TreeError } from "../tree/tree.ts";
import { writeModel } from "../tree/write.ts";
import type { RefusedModel } from "./format_report.ts";

export type Formatted = RefusedModel | { changes: FileChange[]; files: number; bytes: number };

/** The path is that of a `.mps` or a `.model` file. */
export function formatModel(path: string): Formatted {
  const folder = folderOf(path);
  try {
    const before = readModelBytes(folder, baseName(path));
    const bytes = [...before.values()].reduce((sum, { length }) => sum + length, 0);
    return { changes: changesBetween(folder, before, writeModel(readModel(before))), files: before.size, bytes };
  } catch (error) {
    if (!(error instanceof TreeError)) throw error;
    return { file: joinPath(folder, error.file), location: error.location, message: error.message };
  }
}

/** Lists the folder anew, since the command that held the lock before may have changed it. */
function readModelBytes(folder: string, first: string): ModelBytes {
  const files: ModelBytes = new Map();
  let name = first;
  try {
    const entries = first === HEADER_NAME ? [...Deno.readDirSync(folder)] : [];
    const roots = entries.filter(({ name, isDirectory }) => !isDirectory && name.endsWith(".mpsr"));
    for (name of [first, ...roots.map((entry) => entry.name)]) {
      files.set(name, Deno.readFileSync(joinPath(folder, name)));
    }
  } catch (error) {
    throw new TreeError(`the file cannot be read: ${describeFailure(error)}`, name);
  }
  return files;
}
