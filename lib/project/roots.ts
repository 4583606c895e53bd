// Finds the project that a path belongs to.
import { type FileSystem, realPath, statIfPresent } from "../files/file_system.ts";
import { findUpward } from "../files/upward.ts";
import { walk } from "../files/walk.ts";
import { baseName, folderOf, isAbsolute, isWithin, relative, withSlashes } from "../paths.ts";
import { listOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";

const PROJECTS_NAMED = 5;

export function checkProjectRoot(root: string): string {
  if (statIfPresent(root)?.isDirectory) return withSlashes(root);
  throw new UsageError(`the project root ${quote(root, Infinity)} is not a folder`);
}

/** The nearest folder at or above a path that holds `.mps`; relative if the path is. */
export function findProjectRoot(path: string): string | undefined {
  const root = findUpward(path, ".mps");
  return root === undefined || isAbsolute(path) ? root : relative(realPath("."), root);
}

/** The project around the working folder or, since many repositories keep theirs in a subfolder, the only one below. */
export function workingProjectRoot(files?: FileSystem): string {
  const above = findProjectRoot(".");
  if (above !== undefined) return above;
  // Outside a checkout, a search might cover the whole disk.
  const below = findUpward(".", ".git") === undefined ? [] : projectsBelow(realPath("."), files);
  if (below.length === 1) return below[0];
  if (below.length === 0) throw noProjectAbove(".");
  const names = below.slice(0, PROJECTS_NAMED).map((root) => quote(root, Infinity));
  if (below.length > PROJECTS_NAMED) names.push(`one of ${below.length - PROJECTS_NAMED} more`);
  throw new UsageError(`several projects lie below this folder; pass --project-root with ${listOf(names, "or")}`);
}

/** Relative to the folder, and without those that lie in another. */
export function projectsBelow(folder: string, files?: FileSystem): string[] {
  const roots: string[] = [];
  Array.from(
    walk(folder, { files, other: (path) => baseName(path) === ".mps" && roots.push(realPath(folderOf(path))) }),
  );
  return roots.filter((root) =>
    isWithin(folder, root) && !roots.some((other) => other !== root && isWithin(other, root))
  )
    .map((root) => relative(folder, root));
}

export function noProjectAbove(path: string): UsageError {
  return new UsageError(`no project: no folder at or above ${quote(path, Infinity)} holds .mps; pass --project-root`);
}
