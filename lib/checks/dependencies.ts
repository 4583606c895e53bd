// What a model imports and uses, against what its module can see.
import type { Claim, Place } from "../findings/fault.ts";
import { BUNDLED, CORE_LANGUAGE, CORE_MODEL, STRUCTURE_LANGUAGE, STRUCTURE_MODEL } from "../mps/known_ids.ts";
import type { ModuleReference } from "../mps/references.ts";
import type { Model } from "../project/model.ts";
import type { Module } from "../project/module.ts";
import { select } from "../project/xml_settings.ts";
import type { Document } from "../read/document.ts";
import type { Import, ModuleUse } from "../read/entries.ts";
import type { Cause, Check, Context } from "./check.ts";

const TYPO_DIGITS = 8;
const BUILT_IN_IDS = new Map([
  ["jetbrains.mps.lang.core", CORE_LANGUAGE],
  ["jetbrains.mps.lang.structure", STRUCTURE_LANGUAGE],
  ["jetbrains.mps.lang.core.structure", CORE_MODEL],
  ["jetbrains.mps.lang.structure.structure", STRUCTURE_MODEL],
]);

/** A project may hold a namesake of a part of MPS itself, so there only an ID that is nearly the same counts. */
function isMistyped({ id, name }: ModuleReference, knownId: string): boolean {
  const differences = [...knownId].filter((digit, at) => digit !== id[at]).length;
  return differences > 0 && (differences <= TYPO_DIGITS || BUILT_IN_IDS.has(name) || !name.startsWith(BUNDLED));
}

function placeOf(document: Document, { at }: Import | ModuleUse, attribute: string): Place {
  return { file: document.path, at, attribute };
}

/** Each fault is reported once a model, in its header or else in the first root file that has it. */
export function* importsOf(model: Model): Generator<[Import, Place]> {
  const judged = new Set<string>([""]);
  const isHeader = ({ index }: Document): number => Number(index.role === "header");
  for (const document of model.load().toSorted((a, b) => isHeader(b) - isHeader(a))) {
    for (const entry of document.imports) {
      if (judged.has(entry.modelId) || !matters(model, document, entry)) continue;
      judged.add(entry.modelId);
      yield [entry, placeOf(document, entry, "ref")];
    }
  }
}

export const checkImports: Check<Model> = (model, context) => {
  for (const [entry, place] of importsOf(model)) checkImport(model, entry, place, context);
};

/** MPS drops an implicit import that no reference uses. Those of a header repeat those of its root files. */
function matters(model: Model, document: Document, entry: Import): boolean {
  return document.usesOf(entry) > 0 ||
    (document.index.role !== "root" && !entry.isImplicit && model.target.kind !== "root-file");
}

function checkImport(model: Model, entry: Import, place: Place, { project, gone, report }: Context): void {
  const { modelId: id } = entry, { module } = model;
  if (id === model.identity?.id) return entry.isImplicit ? undefined : report({ code: "self-import", ...place });
  if (gone.has(id)) {
    return report({
      code: "missing-model",
      ...place,
      data: { id, name: gone.get(id)!.name, newId: gone.get(id)!.newId },
    });
  }
  const copies = project.findModels(id, module);
  if (copies.length === 0) {
    const name = id.startsWith("r:") ? entry.reference!.name : "";
    // MPS gives every new generator's model the same name.
    const twins = name && name !== "main@generator" ? project.activeModelsNamed(name) : [];
    const knownId = twins.length === 1 ? twins[0].identity!.id : BUILT_IN_IDS.get(name);
    if (knownId?.startsWith("r:") && isMistyped({ id, name }, knownId)) {
      report({ code: "mistyped-id", ...place, data: { id, name, knownId } }, twins);
    }
  } else if (module && copies.every((copy) => project.visibility.seesModel(module, copy) === false)) {
    const { id, name } = copies[0].module!;
    const data = { module: { id: module.id, name: module.name }, needed: { id, name }, model: copies[0].name };
    report({ code: "missing-dependency", ...place, data }, [
      module,
      ...module.dependencies.flatMap(({ id }) => project.findModules(id, module)),
      ...copies,
    ]);
  }
}

/** Whether a module that is named is there, or may be. */
export function checkModuleReference(
  { id, name }: ModuleReference,
  place: Place,
  from: Module | undefined,
  { project, gone, report }: Context,
): boolean {
  const reject = (claim: Claim, causes: readonly Cause[] = []): false => {
    report({ ...claim, ...place }, causes);
    return false;
  };
  if (gone.has(id)) return reject({ code: "missing-module", data: { id, name, newId: gone.get(id)!.newId } });
  const copies = project.findModules(id, from);
  if (copies.length === 0) {
    const twins = project.activeModulesNamed(name);
    const knownId = twins.length === 1 ? twins[0].id : BUILT_IN_IDS.get(name);
    if (knownId && !knownId.startsWith("r:") && isMistyped({ id, name }, knownId)) {
      return reject({ code: "mistyped-id", data: { id, name, knownId } }, twins);
    }
  } else if (from && project.listsOf(from).length > 0 && copies.every((copy) => project.isForgotten(copy))) {
    return reject({ code: "module-not-listed", data: { name, descriptor: copies[0].file } }, [
      ...copies,
      ...project.listsOf(from),
    ]);
  }
  return true;
}

export const checkLanguages: Check<Model> = (model, context) => {
  const { project, report } = context;
  const judged = new Set<string>();
  let planner: ModuleUse | undefined;
  for (const document of model.load()) {
    const present = document.languagesOfNodes();
    for (const use of document.moduleUses) {
      const isRegistry = use.kind === "language";
      // MPS discards what a root file says that it uses.
      if (judged.has(use.kind + use.id) || (isRegistry ? !present.has(use.id) : document.index.role === "root")) {
        continue;
      }
      judged.add(use.kind + use.id);
      const place = placeOf(document, use, use.kind === "devkit" || use.kind === "generationPart" ? "ref" : "id");
      if (isRegistry && judged.has(`use${use.id}`)) continue;
      if (!checkModuleReference(use, place, model.module, context)) continue;
      const [module, ...copies] = project.findModules(use.id, model.module);
      if (use.kind === "use") {
        const isSure = copies.length === 0 && !project.doubts.mayDiffer(module);
        checkVersion(model, use, isSure ? module : undefined, placeOf(document, use, "version"), context);
      }
      if (isRegistry && model.target.kind !== "root-file" && project.visibility.usesLanguage(model, use) === false) {
        const causes = model.header!.moduleUses.flatMap(({ id }) => project.findModules(id, model.module));
        const version = model.module?.languageVersionOf(use.id)?.version ?? module?.languageVersion ?? -1;
        report({ code: "language-not-used", ...place, data: { id: use.id, name: use.name, version } }, causes);
      }
      if (use.kind !== "devkit" || !module || project.doubts.mayDiffer(module)) continue;
      if (select(module.element, "generation-plan").length === 0) continue;
      if (planner) {
        report({ code: "conflicting-generation-plans", ...place, data: { name: use.name, other: planner.name } }, [
          module,
        ]);
      }
      planner ??= use;
    }
  }
};

function checkVersion(
  { module }: Model,
  use: ModuleUse,
  language: Module | undefined,
  place: Place,
  { report }: Context,
): void {
  const { id, name, version = -1 } = use;
  const recorded = module?.languageVersionOf(id);
  if (version < 0) return;
  if (recorded && recorded.version !== version) {
    const related = module!.placeOf(recorded.element, "version");
    report({
      code: "language-version-mismatch",
      ...place,
      data: { id, name, version, expected: recorded.version },
      related,
    }, [module]);
  } else if (language?.languageVersion !== undefined && language.languageVersion !== version) {
    const data = { id, name, version, expected: language.languageVersion };
    report({ code: "unmigrated-model", ...place, data }, [language]);
  } else if (!recorded && module?.languageVersionOf(CORE_LANGUAGE)) {
    // A list without the core language is not one that MPS wrote, and does not claim to be complete.
    report({ code: "language-not-recorded", ...place, data: { id, name, version, descriptor: module.file } }, [module]);
  }
}
