// The opt-in layers: reads as much of the project as they need, and runs them.
import { checkModelIds, checkReferences } from "../checks/project.ts";
import { checkSemantics } from "../checks/semantic.ts";
import type { CheckedTarget } from "../checks/model.ts";
import type { Coverage } from "../findings/report.ts";
import { emptyIndex } from "../read/file_index.ts";
import type { ModelFilter } from "../read/filter.ts";
import { realPath, statIfPresent } from "../files/file_system.ts";
import { type IndexedFile, ReadError } from "../files/model_file.ts";
import { languageModules } from "../files/modules.ts";
import type { Pool } from "../files/pool.ts";
import { checkProjectRoot, findProjectRoot, listProject, noProjectAbove, queueModel } from "../files/project.ts";
import { type Target, TargetSet } from "../files/targets.ts";
import { folderOf, joinPath, relative, withSlashes } from "../paths.ts";
import { findUpward } from "../files/upward.ts";
import { Languages } from "../view/languages.ts";
import { StoredModel, Workspace } from "../view/workspace.ts";
import type { ValidateOptions } from "./options.ts";

/** A model of the project that is no target. */
interface Neighbour {
  target: Target;
  files: IndexedFile[];
  excluded: boolean;
}

/** Adds the layers' problems to the targets, which must have kept their indexes. */
export async function runLayers(
  paths: readonly string[],
  checkedTargets: CheckedTarget[],
  options: ValidateOptions,
  pool: Pool,
): Promise<Coverage> {
  const [project, semantic] = (["project", "semantic"] as const).map((layer) => options.layers!.includes(layer));
  const own = checkedTargets.map(({ target, files }) => new StoredModel(target, files));
  const filter = { ...project && neighboursOf(own), structure: semantic };
  const seen = new TargetSet();
  for (const { target } of checkedTargets) seen.add(target);
  const excludes = options.exclude?.length
    ? (await import("../files/exclude.ts")).compileExcludes(options.exclude)
    : undefined;
  const descriptors: string[] = [];
  const others = rootsOf(paths, checkedTargets, options).flatMap((root) => {
    const listing = listProject(root);
    const realRoot = realPath(root);
    descriptors.push(...listing.descriptors);
    return listing.models.filter((target) => !seen.add(target)).map((target): Neighbour => ({
      target,
      files: queueModel(target, pool, filter),
      excluded: excludes?.(relative(realRoot, realPath(target.path)), target.path) ?? false,
    }));
  });
  await pool.finish();

  const check = (): Coverage => {
    const targets = new Map(checkedTargets.map((checked) => [new StoredModel(checked.target, checked.files), checked]));
    const workspace = workspaceOf([...targets.keys()], others);
    const coverage: Coverage = {};
    if (project) {
      coverage.project = checkReferences(workspace, targets);
      checkModelIds(workspace, targets, ({ target }) => options.projectRoot ?? findUpward(target.path, ".mps") ?? "");
    }
    if (semantic) {
      coverage.semantic = checkSemantics(new Languages(workspace, languageModules(descriptors.map(realPath))), targets);
    }
    return coverage;
  };
  return despiteChanges(check, checkedTargets, others);
}

/** An excluded model still declares its concepts and nodes, unless it is only a copy, which would hide faults. */
function workspaceOf(targets: StoredModel[], others: Neighbour[]): Workspace {
  const toModel = ({ target, files }: Neighbour): StoredModel => new StoredModel(target, files);
  const workspace = new Workspace([...targets, ...others.filter(({ excluded }) => !excluded).map(toModel)]);
  others.filter(({ excluded }) => excluded).map(toModel)
    .filter(({ reference }) => workspace.copiesOf(reference?.id).length === 0).forEach((model) => workspace.add(model));
  return workspace;
}

/** A file that has changed since it was indexed counts as unread from then on, and the check starts again. */
function despiteChanges(check: () => Coverage, targets: CheckedTarget[], others: Neighbour[]): Coverage {
  for (;;) {
    const problemsBefore = targets.map(({ problems }) => [...problems]);
    try {
      return check();
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      const isChanged = ({ path, index }: IndexedFile): boolean => path === error.path && index.state !== "unread";
      const changed = [...targets, ...others].flatMap(({ files }) => files.filter(isChanged));
      if (changed.length === 0) throw error;
      targets.forEach((checked, position) => {
        const failed = checked.files.some(isChanged);
        checked.problems = failed
          ? [{ code: "target-read-failed", file: error.path, detail: error.message }]
          : problemsBefore[position];
        if (failed) checked.complete = false;
      });
      for (const file of changed) file.index = emptyIndex("unread");
    }
  }
}

/** The models that the targets refer to, and those that refer to them. */
function neighboursOf(targets: StoredModel[]): ModelFilter {
  const own = targets.flatMap(({ reference }) => reference?.id ?? []);
  const imported = targets.flatMap(({ views }) => views.flatMap(({ index }) => index.imports));
  return { ids: new Set([...own, ...imported]), importing: new Set(own) };
}

/** The project of each target. A searched folder that is in no project is one itself. */
function rootsOf(paths: readonly string[], targets: CheckedTarget[], options: ValidateOptions): string[] {
  if (options.projectRoot !== undefined) return [checkProjectRoot(options.projectRoot)];
  const searched = options.recursive ? paths.map(withSlashes).filter((path) => statIfPresent(path)?.isDirectory) : [];
  const wasSearched = (path: string): boolean => searched.some((folder) => `${path}/`.startsWith(joinPath(folder, "")));
  const folders = targets.filter(({ target }) => target.files.length > 0 && !wasSearched(target.path))
    .map(({ target }) => folderOf(target.files[0].path));
  const roots = [...new Set(folders)].map((folder) => {
    const root = findProjectRoot(folder);
    if (root === undefined) throw noProjectAbove(folder);
    return root;
  });
  return [...new Set([...searched.map((folder) => findProjectRoot(folder) ?? folder), ...roots])];
}
