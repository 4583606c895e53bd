// Module descriptors, the list of a project's modules, and where models lie.
import { statIfPresent } from "../files/file_system.ts";
import { readingsOfId } from "../mps/id_spelling.ts";
import { parseModelReference } from "../mps/references.ts";
import { baseName, folderOf, isWithin } from "../paths.ts";
import type { Model } from "../project/model.ts";
import { isDescriptor, type Module, referenceTextOf } from "../project/module.ts";
import type { ModuleList } from "../project/module_list.ts";
import { type PathSetting, select } from "../project/xml_settings.ts";
import type { XmlElement } from "../xml/element.ts";
import type { Check } from "./check.ts";
import { checkModuleReference } from "./dependencies.ts";
import { placeOfName } from "./references.ts";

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
      !module.language && baseName(module.file) === baseName(path)
    );
    report({
      code: "listed-module-missing",
      ...placeOf(entry),
      data: { path, found: moved.length === 1 ? moved[0].file : undefined },
    });
  }
};

export const checkDescriptor: Check<Module> = (module, context) => {
  const { project, report, isTarget } = context;
  if (module.fault) return report(module.fault);
  if (module.id === "") report({ code: "invalid-module-id", ...module.placeOf(module.element, "uuid") });
  const copies = project.findModules(module.id, module);
  const other = copies[0] === module ? copies[1] : copies[0];
  if (other && copies.includes(module) && !(copies[0] === module && isTarget(other))) {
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
    report({ code: "invalid-module-reference", ...module.placeOf(element), data: { text: referenceTextOf(element) } });
  }
  for (const dependency of module.dependencies) {
    checkModuleReference(dependency, module.placeOf(dependency.element), module, context);
  }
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
