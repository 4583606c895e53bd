// The opt-in layers: reads as much of the project as they need, and runs them.
import { checkModelIds, checkReferences } from "../checks/project.ts";
import { checkSemantics } from "../checks/semantic.ts";
import type { CheckedTarget } from "../checks/model.ts";
import type { Coverage } from "../findings/report.ts";
import type { ModelFilter } from "../index/filter.ts";
import { statIfPresent } from "../load/model_file.ts";
import { languageModules } from "../load/modules.ts";
import type { Pool } from "../load/pool.ts";
import { checkProjectRoot, findProjectRoot, listProject, noProjectAbove, queueModel } from "../load/project.ts";
import { realPath, type Target, TargetSet } from "../load/targets.ts";
import { folderOf, joinPath, withSlashes } from "../paths.ts";
import { findUpward } from "../load/upward.ts";
import { Languages } from "../view/languages.ts";
import { StoredModel, Workspace } from "../view/workspace.ts";
import type { ValidateOptions } from "./options.ts";

/** Adds the layers' problems to the targets, which must have kept their indexes. */
export async function runLayers(
  paths: readonly string[],
  checkedTargets: CheckedTarget[],
  options: ValidateOptions,
  pool: Pool,
): Promise<Coverage> {
  const [project, semantic] = (["project", "semantic"] as const).map((layer) => options.layers!.includes(layer));
  const targets = new Map(checkedTargets.map((checked) => [new StoredModel(checked.target, checked.files), checked]));
  const filter = { ...project && neighboursOf([...targets.keys()]), structure: semantic };
  const seen = new TargetSet();
  for (const { target } of checkedTargets) seen.add(target);
  const listings = rootsOf(paths, checkedTargets, options).map(listProject);
  const descriptors = listings.flatMap(({ descriptors }) => descriptors);
  const others = listings.flatMap(({ models }) => models).filter((target) => !seen.add(target))
    .map((target) => [target, queueModel(target, pool, filter)] as const);
  await pool.finish();

  const workspace = new Workspace([
    ...targets.keys(),
    ...others.map(([target, files]) => new StoredModel(target, files)),
  ]);
  const coverage: Coverage = {};
  if (project) {
    coverage.project = checkReferences(workspace, targets);
    checkModelIds(workspace, targets, (a, b) => options.projectRoot !== undefined || haveOneRoot(a.target, b.target));
  }
  if (semantic) {
    coverage.semantic = checkSemantics(new Languages(workspace, languageModules(descriptors.map(realPath))), targets);
  }
  return coverage;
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

function haveOneRoot(a: Target, b: Target): boolean {
  return findUpward(a.path, ".mps") === findUpward(b.path, ".mps");
}
