// Turns searched folders, changed files and root files into the targets that they stand for.
import { compileExcludes, type Excludes } from "./exclude.ts";
import { isDeleted, type Listings, statIfPresent } from "./file_system.ts";
import { readListed } from "./listed.ts";
import { failedTarget, isPlainFolder, resolveTarget, roleOf, type Target } from "./targets.ts";
import { baseName, folderOf, isAbsolute, joinPath, normalize, withSlashes } from "../paths.ts";
import { isBinaryModel } from "../read/file_index.ts";
import { pathWithinCheckout } from "./upward.ts";
import { walk } from "./walk.ts";

interface SelectOptions {
  recursive?: boolean;
  exclude?: readonly string[];
  changedFiles?: readonly string[];
  wholeModel?: boolean;
  listings?: Listings;
}

export interface Skipped {
  /** The entries of `changedFiles` that led to no check. */
  passedOver: Set<string>;
}

/** Gives the targets as they are found, and notes what it passes over. */
export function selectTargets(
  paths: readonly string[],
  selection: SelectOptions,
  skipped: Skipped,
): Iterable<Target> {
  const { exclude = [] } = selection;
  const excluded = exclude.length > 0 ? compileExcludes(exclude) : undefined;
  return select(paths, selection, skipped, excluded);
}

function* select(
  paths: readonly string[],
  selection: SelectOptions,
  { passedOver }: Skipped,
  excluded?: Excludes,
): Generator<Target> {
  const { recursive, wholeModel, changedFiles = [] } = selection;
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
    for (const target of walk(path, { excludes, listings: selection.listings })) {
      found = true;
      yield target;
    }
    if (!found) yield failedTarget({ code: "no-models-found", file: path });
  }

  if (changedFiles.length === 0) return;
  const isExcluded = (path: string): boolean => !!excluded?.(isAbsolute(path) ? pathWithinCheckout(path) : path, path);
  const listed = readListed(changedFiles);
  // `find` lists each folder too, and then its other entries say what is meant.
  const opened = new Set(
    listed.flatMap(({ readings }) => readings.map(normalize)).filter((path) => path !== ".").map(folderOf),
  );

  function* targetsAt(path: string): Generator<Target> {
    const info = statIfPresent(path);
    const partOfModel = roleOf(baseName(path)) !== "standalone";
    if (!partOfModel && !info?.isDirectory && !/\.mps$/i.test(path) && !isBinaryModel(path)) return;
    if (isDeleted(path) && !(partOfModel && wholeModel && !isDeleted(folderOf(path)))) return;
    const target = resolve(path);
    if (!isPlainFolder(target)) yield target;
    else if (info?.isDirectory && !opened.has(normalize(path))) yield* walk(path, { excludes: isExcluded });
  }

  for (const { path, readings, doubt } of listed) {
    const targets = isExcluded(path)
      ? []
      : doubt
      ? [failedTarget({ code: "target-read-failed", file: path, data: { reason: doubt } })]
      : readings.flatMap((reading) => [...targetsAt(reading)]);
    if (targets.length === 0) passedOver.add(path);
    yield* targets;
  }
}
