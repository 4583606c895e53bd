// Every check, by its subject.
import type { Model } from "../project/model.ts";
import type { Module } from "../project/module.ts";
import type { ModuleList } from "../project/module_list.ts";
import { checkAbsentModels } from "./absent_models.ts";
import { checkAspects } from "./aspects.ts";
import type { Check } from "./check.ts";
import { checkImports, checkLanguages } from "./dependencies.ts";
import { checkFiles } from "./model.ts";
import {
  checkDescriptor,
  checkList,
  checkListing,
  checkPlace,
  checkPriorityRules,
  checkSettingsFiles,
  checkStructureName,
} from "./modules.ts";
import { checkMemberNames, checkNames } from "./names.ts";
import { checkNodes } from "./nodes.ts";
import { checkModelId, checkModelName, checkReferences } from "./references.ts";
import { checkStructure } from "./structure.ts";

/** The layers of `validate`, then what `check` adds. `quiet` is reported only where a change made it so. */
export type CheckGroup = "structural" | "project" | "semantic" | "dependencies" | "place" | "quiet";

export const MODEL_CHECKS: Record<CheckGroup, Check<Model>[]> = {
  structural: [
    (model, { report }) => checkFiles(model.target, model.load().map(({ index }) => index), report, model.table),
  ],
  project: [checkReferences, checkModelId],
  semantic: [checkNodes, checkStructure, checkAspects],
  dependencies: [checkImports, checkLanguages],
  place: [checkPlace, checkModelName, checkStructureName],
  quiet: [checkNames, checkMemberNames, checkAbsentModels],
};
export const MODULE_CHECKS: Check<Module>[] = [checkDescriptor, checkListing, checkPriorityRules];
export const LIST_CHECKS: Check<ModuleList>[] = [checkList, checkSettingsFiles];

export function isQuiet({ code }: { code: string }): boolean {
  return code.startsWith("stale-") || code === "missing-model";
}
