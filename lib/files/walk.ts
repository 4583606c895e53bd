// Finds the models and module descriptors below a folder.
import { joinPath } from "../paths.ts";
import { realPath, statIfPresent } from "./file_system.ts";
import * as targets from "./targets.ts";

/** Folders that hold no source models. `.mps` only marks a project. Real modules may end in `_gen` too. */
const SKIPPED = new Set([".git", "node_modules", ".mps", "source_gen", "source_gen.caches", "classes_gen"]
  .concat("test_gen", "test_gen.caches", "tests_gen", "tests_gen.caches"));

export interface WalkOptions {
  /** Gets each file that belongs to no model. */
  other?(path: string): void;
  excludes?(path: string): boolean;
  /** A path on the way that is the working folder, and is called "." from there on. */
  workingFolder?: string;
}

/** Gives the models in name order. Links to folders come last, so that a model is met under its own path first. */
export function* walk(root: string, { other, excludes, workingFolder }: WalkOptions): Generator<targets.Target> {
  const seen = new Set<string>();
  const links = [root];
  function* visit(folder: string, realFolder: string): Generator<targets.Target> {
    if (seen.has(realFolder)) return;
    seen.add(realFolder);
    const [model, entries] = readFolder(folder);
    if (model) yield model;
    for (const entry of entries) {
      const path = joinPath(folder, entry.name);
      if (SKIPPED.has(entry.name) || excludes?.(path)) continue;
      if (entry.isDirectory) yield* visit(path === workingFolder ? "." : path, joinPath(realFolder, entry.name));
      else if (entry.isSymlink && statIfPresent(path)?.isDirectory) links.push(path);
      else if (entry.name.endsWith(".mps")) yield targets.resolveTarget(path);
      else other?.(path);
    }
  }
  for (const link of links) yield* visit(link, realPath(link));
}

/** The model that a folder itself is, and its other entries. */
function readFolder(folder: string): [targets.Target | undefined, Deno.DirEntry[]] {
  try {
    const entries = [...Deno.readDirSync(folder)];
    const others = entries.filter((entry) => !targets.isModelFolderEntry(entry));
    const model = others.length < entries.length ? targets.folderTarget(folder, folder, entries) : undefined;
    return [model, others.sort((a, b) => a.name < b.name ? -1 : 1)];
  } catch (error) {
    return [targets.failedTarget(folder, targets.readFailure(error)), []];
  }
}
