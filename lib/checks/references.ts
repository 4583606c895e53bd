// References between models, and the IDs that they go by.
import type { Place } from "../findings/fault.ts";
import { CORE_MODEL, STRUCTURE } from "../mps/known_ids.ts";
import { coreDeclarations } from "../project/built_in.ts";
import type { Model } from "../project/model.ts";
import type { Document } from "../read/document.ts";
import { NodeTable } from "../read/node_table.ts";
import type { Check, Context, Subject } from "./check.ts";
import { findMeantTarget } from "./meant_target.ts";

const NO_NODES = new NodeTable([], (count) => new Int32Array(count));

export const checkReferences: Check<Model> = (model, { project, coverage, concerns, report }) => {
  for (const document of model.load()) {
    /** By import: where to look for the targets of its references, or null if not at all. */
    const tables = new Array<NodeTable | null>(document.entryCount).fill(null);
    for (const entry of document.imports) {
      const { number, modelId } = entry, count = document.usesOf(entry);
      if (count === 0 || modelId === "") continue;
      const copies = project.findModels(modelId, model.module);
      if (!concerns(model) && !copies.some(concerns)) continue;
      tables[number] = copies[0]?.table ?? (modelId === CORE_MODEL ? NO_NODES : null);
      coverage[tables[number] ? "checkedReferences" : "unknownReferences"] += count;
    }
    for (const reference of NodeTable.missesIn(document.index, tables)) {
      const entry = document.referenceImport(reference)!, copies = project.findModels(entry.modelId, model.module);
      const outcome = copies.length > 0
        ? model.resolve(document, reference)
        : resolveInCore(model, document, reference);
      if (outcome === "unknown") {
        coverage.checkedReferences--;
        coverage.unknownReferences++;
      }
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
