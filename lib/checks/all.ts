// Every check, by its subject and layer.
import type { Layer } from "../findings/code.ts";
import type { Model } from "../project/model.ts";
import type { Check } from "./check.ts";
import { checkFiles } from "./model.ts";
import { checkNodes } from "./nodes.ts";
import { checkModelId, checkReferences } from "./references.ts";

export type CheckLayer = Exclude<Layer, "script">;

export const MODEL_CHECKS: Record<CheckLayer, Check<Model>[]> = {
  structural: [(model, { report }) => checkFiles(model.target, model.load().map(({ index }) => index), report)],
  project: [checkReferences, checkModelId],
  semantic: [checkNodes],
};
