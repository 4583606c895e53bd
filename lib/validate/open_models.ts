// From the targets of a validation to models, each in its project.
import { compileExcludes } from "../files/exclude.ts";
import { type Listings, statIfPresent } from "../files/file_system.ts";
import { loadZip } from "../files/jars.ts";
import { type LoadOptions, Store } from "../files/store.ts";
import type { Target } from "../files/targets.ts";
import { folderOf, joinPath, relative, withSlashes } from "../paths.ts";
import type { Model } from "../project/model.ts";
import { findLibraries, type LibraryOptions } from "../project/open.ts";
import { Project } from "../project/project.ts";
import { checkProjectRoot, findProjectRoot, noProjectAbove } from "../project/roots.ts";
import type { ValidateOptions } from "./options.ts";

/** Plain data, so that another thread can open the same models. */
export interface ModelRequest extends LibraryOptions {
  targets: Target[];
  /** For each target, its project's. */
  roots: (string | undefined)[];
  exclude?: readonly string[];
}

/** With `isNeeded`, a model without a project is refused. */
export function requestFor(
  paths: readonly string[],
  targets: Target[],
  options: ValidateOptions,
  isNeeded: boolean,
): ModelRequest {
  const { exclude, libraries, mpsHome, pathVariables } = options;
  return { targets, roots: rootsOf(paths, targets, options, isNeeded), exclude, libraries, mpsHome, pathVariables };
}

/** A searched folder that is in no project is one itself. */
function rootsOf(
  paths: readonly string[],
  targets: Target[],
  { projectRoot, recursive }: ValidateOptions,
  isNeeded: boolean,
): ModelRequest["roots"] {
  if (projectRoot !== undefined) return new Array(targets.length).fill(checkProjectRoot(projectRoot));
  const searched = recursive ? paths.map(withSlashes).filter((path) => statIfPresent(path)?.isDirectory) : [];
  const roots = new Map<string, string | undefined>(
    searched.map((folder) => [folder, findProjectRoot(folder) ?? folder]),
  );
  return targets.map(({ path, files }) => {
    if (files.length === 0) return undefined;
    const folder = searched.find((folder) => `${path}/`.startsWith(joinPath(folder, ""))) ?? folderOf(files[0].path);
    if (!roots.has(folder)) roots.set(folder, findProjectRoot(folder));
    if (isNeeded && roots.get(folder) === undefined) throw noProjectAbove(folder);
    return roots.get(folder);
  });
}

/** Reads the targets whole. */
export async function openModels(
  { targets, roots, exclude = [], ...named }: ModelRequest,
  options?: LoadOptions,
  listings?: Listings,
): Promise<{ project: Project; model: Model }[]> {
  const store = new Store(undefined, listings), libraries = findLibraries(named);
  if (libraries.libraries.length > 0) await loadZip();
  const isExcluded = exclude.length > 0 ? compileExcludes(exclude) : undefined;
  const projects = new Map<string | undefined, Project>();
  const keys = new Map([...new Set(roots)].map((root) => [root, root && store.files.realPath(root)]));
  const opened = targets.map((target, position) => {
    const root = roots[position];
    const key = keys.get(root);
    const excludes = isExcluded && ((path: string): boolean => isExcluded(relative(key!, path), project.show(path)));
    const project: Project = projects.get(key) ??
      new Project({ ...libraries, root, store, excludes: key ? excludes : undefined });
    projects.set(key, project);
    return { project, model: project.addTarget(target) };
  });
  await store.load(opened.flatMap(({ model }) => model.target.files), options);
  return opened;
}
