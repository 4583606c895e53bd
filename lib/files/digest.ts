import { hashOf } from "../findings/fingerprint.ts";
import { joinPath } from "../paths.ts";
import { Source } from "../xml/source.ts";
import { type FileSystem, statIfPresent } from "./file_system.ts";
import { borrowSource } from "./index_file.ts";
import { isModelFolderEntry } from "./targets.ts";

const CARRIAGE_RETURN = 0x0d;

/**
 * Stands for the content of a file, or of a model's folder, with either kind of line end. Undefined if some of it
 * cannot be read. Baselines store these, so it must not change without a migration.
 */
export function digestOf(files: FileSystem, path: string): string | undefined {
  const hashes = pathsIn(files, path).map((path) => {
    const source = statIfPresent(path, files)?.isFile && borrowSource(files, path);
    return source instanceof Source ? hashOf(dropCarriageReturns(source.content)) : undefined;
  });
  return hashes.includes(undefined) ? undefined : hashOf(hashes.sort().join());
}

function dropCarriageReturns(bytes: Uint8Array): Uint8Array {
  let kept = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] !== CARRIAGE_RETURN) bytes[kept++] = bytes[at];
  return bytes.subarray(0, kept);
}

function pathsIn(files: FileSystem, path: string): string[] {
  try {
    return files.list(path).filter(isModelFolderEntry).map(({ name }) => joinPath(path, name));
  } catch {
    return [path];
  }
}
