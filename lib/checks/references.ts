// References between models, and the IDs that they go by.
import type { Place } from "../findings/fault.ts";
import type { Model } from "../project/model.ts";
import type { Check } from "./check.ts";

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
      const isBuiltIn = (): boolean =>
        !!project.concepts.builtInKindOf(entry.modelId, () => document.targetIdOf(reference));
      const outcome = copies.length > 0 ? model.resolve(document, reference) : isBuiltIn() ? "built-in" : "unknown";
      if (outcome === "unknown") coverage.unknownReferences++;
      else coverage.checkedReferences++;
      if (outcome !== "missing") continue;
      const data = { model: copies[0].identity! };
      report({ code: "unresolved-external-reference", ...document.referencePlace(reference, "to"), data }, [...copies]);
    }
  }
};

export function placeOfName({ head }: Model): Place {
  return { file: head!.path, at: head!.index.modelTag, attribute: "ref" };
}

/** Each later copy reports the first. The first reports only if the second is not checked. */
export const checkModelId: Check<Model> = (model, { project, isTarget, report }) => {
  const { identity, module } = model;
  if (!identity || !isTarget(model)) return;
  const copies = project.findModels(identity.id, module);
  const other = copies[0] === model ? copies[1] : copies[0];
  if (!other || !copies.includes(model) || (copies[0] === model && isTarget(other))) return;
  report({ code: "duplicate-model-id", ...placeOfName(model), data: { id: identity.id }, related: placeOfName(other) });
};
