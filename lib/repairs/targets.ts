// References and imports that are spelt wrongly, but leave no doubt about what they mean.
import { encodeId, readAsDecimal } from "../mps/id_spelling.ts";
import { parseModelReference } from "../mps/references.ts";
import { plainHint } from "../project/hints.ts";
import type { Model } from "../project/model.ts";
import { listOf, quote } from "../text.ts";
import { declaredIn, ofModel } from "./meanings.ts";
import type { Case, Plan } from "./repair.ts";

export function planNodeId({ fault, model, document, value }: Case): Plan {
  const [, prefix = "", text] = (fault.attribute === "to" ? /^([^:]*:)(.*)/s : /^()(.*)/s).exec(value)!;
  const number = readAsDecimal(text);
  if (number === undefined) return "it is no decimal ID";
  const id = encodeId(number);
  const isTaken = fault.attribute === "id" && model.find(id) && document.element(fault.at!) === "node";
  return isTaken
    ? `another node has the ID ${quote(id)}`
    : { action: `write ${quote(id)}`, respell: { value: prefix + id } };
}

export function planLocalTarget({ project, model, document, fault, value: id }: Case): Plan {
  const imported = new Set(model.load().flatMap(({ index }) => index.imports));
  const holderOf = (modelId: string): Model | [] =>
    project.findModels(modelId, model.module).find((copy) => copy.find(id)) ?? [];
  const holders = [...imported].flatMap(holderOf);
  if (holders.length === 0) return "no imported model at hand has that node either, and a reference is never removed";
  if (holders.length > 1) return `it may lie in ${listOf(holders.map(({ name }) => quote(name, 160)), "or")}`;
  // Copies of a model share IDs, so the target may have been deleted here, and have become something else there.
  const [hint, name] = [document.attribute(fault.at!, "resolve"), plainHint(holders[0].find(id)!)];
  if (hint && name && !hint.includes(name)) {
    return `${quote(holders[0].name, 160)} has a node with that ID, but its name is ${quote(name)}`;
  }
  const meaning = ofModel(holders[0].identity!);
  const known = declaredIn(document).find(({ key }) => key === meaning.key)?.index;
  const index = known ?? meaning.key.replaceAll(":", "/");
  return {
    action: `point it into ${quote(meaning.name, 160)}`,
    respell: { attribute: "to", value: `${index}:${id}` },
    ...known === undefined && { declare: { index, meaning } },
  };
}

/** The diff view calls its copy of `r:ID(name)` `f:diff_old#r:ID(name@old)`. */
export function planDiffImport({ project, model, value }: Case): Plan {
  const reference = parseModelReference(value.replace(/^[^#]*#/, "").replace(/@\w+\)\s*$/, ")"));
  if (typeof reference === "string" || !value.includes("#")) return "it does not name the real model";
  // The stereotype of the copy replaces that of the model.
  const real = project.findModels(reference.id, model.module)[0]?.identity ??
    project.models.flatMap((other) => other.load("head")).flatMap(({ imports }) => imports)
      .find(({ modelId }) => modelId === reference.id)?.reference ??
    reference;
  return { action: `import ${quote(real.name, 160)}`, respell: { value: real.text }, resave: true };
}

/**
 * A model that was made anew under its old name has other nodes, so there the right ID would only move the fault.
 * Likewise for a language, and its concepts.
 */
export function planMistypedId({ project, model, document, fault, value }: Case<"mistyped-id">): Plan {
  const { id, knownId } = fault.data;
  const [meant] = project.findModels(knownId, model.module);
  for (const file of meant ? model.load() : []) {
    for (let reference = 0; reference < file.referenceCount; reference++) {
      if (file.referenceImport(reference)?.modelId !== id || meant.find(file.targetIdOf(reference))) continue;
      return `${quote(meant.name, 160)} lacks the node ${quote(file.targetIdOf(reference))} that is referred to`;
    }
  }
  const language = project.concepts.language(knownId, model.module);
  const stranger = language && model.load().flatMap(({ conceptEntries }) => conceptEntries)
    .find((entry) => entry.language === id && !language.byId.has(entry.id));
  if (stranger) {
    return `${quote(language.module.name, 160)} lacks the concept ${quote(stranger.name, 160)} that is used`;
  }
  const respell = { value: value.replace(new RegExp(id, "i"), knownId) };
  return { action: `write ${knownId}`, respell, ...document.element(fault.at!) !== "devkit" && { resave: true } };
}
