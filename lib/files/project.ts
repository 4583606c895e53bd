// Finds a project and reads what lies in it.
import { keepRows } from "../read/file_index.ts";
import type { ModelFilter } from "../read/filter.ts";
import { quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { realPath, statIfPresent } from "./file_system.ts";
import type { IndexedFile } from "./model_file.ts";
import type { Pool } from "./pool.ts";
import type { Target } from "./targets.ts";
import { isAbsolute, relative, withSlashes } from "../paths.ts";
import { findUpward } from "./upward.ts";
import { walk } from "./walk.ts";

export interface ProjectListing {
  models: Target[];
  /** Paths of `.mpl`, `.msd` and `.devkit` files. */
  descriptors: string[];
  binaryModels: string[];
}

export function checkProjectRoot(root: string): string {
  if (statIfPresent(root)?.isDirectory) return withSlashes(root);
  throw new UsageError(`the project root ${quote(root, Infinity)} is not a folder`);
}

/** The nearest folder at or above a path that holds `.mps`; relative if the path is. */
export function findProjectRoot(path: string): string | undefined {
  const root = findUpward(path, ".mps");
  return root === undefined || isAbsolute(path) ? root : fromWorkingFolder(root);
}

function fromWorkingFolder(path: string): string {
  return relative(realPath("."), path);
}

/** The working folder's own prefix within a root such as `../..`, which a path into it can do without. */
function detourOf(root: string): string | undefined {
  if (!/^\.\.(\/\.\.)*$/.test(root)) return undefined;
  return `${root}/${relative(realPath(root), realPath("."))}`;
}

export function noProjectAbove(path: string): UsageError {
  return new UsageError(`no project: no folder at or above ${quote(path, Infinity)} holds .mps; pass --project-root`);
}

export function listProject(root: string): ProjectListing {
  const descriptors: string[] = [], binaryModels: string[] = [];
  const other = (path: string): void => {
    if (/\.(mpl|msd|devkit)$/.test(path)) descriptors.push(path);
    else if (path.endsWith(".mpb")) binaryModels.push(path);
  };
  return { models: [...walk(root, { workingFolder: detourOf(root), other })], descriptors, binaryModels };
}

/** Queues a model's files. The returned array is filled once the pool has finished. */
export function queueModel(target: Target, pool: Pool, filter?: ModelFilter): IndexedFile[] {
  const indexed: IndexedFile[] = [];
  pool.add(filter ? target.files.map((file) => ({ ...file, filter })) : target.files, (file, position) => {
    keepRows(file.index);
    indexed[position] = file;
  });
  return indexed;
}
