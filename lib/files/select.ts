// Turns searched folders, changed files and root files into the targets that they stand for.
import type { Excludes } from "./exclude.ts";
import { isDeleted, realPath, statIfPresent } from "./file_system.ts";
import { failedTarget, isPlainFolder, resolveTarget, roleOf, type Target } from "./targets.ts";
import { baseName, folderOf, isAbsolute, joinPath, withSlashes } from "../paths.ts";
import { findUpward, pathWithinCheckout } from "./upward.ts";
import { walk } from "./walk.ts";

export interface Selection {
  recursive?: boolean;
  exclude?: readonly string[];
  changedFiles?: readonly string[];
  wholeModel?: boolean;
}

/** Gives the targets as they are found. The binary models that are passed over go into a set. */
export async function selectTargets(
  paths: readonly string[],
  selection: Selection,
  binaryModels: Set<string>,
): Promise<Iterable<Target>> {
  const { exclude = [] } = selection;
  const excluded = exclude.length > 0 ? (await import("./exclude.ts")).compileExcludes(exclude) : undefined;
  return select(paths, selection, binaryModels, excluded);
}

function* select(
  paths: readonly string[],
  selection: Selection,
  binaryModels: Set<string>,
  excluded?: Excludes,
): Generator<Target> {
  const { recursive, wholeModel, changedFiles = [] } = selection;
  const other = (path: string): void => void (path.endsWith(".mpb") && binaryModels.add(path));
  const resolved = new Map<string, Target>();
  const resolve = (path: string): Target => {
    const widened = wholeModel && roleOf(baseName(path)) !== "standalone" ? folderOf(path) : path;
    if (!resolved.has(widened)) resolved.set(widened, resolveTarget(widened));
    return resolved.get(widened)!;
  };

  for (const path of paths.map(withSlashes)) {
    if (!recursive || !statIfPresent(path)?.isDirectory) {
      yield resolve(path);
      continue;
    }
    let found = false;
    // What leads to the searched folder is not held against the globs: /tmp/build/project is not "build".
    const below = (inner: string): string => inner.slice(joinPath(path, "").length);
    const excludes = excluded && ((inner: string) => excluded(below(inner), inner));
    for (const target of walk(path, { other, excludes })) {
      found = true;
      yield target;
    }
    if (!found) yield failedTarget(path, { code: "no-models-found" });
  }

  const top = changedFiles.length > 0 ? findUpward(".", ".git") : undefined;
  const otherTop = top === realPath(".") ? undefined : top;
  const listed = changedFiles.map(withSlashes).filter((path) =>
    !excluded?.(isAbsolute(path) ? pathWithinCheckout(path) : path, path)
  );
  for (const path of listed.flatMap((path) => readingsOf(path, otherTop))) {
    const info = statIfPresent(path);
    if (info) other(path);
    const partOfModel = roleOf(baseName(path)) !== "standalone";
    if (!partOfModel && !info?.isDirectory && !path.endsWith(".mps")) continue;
    if (isDeleted(path) && !(partOfModel && wholeModel && !isDeleted(folderOf(path)))) continue;
    const target = resolve(path);
    if (!isPlainFolder(target)) yield target;
  }
}

/**
 * Git lists paths from the top of the checkout, wherever it runs, while `find` and `ls` list them from the working
 * folder. A path is tried both ways, since one that is not found would pass as deleted.
 */
function readingsOf(path: string, top: string | undefined): string[] {
  return top === undefined || /^(\.{0,2}\/|\w:)/.test(path) ? [path] : [path, joinPath(top, path)];
}
