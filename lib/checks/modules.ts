// Module descriptors, the list of a project's modules, and where models lie.
import { statIfPresent } from "../files/file_system.ts";
import { readingsOfId } from "../mps/id_spelling.ts";
import { CORE_LANGUAGE } from "../mps/known_ids.ts";
import { parseModelReference } from "../mps/references.ts";
import { baseName, folderOf, isWithin, joinPath } from "../paths.ts";
import { isConceptDeclaration } from "../project/declarations.ts";
import type { Model } from "../project/model.ts";
import {
  type Dependency,
  type DependencyKind,
  isDescriptor,
  type Module,
  type ModuleKind,
  referenceTextOf,
} from "../project/module.ts";
import type { ModuleList } from "../project/module_list.ts";
import type { Project } from "../project/project.ts";
import { type PathSetting, readElements, select } from "../project/xml_settings.ts";
import type { XmlElement } from "../xml/element.ts";
import type { Check, Context } from "./check.ts";
import { checkModuleReference } from "./dependencies.ts";
import { placeOfName, rivalOf } from "./references.ts";

/** Each setting that has the path of an earlier one, with that one. */
function repeatsIn(settings: readonly PathSetting[]): [repeat: PathSetting, first: PathSetting][] {
  const groups = Map.groupBy(settings, ({ path, text }) => path ?? text).values();
  return [...groups].flatMap(([first, ...repeats]) =>
    repeats.map((repeat): [PathSetting, PathSetting] => [repeat, first])
  );
}

export const checkList: Check<ModuleList> = ({ file, fault, entries = [] }, { project, report }) => {
  if (fault) return report(fault);
  const placeOf = ({ element }: PathSetting) => ({ file, at: element.start, attribute: "path" });
  for (const [repeat, first] of repeatsIn(entries)) {
    report({ code: "module-listed-twice", ...placeOf(repeat), related: placeOf(first) });
  }
  for (const entry of entries) {
    const { path } = entry;
    if (path === undefined || (isDescriptor(path) && statIfPresent(path, project.store.files))) continue;
    const moved = project.checkout.modules.filter((module) =>
      !module.language && (baseName(module.file) === baseName(path) || folderOf(module.file) === path)
    );
    report({
      code: "listed-module-missing",
      ...placeOf(entry),
      data: { path, found: moved.length === 1 ? moved[0].file : undefined },
    });
  }
};

/** The other files beside a list. `workspace.xml` is one user's, and MPS writes it anew. */
export const checkSettingsFiles: Check<ModuleList> = ({ file }, { project: { store }, report }) => {
  for (const { name } of store.files.list(folderOf(file))) {
    if (!name.endsWith(".xml") || name === baseName(file) || name === "workspace.xml") continue;
    const root = readElements(store, joinPath(folderOf(file), name));
    if ("code" in root) report(root);
  }
};

export const checkDescriptor: Check<Module> = (module, context) => {
  const { project, report, isTarget } = context;
  if (module.fault) return report(module.fault);
  if (module.id === "") report({ code: "invalid-module-id", ...module.placeOf(module.element, "uuid") });
  const other = rivalOf(module, project.findModules(module.id, module), isTarget);
  if (other) {
    const related = other.placeOf(other.element, "uuid");
    report({
      code: "duplicate-module-id",
      ...module.placeOf(module.element, "uuid"),
      data: { name: module.name, other: other.name },
      related,
    }, [other]);
  }
  for (const [repeat, first] of module.rootsByType.flatMap(repeatsIn)) {
    report({
      code: "duplicate-model-root",
      ...module.placeOf(repeat.element),
      data: { path: repeat.text },
      related: module.placeOf(first.element),
    });
  }
  for (const element of module.invalidDependencies) {
    const text = referenceTextOf(element);
    const data = { text, meant: moduleMeantBy(text, project)?.reference };
    report({ code: "invalid-module-reference", ...module.placeOf(element), data });
  }
  for (const dependency of module.dependencies) {
    checkModuleReference(dependency, module.placeOf(dependency.element), module, context);
    checkDependencyKind(module, dependency, context);
  }
};

/** By its name or its ID alone, or by the reference of one of its models. */
function moduleMeantBy(text: string, project: Project): Module | undefined {
  const name = (/\((.*)\)/.exec(text)?.[1] ?? text).trim();
  const meant = new Set([
    ...project.activeModulesNamed(name),
    ...project.findModules(name),
    ...project.activeModelsNamed(name).map(({ module }) => module),
  ]);
  return meant.size === 1 ? [...meant][0] : undefined;
}

const NEEDED_KINDS: Partial<Record<DependencyKind, ModuleKind>> = {
  "extended-language": "language",
  "exported-language": "language",
  "extended-devkit": "devkit",
};

function checkDependencyKind(module: Module, { id, kind, element }: Dependency, { project, report }: Context): void {
  const expected = NEEDED_KINDS[kind];
  const [other] = expected ? project.findModules(id, module) : [];
  if (!other) return;
  if (other.kind !== expected) {
    const data = { name: other.name, found: other.kind, expected: expected! };
    report({ code: "wrong-module-kind", ...module.placeOf(element), data }, [other]);
  } else if (
    kind === "extended-language" && other !== module && module.id !== CORE_LANGUAGE &&
    project.visibility.extendsLanguage(other, module.id)
  ) {
    report({ code: "circular-extension", ...module.placeOf(element), data: { name: other.name } }, [other]);
  }
}

/** Whether a project loads the module, and no other under its name. */
export const checkListing: Check<Module> = (module, { project, isTarget, report }) => {
  if (module.language || module.id === "") return;
  if (project.isForgotten(module)) {
    // Beside a listed module, a copy of it is a backup or a build's output.
    const isCopy = !project.findModules(module.id).includes(module);
    const [list] = project.checkout.lists.filter(({ root }) => isWithin(root, module.file))
      .sort((a, b) => b.root.length - a.root.length);
    if (isCopy || !list?.entries) return;
    const data = { name: module.name, path: module.file.slice(list.root.length) };
    return report({ code: "unlisted-module", ...module.placeOf(), data });
  }
  const namesakes = project.activeModulesNamed(module.name).filter((other) => project.areTogether(module, other));
  const other = rivalOf(module, namesakes, isTarget);
  if (!other || other.id === module.id) return;
  const data = { kind: "module", name: module.name } as const;
  report({ code: "duplicate-name", ...module.placeOf(), data, related: other.placeOf() }, [other]);
};

export const checkPriorityRules: Check<Module> = (module, { project, gone, report }) => {
  const below = (element: XmlElement): XmlElement[] =>
    element.name === "mapping-node" ? [element] : element.children.flatMap(below);
  for (const element of select(module.element, "mapping-priorities").flatMap(below)) {
    const { modelUID = "", nodeID = "" } = element.attributes;
    const reference = parseModelReference(modelUID);
    if (typeof reference === "string" || nodeID === "*") continue;
    const copies = gone.has(reference.id) ? [] : project.findModels(reference.id, module);
    const lacksIt = (model: Model): boolean =>
      model.isComplete() && !readingsOfId(nodeID).some((id) => model.find(id)) && !project.doubts.mayHide(model);
    if (!gone.has(reference.id) && !(copies.length > 0 && copies.every(lacksIt))) continue;
    report(
      { code: "unresolved-priority-rule", ...module.placeOf(element, "nodeID"), data: { model: reference.name } },
      [...copies],
    );
  }
};

/** Whether MPS would find the model, and under the name that its file promises. */
export const checkPlace: Check<Model> = (model, { project, report }) => {
  const { module, identity, target } = model;
  if (!module) {
    // A model root behind a variable that is not set may be anywhere.
    const mayHold = ({ file, modelRoots }: Module): boolean =>
      isWithin(folderOf(file), target.path) && modelRoots.some(({ path }) => !path);
    if (project.hasModules && !project.checkout.modules.some(mayHold)) {
      report({ code: "model-outside-module", ...identity ? placeOfName(model) : { file: target.path } });
    }
    return;
  }
  const stereotypeOf = (name: string): string => /@[^@]*$/.exec(name)?.[0] ?? "";
  const fileName = baseName(target.path).replace(/\.mp[sb]$/, "");
  // Older versions of MPS left the stereotype out of the file's name.
  if (!identity || target.kind === "root-file" || [stereotypeOf(identity.name), ""].includes(stereotypeOf(fileName))) {
    return;
  }
  report({
    code: "model-name-mismatch",
    ...placeOfName(model),
    data: { name: identity.name, stereotype: stereotypeOf(fileName) },
  });
};

/** MPS finds a language's concepts by the name of their model. */
export const checkStructureName: Check<Model> = (model, { project, report }) => {
  const { module, identity } = model;
  if (module?.kind !== "language" || module.fault || !identity?.name.endsWith(".structure")) return;
  const expected = `${module.name}.structure`;
  if (project.modelsNamed(module, expected).length > 0 || !model.roots.some(isConceptDeclaration)) return;
  report({ code: "misnamed-structure-model", ...placeOfName(model), data: { name: identity.name, expected } }, [
    module,
  ]);
};
