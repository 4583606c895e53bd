import { emptyIndex, type FileIndex, type FileRole } from "../read/file_index.ts";
import type { ModelFilter } from "../read/filter.ts";
import { indexSource } from "../read/indexer.ts";
import { messageOf } from "../text.ts";
import { borrowBytes, PADDING, Source } from "../xml/source.ts";
import { describeFailure, statIfPresent } from "./file_system.ts";

export const MAX_FILE_SIZE = 512 * 2 ** 20;
const CHANGED = "it changed while mops was running; run mops again";

/** A file as it was when it was found. */
export interface ModelFile {
  path: string;
  role: FileRole;
  size: number;
  modified: number | undefined;
  /** Leaves the file unindexed unless it is wanted. */
  filter?: ModelFilter;
}

export interface IndexedFile extends ModelFile {
  index: FileIndex;
}

export class ReadError extends Error {
  constructor(readonly path: string, reason: string) {
    super(reason);
  }
}

export function modelFile(path: string, role: FileRole, info: Deno.FileInfo): ModelFile {
  return { path, role, size: info.size, modified: info.mtime?.getTime() };
}

export function readSource(file: ModelFile, buffer: Uint8Array = new Uint8Array(file.size + PADDING)): Source {
  const length = file.size;
  let filled = 0;
  let handle: Deno.FsFile | undefined;
  try {
    handle = Deno.openSync(file.path);
    let read: number | null;
    // Room for one byte more than expected shows whether the file has grown.
    do read = handle.readSync(buffer.subarray(filled, length + 1)); while (read && (filled += read) < length);
  } catch (error) {
    throw new ReadError(file.path, describeFailure(error));
  } finally {
    handle?.close();
  }
  if (filled !== length) throw new ReadError(file.path, CHANGED);
  return new Source(buffer.fill(0, length, length + PADDING), length);
}

/** Reads a file that was indexed earlier, whose offsets must still hold. */
export function readAgain(file: ModelFile): Source {
  const source = readSource(file);
  if (statIfPresent(file.path)?.mtime?.getTime() !== file.modified) throw new ReadError(file.path, CHANGED);
  return source;
}

/** Reads and indexes one file. Whatever goes wrong becomes that file's fault. */
export function indexFile(file: ModelFile): FileIndex {
  if (file.size >= MAX_FILE_SIZE) {
    return emptyIndex("unread", [{ code: "limit-exceeded", detail: "the file holds 512 MiB or more" }]);
  }
  try {
    return indexSource(readSource(file, borrowBytes(file.size)), file.role, file.filter);
  } catch (error) {
    const code = error instanceof ReadError ? "target-read-failed" : "internal-error";
    return emptyIndex("unread", [{ code, detail: messageOf(error) }]);
  }
}
