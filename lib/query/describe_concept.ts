// What `get concept` tells: a concept's declaration and, where that is not at hand, what the project's nodes show.
import { STRUCTURE } from "../mps/known_ids.ts";
import type { Concept, DataType, Feature } from "../project/concept.ts";
import type { Model } from "../project/model.ts";
import type { Project } from "../project/project.ts";
import type { Document } from "../read/document.ts";
import type { Entry, FeatureKind } from "../read/entries.ts";
import { count } from "../text.ts";

const EXAMPLES = 5;
const SPEC_DEPTH = 4;

/** A property, child or reference of a concept. */
export interface FeatureInfo {
  kind: FeatureKind;
  name: string;
  /** The concept that declares it. */
  owner: string;
  /** A property's `string`, `integer`, `boolean` or enumeration, or the concept that a link takes. */
  type?: string;
  members?: string[];
  defaultMember?: string;
  cardinality?: "0..1" | "1" | "0..n" | "1..n";
  /** Only where its declaration is not at hand: how many nodes have it, and their commonest values or concepts. */
  seen?: { nodes: number; examples: string[] };
}

/** A concept. What is absent cannot be told from the files at hand. */
export interface ConceptInfo {
  name: string;
  /** `observed` where all is from the project's registries and nodes. */
  source: "declared" | "built-in" | "observed";
  /** The node reference of its declaration. */
  declaration?: string;
  abstract?: boolean;
  rootable?: boolean;
  /** The nearest first. */
  ancestors: string[];
  /** Of an abstract one: those in the checkout that can have nodes. */
  subconcepts?: string[];
  features: FeatureInfo[];
  /** For a batch, with `…` for each value to fill in. */
  spec: object;
  notes: string[];
}

export async function describeConcept(project: Project, concept: Concept): Promise<ConceptInfo> {
  const { isKnown, isAbstract } = concept;
  const observation = concept.isFullyKnown ? undefined : await observe(project, concept);
  const features = [...featuresOf(concept).map(describeFeature), ...observation?.features ?? []];
  const absent = new Set(concept.lineage().filter(({ isKnown }) => !isKnown).map(({ languageName }) => languageName));
  return {
    name: concept.name,
    source: isKnown ? concept.state as ConceptInfo["source"] : "observed",
    declaration: concept.declaration?.reference,
    abstract: isKnown ? isAbstract : undefined,
    rootable: isKnown ? concept.isRootable : observation!.hasRoots || undefined,
    ancestors: concept.lineage().slice(1).map(({ name }) => name),
    subconcepts: isAbstract ? subconceptsOf(project, concept) : undefined,
    features,
    spec: specOf(concept, SPEC_DEPTH, observation?.features.filter(({ seen }) => seen!.nodes === observation.nodes)),
    notes: observation
      ? [
        `not at hand: ${[...absent].join(", ")}; features marked as seen come from ${
          count(observation.nodes, "node")
        } ` +
        "of the project, and there may be more; pass --mps-home or --library for all",
      ]
      : [],
  };
}

/** Without the links whose place another takes. */
function featuresOf({ allFeatures }: Concept): Feature[] {
  const hidden = new Set<unknown>(allFeatures.map((feature) => generalOf(feature)));
  return allFeatures.filter((feature) => !hidden.has(feature));
}

/** The link that one specialises, and takes the place of. */
function generalOf({ declaration, isSpecialized, owner }: Feature): Feature | undefined {
  const general = isSpecialized && declaration!.targetIn(STRUCTURE.specializedLink);
  return general ? owner.allFeatures.find((other) => other.declaration === general) : undefined;
}

/** Nodes are stored in the most general link, so its cardinality holds. */
function storedAs(feature: Feature): Feature {
  const chain = new Set([feature]);
  for (const each of chain) chain.add(generalOf(each) ?? each);
  return [...chain].at(-1)!;
}

function describeFeature(feature: Feature): FeatureInfo {
  const { kind, name, owner } = feature, { isRequired, isSingle } = storedAs(feature);
  if (kind === "property") return { kind, name, owner: owner.name, ...describeType(feature.type()) };
  const cardinality = isSingle ? isRequired ? "1" : "0..1" : isRequired ? "1..n" : "0..n";
  return { kind, name, owner: owner.name, type: feature.target().name || undefined, cardinality };
}

function describeType(type: DataType): Partial<FeatureInfo> {
  if (type.kind !== "enumeration") return { type: type.kind === "unknown" ? undefined : type.kind };
  return { type: type.name, members: type.members.map(({ name }) => name), defaultMember: type.defaultMember?.name };
}

function subconceptsOf({ checkout, concepts }: Project, concept: Concept): string[] {
  const all = [
    ...checkout.modules.flatMap((module) => concepts.languageOf(module)?.concepts ?? []),
    ...concepts.builtIn,
  ];
  return [...new Set(all.filter((other) => !other.isAbstract && other.isA(concept)).map(({ name }) => name))].sort();
}

/** Its name and all that is required. `always` is what every node of the project has. */
function specOf(concept: Concept, depth: number, always: FeatureInfo[] = []): object {
  if (concept.isAbstract || depth === 0) return { concept: `… a ${concept.name}` };
  // A link's name is its role, though it inherits a property "name".
  const title = concept.id === STRUCTURE.link ? "role" : "name";
  const wanted = featuresOf(concept).filter((feature) =>
    feature.kind === "property" ? feature.name === title : storedAs(feature).isRequired
  );
  const ofKind = (kind: FeatureKind): (Feature | FeatureInfo)[] =>
    [...wanted, ...always].filter((each) => each.kind === kind);
  const parts = {
    properties: ofKind("property").map(({ name }) => ({ name, value: "…" })),
    references: ofKind("reference").map(({ name }) => ({ role: name, to: "…" })),
    children: ofKind("child").map((each) => ({
      role: each.name,
      ..."target" in each && each.target().isKnown ? specOf(each.target(), depth - 1) : { concept: "…" },
    })),
  };
  return { concept: concept.name, ...Object.fromEntries(Object.entries(parts).filter(([, list]) => list.length > 0)) };
}

interface Observation {
  nodes: number;
  hasRoots: boolean;
  features: FeatureInfo[];
}

async function observe(project: Project, concept: Concept): Promise<Observation> {
  const entryIn = (document: Document, model: Model): Entry | undefined =>
    document.entries.find((entry) =>
      entry.kind === "concept" && entry.id === concept.id && project.concepts.of(entry, model).isSame(concept)
    );
  const users = project.models.filter((model) => model.load("head").some((document) => entryIn(document, model)));
  await project.load(users);
  const known = new Set(concept.allFeatures.map(({ id }) => id));
  const seen = new Map<string, { entry: Entry; nodes: Set<number>; examples: Map<string, number> }>();
  let nodes = 0, hasRoots = false;
  const note = (entry: Entry | undefined, example: string | undefined): void => {
    if (!entry || known.has(entry.id)) return;
    if (!seen.has(entry.id)) seen.set(entry.id, { entry, nodes: new Set(), examples: new Map() });
    const { nodes: holders, examples } = seen.get(entry.id)!;
    holders.add(nodes);
    if (example !== undefined) examples.set(example, (examples.get(example) ?? 0) + 1);
  };
  for (
    const [model, document] of users.flatMap((model) => model.load().map((document) => [model, document] as const))
  ) {
    const entry = entryIn(document, model);
    for (const node of document.nodesWhere((number) => number === entry?.number)) {
      nodes++;
      hasRoots ||= document.parentOf(node) < 0;
      for (const each of document.propertiesOf(node)) note(document.propertyRole(each), document.propertyValue(each));
      for (const each of document.referencesOf(node)) note(document.referenceRole(each), document.hintOf(each));
      for (const each of document.childrenOf(node)) note(document.roleOf(each), document.conceptOf(each)?.name);
    }
  }
  const features = Array.from(seen.values(), ({ entry: { kind, name, owner }, nodes, examples }): FeatureInfo => {
    const commonest = [...examples].sort((a, b) => b[1] - a[1]).slice(0, EXAMPLES).map(([text]) => text);
    return { kind: kind as FeatureKind, name, owner: owner.name, seen: { nodes: nodes.size, examples: commonest } };
  });
  return { nodes, hasRoots, features: features.sort((a, b) => b.seen!.nodes - a.seen!.nodes) };
}
