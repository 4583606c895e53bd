// References between models, and the IDs that they go by.
import type { Place } from "../findings/fault.ts";
import { CORE_MODEL, STRUCTURE } from "../mps/known_ids.ts";
import { coreDeclarations } from "../project/built_in.ts";
import type { Model } from "../project/model.ts";
import type { Document } from "../read/document.ts";
import type { Check, Context, Subject } from "./check.ts";
import { findMeantTarget } from "./meant_target.ts";

export const checkReferences: Check<Model> = (model, { project, coverage, concerns, report }) => {
  for (const document of model.load()) {
    /** By import: the models that it leads to, or null if they are of no concern. */
    const imported = new Array<readonly Model[] | null>(document.entryCount);
    for (const { number, modelId } of document.imports) {
      const copies = project.findModels(modelId, model.module);
      imported[number] = modelId && (concerns(model) || copies.some(concerns)) ? copies : null;
    }
    for (let reference = 0; reference < document.referenceCount; reference++) {
      const entry = document.referenceImport(reference);
      const copies = entry && imported[entry.number];
      if (!copies) continue;
      const outcome = copies.length > 0
        ? copies[0].holdsTargetOf(document, reference) || model.resolve(document, reference)
        : entry.modelId === CORE_MODEL
        ? resolveInCore(model, document, reference)
        : "unknown";
      if (outcome === "unknown") coverage.unknownReferences++;
      else coverage.checkedReferences++;
      if (outcome !== "missing") continue;
      const data = { model: copies[0]?.identity ?? entry.reference! };
      report({ code: "unresolved-external-reference", ...document.referencePlace(reference, "to"), data }, [...copies]);
    }
  }
};

/** Versions of MPS differ in what else the core language declares, so an ID is wrong only if a known node is meant. */
function resolveInCore(model: Model, document: Document, reference: number): "built-in" | "missing" | "unknown" {
  const id = document.targetIdOf(reference);
  if (coreDeclarations().has(id)) return "built-in";
  const [index, hint] = [document.referenceImport(reference)!.get("index"), document.hintOf(reference)];
  const meant = findMeantTarget(model, document, { index, id, hint });
  // Other declarations may well have a feature called "name".
  const isFeature = meant?.by === "name" &&
    [STRUCTURE.property, STRUCTURE.link].some((concept) => concept === coreDeclarations().get(meant.id)!.concept);
  return meant && !isFeature ? "missing" : "unknown";
}

export function placeOfName({ head }: Model): Place {
  return { file: head!.path, at: head!.index.modelTag, attribute: "ref" };
}

/** Each later copy reports the first. The first reports only if the second is not checked. */
export function rivalOf<Kind extends Subject>(
  subject: Kind,
  copies: readonly Kind[],
  isTarget: Context["isTarget"],
): Kind | undefined {
  if (copies[0] !== subject) return copies.includes(subject) ? copies[0] : undefined;
  return copies[1] && !isTarget(copies[1]) ? copies[1] : undefined;
}

export const checkModelId: Check<Model> = (model, { project, isTarget, report }) => {
  const { identity, module } = model;
  if (!identity || !isTarget(model)) return;
  const other = rivalOf(model, project.findModels(identity.id, module), isTarget);
  if (!other) return;
  report({ code: "duplicate-model-id", ...placeOfName(model), data: { id: identity.id }, related: placeOfName(other) });
};

export const checkModelName: Check<Model> = (model, { project, isTarget, report }) => {
  const { identity, module } = model;
  if (!identity || !module || !isTarget(model)) return;
  const namesakes = project.activeModelsNamed(identity.name).filter((other) => other.module === module);
  const other = rivalOf(model, namesakes, isTarget);
  if (!other || other.identity!.id === identity.id) return;
  const data = { kind: "model", name: identity.name } as const;
  report({ code: "duplicate-name", ...placeOfName(model), data, related: placeOfName(other) });
};
