import type { Fault } from "../findings/fault.ts";
import { baseName, folderOf } from "../paths.ts";
import { Document } from "../read/document.ts";
import { cellsIn, emptyIndex, type Extent, keepRows, type ModelFile } from "../read/file_index.ts";
import { XmlFile } from "../xml/file.ts";
import { PADDING, Source } from "../xml/source.ts";
import { Arena } from "./arena.ts";
import { disk, type FileSystem, type Listings } from "./file_system.ts";
import { borrowSource, type Indexed, indexFile, readFailure } from "./index_file.ts";
import { Jars } from "./jars.ts";
import { type Changes, Overlay } from "./overlay.ts";
import { Pool } from "./pool.ts";

const REACH = { name: 0, imports: 1, head: 2, whole: 3, unread: 3 };

export interface LoadOptions {
  jobs?: number;
  onProgress?: (finished: number, total: number) => void;
  /** A model's ID. Of a sound file that cannot refer to it, only the name is kept. */
  referringTo?: string;
}

/** What has been read of a file system. Each folder is listed once, and each file's bytes are pinned when first read. */
export class Store {
  readonly files: FileSystem;
  private readonly opened = new Map<string, XmlFile>();
  /** For each file that was sifted, the IDs of the models that its references can lead to. */
  private readonly reachable = new Map<string, string[]>();
  private turn = Promise.resolve();
  readonly arena: Arena = new Arena();

  /** `folders` are those that have been listed already. With a `base`, it reads only the changed files itself. */
  constructor(
    files: FileSystem = new Jars(disk),
    private readonly folders: Listings = new Map(),
    private readonly base?: { store: Store; changes: Changes },
  ) {
    this.files = {
      stat: (path) => files.stat(path),
      list: (folder) => folders.get(folder) ?? folders.set(folder, files.list(folder)).get(folder)!,
      read: (path, buffer) => files.read(path, buffer),
      realPath: (path) => files.realPath(path),
      isOnDisk: (path) => files.isOnDisk(path),
    };
  }

  /** The same files with some changed. What the changes leave alone is read once for both stores. */
  with(changes: Changes): Store {
    return new Store(new Overlay(this.files, changes), undefined, { store: this, changes });
  }

  private holderOf(path: string): Store {
    return this.base && !this.base.changes.has(path) ? this.base.store.holderOf(path) : this;
  }

  /** A file that has been read before. */
  peek(path: string): XmlFile | undefined {
    return this.holderOf(path).opened.get(path);
  }

  /** All files that have been read, however far. */
  filesSoFar(): XmlFile[] {
    return [...this.opened.values(), ...this.base?.store.filesSoFar() ?? []];
  }

  private known({ path }: ModelFile, extent: Extent): Document | undefined {
    const file = this.peek(path);
    return file instanceof Document && REACH[file.index.state] >= REACH[extent] ? file : undefined;
  }

  private keep({ index, bytes = new Uint8Array(PADDING) }: Indexed): Document {
    const { arena, opened } = this.holderOf(index.path);
    keepRows(index, arena.cells(cellsIn(index)));
    const document = new Document(index, new Source(bytes, bytes.length - PADDING));
    opened.set(index.path, document);
    return document;
  }

  /** A file of a model, read at least this far. */
  document(file: ModelFile, extent: Extent = "whole"): Document {
    return this.known(file, extent) ??
      this.keep(indexFile(this.files, file, { extent, arena: this.holderOf(file.path).arena }));
  }

  /** Reads many files whole, on several threads where that pays. Calls take turns, so that no file is pinned twice. */
  load(files: readonly ModelFile[], options: LoadOptions = {}): Promise<void> {
    const loading = this.turn.then(() => this.loadMissing(files, options));
    this.turn = loading.catch(() => {});
    return loading;
  }

  private async loadMissing(
    files: readonly ModelFile[],
    { jobs, onProgress, referringTo }: LoadOptions,
  ): Promise<void> {
    const isSifting = referringTo !== undefined;
    const missing = files.filter((file) =>
      !this.known(file, "whole") && (!isSifting || this.mayRefer(file, [referringTo]))
    );
    const pool = new Pool({ files: this.files, arena: this.arena, isSifting, threads: jobs });
    let finished = 0;
    try {
      for (const file of missing) {
        pool.add([file], (indexed) => {
          if (isSifting && indexed.index.faults.length === 0) this.sift(indexed, referringTo);
          else if (!this.known(file, "whole")) this.keep(indexed);
          finished++;
          onProgress?.(finished, missing.length);
        });
      }
      await pool.finish();
    } finally {
      pool.close();
    }
  }

  private sift({ index, bytes }: Indexed, modelId: string): void {
    const { model, modelTag, imports, moduleUses: [first] } = index;
    if (this.known(index, "whole")) return;
    this.reachable.set(index.path, [model!.id, ...imports]);
    if (!first || this.mayRefer(index, [modelId])) return void this.keep({ index, bytes });
    const named = { ...emptyIndex(index, "name"), model, modelTag }, start = this.arena.shorten(bytes!, first.at);
    if (!this.known(index, "name")) this.keep({ index: named, bytes: start });
  }

  /** False only for a file that has been found sound, and neither is of one of these models nor imports one. */
  mayRefer({ path }: ModelFile, modelIds: readonly (string | undefined)[]): boolean {
    return this.reachable.get(path)?.some((id) => modelIds.includes(id)) ?? true;
  }

  /** Any other file, such as a module descriptor. */
  text(path: string): XmlFile | Fault {
    const known = this.peek(path);
    if (known) return known;
    try {
      // To open a pipe would be to wait for ever.
      const entry = this.folders.get(folderOf(path))?.find(({ name }) => name === baseName(path));
      if (!entry?.isFile && !this.files.stat(path).isFile) throw new Error("it is not a regular file");
    } catch (error) {
      return readFailure(path, error);
    }
    const source = borrowSource(this.files, path);
    if (!(source instanceof Source)) return source;
    const { arena, opened } = this.holderOf(path);
    const file = new XmlFile(path, new Source(arena.copy(source.content), source.length));
    opened.set(path, file);
    return file;
  }
}
