// Nodes use a declaration by its ID, and keep its name and language beside that. These follow a rename or a move.
import { STRUCTURE } from "../../mps/known_ids.ts";
import type { Concept, Feature } from "../../project/concept.ts";
import { readMember } from "../../project/declarations.ts";
import type { Model, Node } from "../../project/model.ts";
import type { Project } from "../../project/project.ts";
import type { Document } from "../../read/document.ts";
import type { Entry } from "../../read/entries.ts";
import { type ConceptEntry, conceptEntry, type FeatureEntry, featureEntry } from "../../tree/entries.ts";
import { type TreeNode, visitNodes } from "../../tree/tree.ts";
import { projectAfter } from "../draft/draft.ts";
import { importsModel, type Needs } from "../draft/needs.ts";
import { Registries } from "../draft/registries.ts";
import type { Forest } from "./forest.ts";

/** By the key under which registries have them so far. */
interface Redeclared {
  concepts: Map<string, Concept>;
  features: Map<string, Feature>;
  /** By the key of a property, the new names of members by their IDs. */
  members: Map<string, Map<string, string>>;
}

export async function followDeclarations(forest: Forest, needs: Needs): Promise<void> {
  const { draft } = forest;
  const changed = new Set(
    [...forest.renamed.keys(), ...forest.moved].filter((node) => forest.modelOf(node)?.isStructure),
  );
  if (changed.size === 0) return;
  const after = projectAfter(draft.project, draft.changes(draft.openModels.filter(({ isStructure }) => isStructure)));
  const redeclared = findRedeclared(forest, changed, after), { concepts, features, members } = redeclared;
  const languages = new Set(
    [...concepts.keys(), ...features.keys(), ...members.keys()].map((key) => key.split("/")[0]),
  );
  if (languages.size === 0) return;
  const isRedeclared = (entry: Entry): boolean => (entry.kind === "concept" ? concepts : features).has(keyOf(entry));
  const hasOldValue = (document: Document): boolean => {
    for (let at = 0; members.size > 0 && at < document.propertyCount; at++) {
      const role = document.propertyRole(at), names = role && members.get(keyOf(role));
      if (names?.has(document.propertyValue(at)?.split("/")[0] ?? "")) return true;
    }
    return false;
  };
  await forest.openWhere(
    (model) =>
      model.load("head").some((head) =>
        head.index.languages.some((id) => languages.has(id)) &&
        head.entries.some((entry) => isRedeclared(entry) || members.has(keyOf(entry)))
      ),
    (document) => document.entries.some(isRedeclared) || hasOldValue(document),
  );
  const registries = new Registries(draft.project);
  for (const model of draft.openModels) rewrite(draft.tree(model).roots, model, redeclared, registries, needs);
}

function findRedeclared(forest: Forest, changed: Set<TreeNode>, after: Project): Redeclared {
  const { draft: { project, openModels } } = forest;
  const found: Redeclared = { concepts: new Map(), features: new Map(), members: new Map() };
  const declarationOf = (node: TreeNode | undefined): Node | undefined =>
    node && changed.has(node) ? after.modelAt(forest.modelOf(node)!.target).find(node.id) : undefined;
  const conceptOf = (declaration: Node | undefined): Concept | undefined =>
    declaration && after.concepts.declaredBy(declaration);
  const featureOf = (declaration: Node | undefined): Feature | undefined =>
    conceptOf(declaration?.parent)?.features.find((feature) => feature.declaration === declaration);
  const members = new Map<Node, Map<string, string>>();
  for (const declaration of [...changed].flatMap((node) => declarationOf(node) ?? [])) {
    const concept = conceptOf(declaration), feature = featureOf(declaration);
    if (concept) found.concepts.set(keyOf(concept), concept);
    if (feature) found.features.set(keyOf(feature), feature);
    if (declaration.conceptEntry?.id !== STRUCTURE.member || !declaration.parent) continue;
    const { id, name } = readMember(declaration);
    members.set(declaration.parent, (members.get(declaration.parent) ?? new Map()).set(id, name));
  }
  // What was moved had another key.
  for (const model of openModels.filter(({ isStructure }) => isStructure)) {
    const latest = ({ declaration }: Concept | Feature): Node | undefined =>
      declarationOf(forest.nodesOf(model).get(declaration!.fileId));
    for (const old of project.concepts.languageOf(model.module!)?.concepts ?? []) {
      const concept = conceptOf(latest(old));
      if (concept?.id === old.id) found.concepts.set(keyOf(old), concept);
      for (const each of old.features) {
        const feature = featureOf(latest(each));
        if (feature?.id === each.id) found.features.set(keyOf(each), feature);
      }
    }
  }
  for (const [enumeration, names] of members) {
    const home = enumeration.model;
    const users = after.models.filter((model) =>
      model.isStructure && (model === home || importsModel(model, home.identity!.id))
    );
    for (const { features } of users.flatMap(({ module }) => after.concepts.languageOf(module!)?.concepts ?? [])) {
      for (const feature of features) {
        const type = feature.kind === "property" ? feature.type() : undefined;
        if (type?.kind === "enumeration" && type.declaration === enumeration) found.members.set(keyOf(feature), names);
      }
    }
  }
  return found;
}

function rewrite(
  roots: TreeNode[],
  model: Model,
  { concepts, features, members }: Redeclared,
  registries: Registries,
  needs: Needs,
): void {
  const entries = new Map<ConceptEntry | FeatureEntry, ConceptEntry | FeatureEntry>();
  const once = <Entry extends ConceptEntry | FeatureEntry>(renew: (entry: Entry) => Entry) => (entry: Entry): Entry =>
    (entries.get(entry) ?? entries.set(entry, renew(entry)).get(entry)) as Entry;
  const renewConcept = once((entry: ConceptEntry) => {
    const now = concepts.get(entry.key);
    return now
      ? conceptEntry({ id: now.language, name: now.languageName }, now.id, now.name, entry.flags, entry.stub)
      : entry;
  });
  const renewFeature = once((entry: FeatureEntry) => {
    const now = features.get(entry.key), owner = renewConcept(entry.owner);
    if (!now && owner === entry.owner) return entry;
    const holder = now && keyOf(now.owner) !== owner.key ? registries.conceptEntry(now.owner, model)! : owner;
    return featureEntry(entry.kind, holder, entry.id, now?.name ?? entry.name, entry.unordered);
  });
  visitNodes(roots, (node) => {
    const { language } = node.concept;
    node.concept = renewConcept(node.concept);
    if (node.concept.language.id !== language.id) needs.language(model, node.concept.language);
    node.role &&= renewFeature(node.role);
    for (const reference of node.references) reference.role = renewFeature(reference.role);
    for (const property of node.properties) {
      property.role = renewFeature(property.role);
      const names = members.get(property.role.key), id = names && property.value?.split("/")[0];
      if (id && names.has(id)) property.value = `${id}/${names.get(id)}`;
    }
  });
}

function keyOf(item: Concept | Feature | Entry): string {
  return "kind" in item && item.kind !== "concept"
    ? `${keyOf(item.owner)}/${item.id}`
    : `${(item as Concept | Entry).language}/${item.id}`;
}
