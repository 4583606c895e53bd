// All that a project's registries, imports and declarations offer as the meaning of an index.
import type { IndexKind } from "../findings/code.ts";
import type { ModelReference } from "../mps/references.ts";
import type { Concept, Feature } from "../project/concept.ts";
import type { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import type { Document } from "../read/document.ts";
import type { Entry } from "../read/entries.ts";
import { shortName } from "../text.ts";
import { hashOfLong, importIndex, registryIndex } from "../tree/indices.ts";
import type { Meaning } from "./repair.ts";

/** So far beyond its hash, an index is taken for one that MPS has moved aside after clashes. */
const CLASHES = 8;

export type Candidate = Meaning & {
  kind: IndexKind;
  /** The index that MPS gives it after so many clashes. */
  indexAfter(clashes: number): string;
  /** The index that it has in the file where it was found. */
  index?: string;
};

function hashed(id: string): Candidate["indexAfter"] {
  return (clashes) => registryIndex((hashOfLong(id) + clashes) | 0);
}

export function ofModel(model: ModelReference, index?: string): Candidate {
  const indexAfter = (clashes: number): string => importIndex(model, clashes);
  return { kind: "import", key: model.id, name: model.name, model, indexAfter, index };
}

export function ofEntry(entry: Entry, document: Document): Candidate {
  const { kind, language, owner, id, name } = entry;
  const key = `${language}/${owner.id}${kind === "concept" ? "" : `/${id}`}`;
  return { kind, key, name, entry, document, indexAfter: hashed(id), index: entry.get("index") };
}

export function ofFeature(feature: Feature): Candidate {
  const { kind, owner, id, name } = feature;
  return { kind, key: `${owner.language}/${owner.id}/${id}`, name, feature, indexAfter: hashed(id) };
}

function ofConcept(concept: Concept): Candidate {
  const { language, id, name } = concept;
  return { kind: "concept", key: `${language}/${id}`, name, concept, indexAfter: hashed(id) };
}

export function declaredIn(document: Document): Candidate[] {
  return [
    ...document.entries.map((entry) => ofEntry(entry, document)),
    ...document.imports.flatMap((entry) => entry.reference ? ofModel(entry.reference, entry.get("index")) : []),
  ];
}

/** The indices that MPS may give a candidate, in the order in which it tries them. */
export function indicesOf({ indexAfter }: Candidate): string[] {
  return Array.from({ length: CLASHES }, (_, clashes) => indexAfter(clashes));
}

export function isCalled({ kind, name }: Candidate, text: string): boolean {
  return name === text || (kind === "concept" && [shortName(name), name.replace(".structure.", ".")].includes(text));
}

const ofProjects = new WeakMap<Project, Candidate[]>();
const ofLibraries = new WeakMap<Project, Candidate[]>();

/** Declarations come first, since their names are current. */
export function inCheckout(project: Project): Candidate[] {
  if (ofProjects.has(project)) return ofProjects.get(project)!;
  const { modules, models } = project.checkout;
  const all = [
    ...declaredBy(project, modules.filter((module) => project.isActive(module))),
    ...project.concepts.builtIn.flatMap(withFeatures),
    ...models.flatMap(({ identity }) => identity ? ofModel(identity) : []),
    ...models.flatMap((model) => model.load("head").flatMap(declaredIn)),
  ];
  const distinct = [...Map.groupBy(all, ({ key, index }) => `${key} ${index}`).values()].map(([first]) => first);
  ofProjects.set(project, distinct);
  return distinct;
}

/** This opens every jar. */
export function inLibraries(project: Project): Candidate[] {
  if (!ofLibraries.has(project)) ofLibraries.set(project, declaredBy(project, project.libraries.allModules()));
  return ofLibraries.get(project)!;
}

function declaredBy({ concepts }: Project, modules: readonly Module[]): Candidate[] {
  return modules.flatMap((module) => concepts.languageOf(module)?.concepts ?? []).flatMap(withFeatures);
}

function withFeatures(concept: Concept): Candidate[] {
  return [ofConcept(concept), ...concept.features.filter(({ isSpecialized }) => !isSpecialized).map(ofFeature)];
}
