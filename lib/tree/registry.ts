// Derives what a file must declare from its nodes: the registry, in MPS's order and with MPS's indices.
import type { ModelReference } from "../mps/references.ts";
import type { ConceptEntry, FeatureEntry, LanguageEntry } from "./entries.ts";
import { hashOfLong, hashOfUuid, registryIndex } from "./indices.ts";
import { type Markup, markup } from "./output.ts";
import { type TreeNode, visitNodes } from "./tree.ts";

/** An entry's line in the registry. Of several entries with one ID, the first in use gives names and flags. */
export interface Row<Entry, Below = never> {
  entry: Entry;
  hash: number;
  index: Markup;
  below: Below[];
}
export type ConceptRow = Row<ConceptEntry, Row<FeatureEntry>>;

export interface Registry {
  languages: Row<LanguageEntry, ConceptRow>[];
  rows: Map<ConceptEntry | FeatureEntry, { index: Markup }>;
  /** The models that references target, by ID, in the order of their first use. */
  targets: Map<string, ModelReference>;
}

const UNASSIGNED = markup("");
const KIND_ORDER = { property: 0, reference: 1, child: 2 };

export function deriveRegistry(roots: readonly TreeNode[]): Registry {
  const languages: Registry["languages"] = [];
  const rows = new Map<ConceptEntry | FeatureEntry, ConceptRow | Row<FeatureEntry>>();
  const models = new Set<ModelReference>();
  const concepts = new Map<string, Map<string, ConceptRow>>();
  const conceptsOf = (language: LanguageEntry): Map<string, ConceptRow> => {
    return concepts.get(language.id) ?? concepts.set(language.id, new Map()).get(language.id)!;
  };
  const addConcept = (entry: ConceptEntry): ConceptRow => {
    const siblings = conceptsOf(entry.language);
    if (siblings.size === 0) languages.push(newRow(entry.language, hashOfUuid(entry.language.id)));
    const row = siblings.get(entry.id) ?? newRow(entry, hashOfLong(entry.id));
    siblings.set(entry.id, row);
    rows.set(entry, row);
    return row;
  };
  const useFeature = (entry: FeatureEntry): void => {
    if (rows.has(entry)) return;
    const { below } = rows.get(entry.owner) as ConceptRow | undefined ?? addConcept(entry.owner);
    let row = below.find(({ entry: { id, kind } }) => id === entry.id && kind === entry.kind);
    if (!row) below.push(row = newRow(entry, hashOfLong(entry.id)));
    rows.set(entry, row);
  };
  visitNodes(roots, (node, parent) => {
    if (!rows.has(node.concept)) addConcept(node.concept);
    if (parent && node.role) useFeature(node.role);
    for (const { role } of node.properties) useFeature(role);
    for (const { role, model } of node.references) {
      useFeature(role);
      if (model) models.add(model);
    }
  });
  for (const language of languages) language.below = [...conceptsOf(language.entry).values()];
  assignIndices(languages);
  const targets = new Map<string, ModelReference>();
  for (const model of models) if (!targets.has(model.id)) targets.set(model.id, model);
  return { languages, rows, targets };
}

function newRow<Entry, Below>(entry: Entry, hash: number): Row<Entry, Below> {
  return { entry, hash, index: UNASSIGNED, below: [] };
}

function byHash(a: { hash: number }, b: { hash: number }): number {
  return (a.hash & 0x7fffffff) - (b.hash & 0x7fffffff);
}

function byKindAndHash(a: Row<FeatureEntry>, b: Row<FeatureEntry>): number {
  return KIND_ORDER[a.entry.kind] - KIND_ORDER[b.entry.kind] || byHash(a, b);
}

function assignIndices(languages: Registry["languages"]): void {
  const taken = { concept: new Set<number>(), property: new Set(), reference: new Set(), child: new Set() };
  const claim = (kind: keyof typeof taken, hash: number): Markup => {
    while (taken[kind].has(hash)) hash = (hash + 1) | 0;
    taken[kind].add(hash);
    return markup(registryIndex(hash));
  };
  for (const language of languages.sort(byHash)) {
    for (const concept of language.below.sort(byHash)) {
      concept.index = claim("concept", concept.hash);
      for (const feature of concept.below.sort(byKindAndHash)) feature.index = claim(feature.entry.kind, feature.hash);
    }
  }
}
