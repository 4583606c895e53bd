import { statIfPresent } from "../files/file_system.ts";
import { changesBetween, type FileChange, withDryRun, withSave } from "../files/save.ts";
import { nearNames } from "../near_names.ts";
import { joinPath } from "../paths.ts";
import { configure, type LibraryOptions, loadProject } from "../project/open.ts";
import type { Project } from "../project/project.ts";
import { quote } from "../text.ts";
import { HEADER_NAME, newModel } from "../tree/tree.ts";
import { writeModel } from "../tree/write.ts";
import { UsageError } from "../usage_error.ts";
import { EditError } from "./edit_error.ts";
import { saveFoldersOf } from "./save_folders.ts";

/** As MPS asks: a Java package, and perhaps a stereotype. */
const MODEL_NAME = /^[\p{L}_$][\p{L}\d_$]*(\.[\p{L}_$][\p{L}\d_$]*)*(@\w+)?$/u;

export interface CreateModelOptions extends LibraryOptions {
  /** By default the nearest folder upward that holds `.mps`, or in a git checkout the only one below. */
  projectRoot?: string;
  /** A folder with a file for each root, in place of one `.mps` file. */
  filePerRoot?: boolean;
  /** Writes nothing. */
  dryRun?: boolean;
}

export interface CreatedModel {
  name: string;
  reference: string;
  /** Its file, or its folder. */
  path: string;
  saved: boolean;
}

export async function runCreateModel(module: string, name: string, options: CreateModelOptions): Promise<CreatedModel> {
  return await (options.dryRun ? withDryRun : withSave)(saveFoldersOf(configure(options).root!), async (stage) => {
    const [model, changes] = plan(await loadProject(options), module, name, options.filePerRoot);
    stage(changes);
    return { ...model, saved: !options.dryRun };
  });
}

function plan(project: Project, text: string, given: string, filePerRoot?: boolean): [CreatedModel, FileChange[]] {
  const modules = project.modules.filter(({ name, id }) => name === text || id === text.split("(")[0]);
  if (modules.length !== 1) {
    const near = nearNames(text, project.modules.map(({ name }) => name));
    throw modules.length === 0
      ? new EditError("TARGET_NOT_FOUND", `the project has no module ${quote(text, 200)}`, near)
      : new EditError(
        "AMBIGUOUS_TARGET",
        `${quote(text, 200)} names several modules:`,
        modules.map(({ reference }) => reference),
      );
  }
  const [module] = modules, name = given.startsWith(".") ? module.name + given : given;
  if (!MODEL_NAME.test(name)) {
    throw new UsageError(`${quote(name, 200)} is no model name; write one like shop.orders or shop.orders@tests`);
  }
  const folder = module.fault ? undefined : module.modelRoots[0]?.path;
  if (!folder) throw new EditError("MODEL_REFUSED", `${quote(module.name, 200)} has no model root that mops can find`);
  const path = joinPath(folder, filePerRoot ? name : `${name}.mps`);
  // Some file systems ignore case.
  const rival = project.modelsOf(module).find((model) => model.name.toLowerCase() === name.toLowerCase());
  if (rival || statIfPresent(path)) {
    throw new EditError(
      "INVALID_REQUEST",
      `${quote(rival?.path ?? project.show(path), Infinity)} already has that name`,
    );
  }
  const id = `r:${crypto.randomUUID()}`, reference = `${id}(${name})`;
  const files = writeModel(newModel({ id, name, text: reference }, filePerRoot ? HEADER_NAME : `${name}.mps`));
  return [
    { name, reference, path: project.show(path), saved: false },
    changesBetween(filePerRoot ? path : folder, new Map(), files),
  ];
}
