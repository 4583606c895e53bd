// Shows what a jar holds as the folder `NAME.jar!`. Nothing is unpacked.
import { lazy } from "../lazy.ts";
import { baseName, folderOf } from "../paths.ts";
import { messageOf } from "../text.ts";
import type { FileInfo, FileSystem, FolderEntry } from "./file_system.ts";

type Zip = typeof import("./zip.ts");

/** The most that one entry may inflate to. The largest model of MPS itself has 5 MB. */
export const ENTRY_LIMIT = 128 * 2 ** 20;
/** Jars that were read lately stay in memory, up to this size in all. */
const KEPT_BYTES = 48 * 2 ** 20;
/** Modules lie in these folders. The rest is classes, Java sources and generation checkpoints. */
const MODULE_FOLDERS = /^modules?\//;

let zip: Zip | undefined;

/** Jars can be read only after this. */
export async function loadZip(): Promise<void> {
  zip ??= await lazy<Zip>("./zip.ts", import.meta);
}

/** The jar that a path leads into, going by its spelling. */
export function jarOf(path: string): string | undefined {
  const end = path.indexOf(".jar!");
  return end >= 0 && (path[end + 5] ?? "/") === "/" ? path.slice(0, end + 4) : undefined;
}

/** By path, the size of a file or the entries of a folder. */
type Contents = Map<string, number | FolderEntry[]>;

export class Jars implements FileSystem {
  private readonly contents = new Map<string, Contents>();
  /** The least recently used come first. */
  private readonly kept = new Map<string, Uint8Array>();
  private keptBytes = 0;
  /** A model's name is often read just before its nodes. */
  private last?: { path: string; bytes: Uint8Array };

  constructor(private readonly base: FileSystem) {}

  stat(path: string): FileInfo {
    const entry = this.find(path);
    if (entry === undefined) return this.base.stat(path);
    const isFile = typeof entry === "number";
    return { isFile, isDirectory: !isFile, size: isFile ? entry : 0 };
  }

  list(folder: string): FolderEntry[] {
    const entry = this.find(folder);
    return typeof entry === "object" ? entry : this.base.list(folder);
  }

  read(path: string, buffer: Uint8Array): number {
    const size = this.find(path);
    if (typeof size !== "number") return this.base.read(path, buffer);
    if (size > ENTRY_LIMIT) throw new Error(`it inflates to more than ${ENTRY_LIMIT / 2 ** 20} MiB`);
    if (this.last?.path !== path) {
      const jar = jarOf(path)!, wanted = path.slice(jar.length + 2);
      // The library inflates into a buffer of the declared size, so an entry that lies is cut off there.
      const bytes = this.unzip(jar, (name, declared) => name === wanted && declared === size)[wanted];
      if (!bytes) throw new Error("the jar changed during the run");
      this.last = { path, bytes };
    }
    const content = this.last.bytes.subarray(0, buffer.length);
    buffer.set(content);
    return content.length;
  }

  realPath(path: string): string {
    const jar = zip && jarOf(path);
    return jar && this.contents.has(jar) ? path : this.base.realPath(path);
  }

  isOnDisk(path: string): boolean {
    return jarOf(path) === undefined && this.base.isOnDisk(path);
  }

  /** Undefined for a path that is in no jar, or that its jar lacks. */
  private find(path: string): number | FolderEntry[] | undefined {
    const jar = zip && jarOf(path);
    if (!jar) return undefined;
    if (!this.contents.has(jar)) this.contents.set(jar, this.readContents(jar));
    return this.contents.get(jar)!.get(path);
  }

  private readContents(jar: string): Contents {
    const contents: Contents = new Map([[`${jar}!`, []]]);
    const enter = (path: string, entry: number | FolderEntry[]): void => {
      const [folder, isFile] = [folderOf(path), typeof entry === "number"];
      if (!contents.has(folder)) enter(folder, []);
      const siblings = contents.get(folder)!;
      if (contents.has(path) || typeof siblings === "number") return;
      contents.set(path, entry);
      siblings.push({ name: baseName(path), isFile, isDirectory: !isFile, isSymlink: false });
    };
    this.unzip(jar, (name, size) => {
      if (MODULE_FOLDERS.test(name) && !/\/\.{0,2}(\/|$)/.test(name)) enter(`${jar}!/${name}`, size);
      return false;
    });
    return contents;
  }

  private unzip(jar: string, isWanted: (name: string, size: number) => boolean): Record<string, Uint8Array> {
    const bytes = this.bytesOf(jar);
    try {
      return zip!.unzipSync(bytes, { filter: ({ name, originalSize }) => isWanted(name, originalSize) });
    } catch (error) {
      const isPointer = new TextDecoder().decode(bytes.subarray(0, 23)) === "version https://git-lfs";
      throw new Error(
        isPointer
          ? 'the jar is a Git LFS pointer; run "git lfs pull" to get it'
          : `the jar is truncated or corrupt (${messageOf(error)})`,
      );
    }
  }

  private bytesOf(jar: string): Uint8Array {
    let bytes = this.kept.get(jar);
    if (!bytes) {
      const { isFile, size } = this.base.stat(jar);
      if (!isFile) throw new Error("it is not a regular file");
      bytes = new Uint8Array(size);
      this.base.read(jar, bytes);
      this.keptBytes += size;
    }
    this.kept.delete(jar);
    for (const [other, { length }] of this.kept) {
      if (this.keptBytes <= KEPT_BYTES) break;
      this.kept.delete(other);
      this.keptBytes -= length;
    }
    this.kept.set(jar, bytes);
    return bytes;
  }
}
