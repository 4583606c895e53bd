// Looks for the folder, at or above a path, that holds a marker such as `.mps` or `.git`.
import { realPath, statIfPresent } from "./file_system.ts";
import { baseName, folderOf, joinPath } from "../paths.ts";

/** The real path of the nearest such folder. */
export function findUpward(path: string, marker: string): string | undefined {
  for (let folder = realPath(path);; folder = folderOf(folder)) {
    if (statIfPresent(joinPath(folder, marker))) return folder;
    if (!folder.includes("/") || folder === "/") return undefined;
  }
}

/** A name for a file that is the same in every checkout of its repository or project, from any working folder. */
export function pathWithinCheckout(path: string): string {
  const top = findUpward(path, ".git") ?? findUpward(path, ".mps");
  const real = realPath(path);
  return top === undefined ? `${baseName(folderOf(real))}/${baseName(real)}` : real.slice(top.length);
}
