// The one way in: all that mops reads of a project comes through this interface.
import { withSlashes } from "../paths.ts";
import { lowerFirst, messageOf } from "../text.ts";
import { BARRED, isBarred } from "./barred.ts";

export type FolderEntry = Pick<Deno.DirEntry, "name" | "isFile" | "isDirectory" | "isSymlink">;
export type Listings = Map<string, FolderEntry[]>;
export type FileInfo = Pick<Deno.FileInfo, "isFile" | "isDirectory" | "size">;

/** Its methods throw Deno's errors, such as `NotFound`. */
export interface FileSystem {
  /** Follows links. */
  stat(path: string): FileInfo;
  list(folder: string): FolderEntry[];
  /** Fills the buffer from the start of a regular file, as far as either goes. Returns the number of bytes. */
  read(path: string, buffer: Uint8Array): number;
  /** A path that cannot be resolved is its own real path; reading it reports why. */
  realPath(path: string): string;
  /** Whether another thread gets the same file from the disk. */
  isOnDisk(path: string): boolean;
}

export const disk: FileSystem = {
  stat: (path) => Deno.statSync(path),
  list: (folder) => [...Deno.readDirSync(folder)],
  read(path, buffer) {
    const handle = Deno.openSync(path);
    try {
      let filled = 0;
      for (let read; filled < buffer.length && (read = handle.readSync(buffer.subarray(filled)));) filled += read;
      return filled;
    } finally {
      handle.close();
    }
  },
  realPath,
  isOnDisk: () => true,
};

export function statIfPresent(path: string, files: FileSystem = disk): FileInfo | undefined {
  try {
    return files.stat(path);
  } catch {
    return undefined;
  }
}

/** The real path on the disk. */
export function realPath(path: string): string {
  try {
    return withSlashes(Deno.realPathSync(path));
  } catch {
    return path;
  }
}

/** Unlike a path that is gone, one that cannot be looked at must be reported. */
export function isDeleted(path: string): boolean {
  try {
    return !Deno.lstatSync(path);
  } catch (error) {
    return error instanceof Deno.errors.NotFound || (error as Error).name === "NotADirectory";
  }
}

/** An error of the file system in a few words that do not repeat the path. */
export function describeFailure(error: unknown): string {
  if (error instanceof Deno.errors.NotFound) return "it does not exist";
  if (isBarred(error)) return BARRED;
  return lowerFirst(messageOf(error).replace(/ \(os error \d+\).*/s, ""));
}
