// Finds the project that a path belongs to.
import { realPath, statIfPresent } from "../files/file_system.ts";
import { findUpward } from "../files/upward.ts";
import { isAbsolute, relative, withSlashes } from "../paths.ts";
import { quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";

export function checkProjectRoot(root: string): string {
  if (statIfPresent(root)?.isDirectory) return withSlashes(root);
  throw new UsageError(`the project root ${quote(root, Infinity)} is not a folder`);
}

/** The nearest folder at or above a path that holds `.mps`; relative if the path is. */
export function findProjectRoot(path: string): string | undefined {
  const root = findUpward(path, ".mps");
  return root === undefined || isAbsolute(path) ? root : relative(realPath("."), root);
}

export function noProjectAbove(path: string): UsageError {
  return new UsageError(`no project: no folder at or above ${quote(path, Infinity)} holds .mps; pass --project-root`);
}
