// From a file to its bytes and its index. Whatever goes wrong becomes that file's fault.
import type { Fault } from "../findings/fault.ts";
import { twinOf } from "../read/binary_model.ts";
import { emptyIndex, type Extent, type FileIndex, isBinaryModel, type ModelFile, slim } from "../read/file_index.ts";
import { bytesIndexed, indexSource } from "../read/indexer.ts";
import { messageOf } from "../text.ts";
import { LIMITS } from "../xml/limits.ts";
import { borrowBytes, PADDING, Source } from "../xml/source.ts";
import type { Arena } from "./arena.ts";
import { describeFailure, type FileSystem } from "./file_system.ts";

/** The bytes that mostly hold this much of a model. Each further try reads four times as many. */
const FIRST_READ: Record<Extent, number> = { name: 1 << 10, imports: 1 << 14, head: 1 << 16, whole: Infinity };

export interface Indexed {
  /** Its rows are on loan; see `keepRows`. Without the bytes it is `slim`. */
  index: FileIndex;
  /** If they were pinned, the bytes that were indexed, with a source's padding. */
  bytes?: Uint8Array;
}

export interface Reading {
  extent?: Extent;
  /** Where to pin the bytes. Without it, they are not kept. */
  arena?: Arena;
  /** All its bytes, if they have been read into the arena already. */
  ready?: Source;
}

export function readFailure(file: string, error: unknown): Fault {
  return { code: "target-read-failed", file, data: { reason: describeFailure(error) } };
}

/** At most `limit` bytes of a regular file, on loan until the next one is read. */
export function borrowSource(files: FileSystem, path: string, limit: number = Infinity): Source | Fault {
  try {
    for (let size = 0;;) {
      const bytes = borrowBytes(size + 1);
      const room = Math.min(bytes.length - PADDING, limit);
      const length = files.read(path, bytes.subarray(0, room));
      if (length < room || length === limit) return new Source(bytes.fill(0, length, length + PADDING), length);
      size = Math.max(files.stat(path).size, 2 * size, room);
      if (size >= LIMITS.size) return { code: "limit-exceeded", file: path, data: { limit: "size" } };
    }
  } catch (error) {
    return readFailure(path, error);
  }
}

export function indexFile(files: FileSystem, file: ModelFile, { extent = "whole", arena, ready }: Reading): Indexed {
  const isBinary = isBinaryModel(file.path);
  // Its imports take a pass over all of it.
  if (isBinary && extent !== "name") extent = "whole";
  const read = (limit: number): Indexed => {
    // Indexing overwrites the values that it decodes, so it works on a loan.
    const raw = ready ? Source.borrow(ready.content) : borrowSource(files, file.path, limit);
    const source = isBinary && raw instanceof Source ? twinOf(file.path, raw, extent) : raw;
    const isCut = raw instanceof Source && raw.length === limit;
    if (!(source instanceof Source) && isCut) return read(Infinity);
    if (!(source instanceof Source)) return { index: emptyIndex(file, "unread", [source]) };
    const bytes = ready && !isBinary ? ready.bytes : arena?.copy(source.content);
    const index = indexSource(file, source, extent);
    const isAtEnd = index.state === "whole" || index.state === "unread";
    const kept = bytes && (isAtEnd && !isCut ? bytes : arena!.shorten(bytes, isAtEnd ? 0 : bytesIndexed()));
    if (isAtEnd && isCut) return read(4 * limit);
    return kept ? { index, bytes: kept } : { index: slim(index) };
  };
  try {
    return read(FIRST_READ[extent]);
  } catch (error) {
    const fault: Fault = { code: "internal-error", file: file.path, data: { reason: messageOf(error) } };
    return { index: emptyIndex(file, "unread", [fault]) };
  }
}
