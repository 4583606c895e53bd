// The concepts, features and models that nodes use. Where a side renamed one, the merged file has the new name.
import type { ModelReference } from "../mps/references.ts";
import type { ConceptEntry, FeatureEntry, LanguageEntry } from "../tree/entries.ts";
import { type TreeNode, visitNodes } from "../tree/tree.ts";
import { changedSide, mapVersions, type Versions } from "./sides.ts";

export interface Spellings {
  languages: Map<string, LanguageEntry>;
  concepts: Map<string, ConceptEntry>;
  features: Map<string, FeatureEntry>;
  models: Map<string, ModelReference>;
}

export function spellingsOf(roots: readonly TreeNode[]): Spellings {
  const [concepts, features, models] = [new Set<ConceptEntry>(), new Set<FeatureEntry>(), new Set<ModelReference>()];
  visitNodes(roots, (node) => {
    concepts.add(node.concept);
    if (node.role) features.add(node.role);
    for (const { role } of node.properties) features.add(role);
    for (const { role, model } of node.references) {
      features.add(role);
      if (model) models.add(model);
    }
  });
  for (const { owner } of features) concepts.add(owner);
  return {
    languages: new Map([...concepts].map(({ language }) => [language.id, language])),
    concepts: new Map([...concepts].map((concept) => [concept.key, concept])),
    features: new Map([...features].map((feature) => [feature.kind + feature.key, feature])),
    models: new Map([...models].map((model) => [model.id, model])),
  };
}

/** Gives the nodes the newest spelling of all that they use. */
export function respell(roots: readonly TreeNode[], spellings: Versions<Spellings>): void {
  let differs = false;
  const settle = <Entry>(of: (spellings: Spellings) => Map<string, Entry>, spell: (entry: Entry) => string) => {
    const maps = mapVersions(spellings, of), settled = new Map([...maps.theirs, ...maps.ours]);
    for (const [key, ours] of maps.ours) {
      const [base, theirs] = [maps.base.get(key), maps.theirs.get(key)];
      if (!theirs || spell(ours) === spell(theirs)) continue;
      differs = true;
      const side = changedSide({ base: base && spell(base), ours: spell(ours), theirs: spell(theirs) });
      if (side === "theirs") settled.set(key, theirs);
    }
    return settled;
  };
  const languages = settle((each) => each.languages, ({ name }) => name);
  const concepts = settle((each) => each.concepts, ({ name, flags, stub }) => `${name} ${flags} ${stub}`);
  const features = settle((each) => each.features, ({ name, unordered }) => `${name} ${unordered}`);
  const models = settle((each) => each.models, ({ text }) => text);
  if (!differs) return;
  for (const [key, entry] of concepts) concepts.set(key, { ...entry, language: languages.get(entry.language.id)! });
  for (const [key, entry] of features) features.set(key, { ...entry, owner: concepts.get(entry.owner.key)! });
  replaceEntries(roots, { concepts, features, models });
}

/** What the maps lack stays as it is. */
export function replaceEntries(
  roots: readonly TreeNode[],
  { concepts, features, models }: Omit<Spellings, "languages">,
): void {
  const feature = (role: FeatureEntry): FeatureEntry => features.get(role.kind + role.key) ?? role;
  visitNodes(roots, (node) => {
    node.concept = concepts.get(node.concept.key) ?? node.concept;
    node.role &&= feature(node.role);
    for (const property of node.properties) property.role = feature(property.role);
    for (const reference of node.references) {
      reference.role = feature(reference.role);
      reference.model &&= models.get(reference.model.id) ?? reference.model;
    }
  });
}
