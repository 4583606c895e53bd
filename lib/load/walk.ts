// Finds the models and module descriptors below a folder.
import { joinPath } from "../paths.ts";
import { statIfPresent } from "./model_file.ts";
import * as targets from "./targets.ts";

/** Folders that hold no source models. `.mps` only marks a project. Real modules may end in `_gen` too. */
const SKIPPED = new Set([".git", "node_modules", ".mps", "source_gen", "source_gen.caches", "classes_gen"]
  .concat("test_gen", "test_gen.caches", "tests_gen", "tests_gen.caches"));

export interface Visitor {
  model(target: targets.Target): void;
  /** Any other file. */
  other?(path: string): void;
  excludes?(path: string): boolean;
  /** A path on the way that is the working folder, and is called "." from there on. */
  workingFolder?: string;
}

/** Visits in name order. Links to folders come last, so that a model is met under its own path first. */
export function walk(root: string, visitor: Visitor): void {
  const seen = new Set<string>();
  const links = [root];
  const visit = (folder: string, realFolder: string): void => {
    if (seen.has(realFolder)) return;
    seen.add(realFolder);
    for (const entry of readFolder(folder, visitor)) {
      const path = joinPath(folder, entry.name);
      if (SKIPPED.has(entry.name) || visitor.excludes?.(path)) continue;
      if (entry.isDirectory) {
        visit(path === visitor.workingFolder ? "." : path, joinPath(realFolder, entry.name));
      } else if (entry.isSymlink && statIfPresent(path)?.isDirectory) links.push(path);
      else if (entry.name.endsWith(".mps")) visitor.model(targets.resolveTarget(path));
      else visitor.other?.(path);
    }
  };
  for (const link of links) visit(link, targets.realPath(link));
}

/** Lists a folder, and visits the model that the folder itself is. */
function readFolder(folder: string, visitor: Visitor): Deno.DirEntry[] {
  let entries: Deno.DirEntry[];
  try {
    entries = [...Deno.readDirSync(folder)];
  } catch (error) {
    visitor.model(targets.failedTarget(folder, targets.readFailure(error)));
    return [];
  }
  const others = entries.filter((entry) => !targets.isModelFolderEntry(entry));
  if (others.length < entries.length) visitor.model(targets.folderTarget(folder, folder, entries));
  return others.sort((a, b) => a.name < b.name ? -1 : 1);
}
