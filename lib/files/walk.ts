// Finds the models and other files below a folder.
import { joinPath } from "../paths.ts";
import { isBinaryModel } from "../read/file_index.ts";
import { disk, type FileSystem, type FolderEntry, type Listings, statIfPresent } from "./file_system.ts";
import { readFailure } from "./index_file.ts";
import * as targets from "./targets.ts";

/** Folders that hold no source models. Real modules may end in `_gen` too. */
const SKIPPED = new Set([".git", "node_modules", "source_gen", "source_gen.caches", "classes_gen"]
  .concat("test_gen", "test_gen.caches", "tests_gen", "tests_gen.caches"));
const START: FolderEntry = { name: "", isFile: false, isDirectory: true, isSymlink: false };

export interface WalkOptions {
  files?: FileSystem;
  /** Gets each file that belongs to no model, and each `.mps` folder, which marks a project. */
  other?(path: string): void;
  excludes?(path: string): boolean;
  /** Gets each link to a folder or a `.mps` file, and says whether to follow it. */
  follows?(link: string): boolean;
  /** Gets the entries of each folder, by its real path. */
  listings?: Listings;
}

/** Whether a search would pass over a path below its folder. */
export function isSkipped(pathBelow: string): boolean {
  return pathBelow.split("/").some((name) => SKIPPED.has(name));
}

/** Gives the models in name order. Links to folders come last, so that a model is met under its own path first. */
export function* walk(root: string, options: WalkOptions): Generator<targets.Target> {
  const { files = disk, other, excludes, follows = () => true } = options;
  const seen = new Set<string>();
  const links = [root];
  for (const link of links) {
    // The next entry is the last. Nested generators would pass each model up through every level.
    const pending = [{ path: link, real: files.realPath(link), entry: START }];
    while (pending.length > 0) {
      const { path, real, entry: { name, isFile, isDirectory, isSymlink } } = pending.pop()!;
      if (name !== "" && (SKIPPED.has(name) || excludes?.(path))) continue;
      if (name === ".mps") other?.(path);
      else if (isDirectory) {
        if (seen.size === seen.add(real).size) continue;
        const [model, entries] = readFolder(files, path, real, options.listings);
        if (model) yield model;
        for (const entry of entries) {
          pending.push({ path: joinPath(path, entry.name), real: joinPath(real, entry.name), entry });
        }
      } else if (isSymlink && statIfPresent(path, files)?.isDirectory) {
        if (follows(path)) links.push(path);
      } else if (name.endsWith(".mps") || isBinaryModel(name)) {
        if (isFile) yield targets.fileTarget(path, real);
        else if (!isSymlink || follows(path)) yield targets.resolveTarget(path, files);
      } else if (/\.mps$/i.test(name)) yield targets.failedTarget(targets.misspeltExtension(path), "standalone", files);
      else other?.(path);
    }
  }
}

/** The model that a folder itself is, and its other entries, last name first. */
function readFolder(
  files: FileSystem,
  folder: string,
  real: string,
  listings?: Listings,
): [targets.Target | undefined, FolderEntry[]] {
  try {
    const entries = files.list(folder);
    listings?.set(real, entries);
    const others = entries.filter((entry) => !targets.isModelFolderEntry(entry));
    const model = others.length < entries.length ? targets.folderTarget(files, folder, real, entries) : undefined;
    return [model, others.length > 1 ? others.sort((a, b) => a.name < b.name ? 1 : -1) : others];
  } catch (error) {
    return [targets.failedTarget(readFailure(folder, error), "unknown", files), []];
  }
}
