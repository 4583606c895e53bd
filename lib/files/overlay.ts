import { baseName, folderOf } from "../paths.ts";
import type { FileInfo, FileSystem, FolderEntry } from "./file_system.ts";

/** New contents by real path; undefined stands for a file that is absent. */
export type Changes = ReadonlyMap<string, Uint8Array | undefined>;

/** A file system with some files changed: pending edits, a git revision or git's index. It takes real paths. */
export class Overlay implements FileSystem {
  /** By folder, the entries that the changes put there or, as undefined, take away. */
  private readonly folders = new Map<string, Map<string, FolderEntry | undefined>>();
  /** The folders that hold a changed file, at any depth. */
  private readonly filled = new Set<string>();

  constructor(private readonly base: FileSystem, readonly changes: Changes) {
    for (const [path, content] of changes) if (!content) this.enter(path, undefined);
    for (const [path, content] of changes) {
      if (!content) continue;
      this.enter(path, true);
      for (let folder = folderOf(path); !this.filled.has(folder); folder = folderOf(folder)) {
        this.filled.add(folder);
        if (folder !== folderOf(folder)) this.enter(folder, false);
      }
    }
  }

  private enter(path: string, isFile: boolean | undefined): void {
    const [folder, name] = [folderOf(path), baseName(path)];
    if (!this.folders.has(folder)) this.folders.set(folder, new Map());
    const entry = isFile === undefined ? undefined : { name, isFile, isDirectory: !isFile, isSymlink: false };
    this.folders.get(folder)!.set(name, entry);
  }

  private contentOf(path: string): Uint8Array {
    const content = this.changes.get(path);
    if (content) return content;
    throw new Deno.errors.NotFound(path);
  }

  stat(path: string): FileInfo {
    if (this.filled.has(path)) return { isFile: false, isDirectory: true, size: 0 };
    if (!this.changes.has(path)) return this.base.stat(path);
    return { isFile: true, isDirectory: false, size: this.contentOf(path).length };
  }

  list(folder: string): FolderEntry[] {
    const changed = this.folders.get(folder);
    if (!changed) return this.base.list(folder);
    const entries = [...changed.values()].filter((entry) => entry !== undefined);
    try {
      return [...this.base.list(folder).filter(({ name }) => !changed.has(name)), ...entries];
    } catch (error) {
      if (entries.length === 0) throw error;
      return entries;
    }
  }

  read(path: string, buffer: Uint8Array): number {
    if (!this.changes.has(path)) return this.base.read(path, buffer);
    const content = this.contentOf(path).subarray(0, buffer.length);
    buffer.set(content);
    return content.length;
  }

  realPath(path: string): string {
    return this.changes.has(path) ? path : this.base.realPath(path);
  }

  isOnDisk(path: string): boolean {
    return !this.changes.has(path) && this.base.isOnDisk(path);
  }
}
