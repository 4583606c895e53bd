// The registry entry for a concept or feature: from the project's registries, or else from its declaration.
import { CORE_LANGUAGE, NAMED_CONCEPT, STRUCTURE, STRUCTURE_LANGUAGE } from "../../mps/known_ids.ts";
import type { Concept, Feature } from "../../project/concept.ts";
import type { Model } from "../../project/model.ts";
import type { Project } from "../../project/project.ts";
import type { Document } from "../../read/document.ts";
import type { Entry, FeatureKind } from "../../read/entries.ts";
import { shortName } from "../../text.ts";
import { type ConceptEntry, conceptEntry, type FeatureEntry, featureEntry } from "../../tree/entries.ts";

/** The ancestors in the core language that decide the first letter of a concept's flags, the strongest first. */
const KINDS = { i: "1319728274784973096", s: "6999738288738427190", l: "1319728274783077719" };

/** A registry's entry as a tree holds it. */
export function toConceptEntry({ owner }: Entry, document: Document): ConceptEntry {
  const { name = "" } = document.moduleUses.find(({ kind, id }) => kind === "language" && id === owner.language) ?? {};
  return conceptEntry({ id: owner.language, name }, owner.id, owner.name, owner.get("flags"), owner.get("stub"));
}

export function toFeatureEntry(entry: Entry, document: Document): FeatureEntry {
  const isUnordered = entry.get("unordered")?.toLowerCase() === "true";
  return featureEntry(entry.kind as FeatureKind, toConceptEntry(entry, document), entry.id, entry.name, isUnordered);
}

/** A model is asked before the project's others, so that its own entries stay as they are and little is read. */
export class Registries {
  private allFeatures?: FeatureEntry[];
  private marksInterfaces?: boolean;

  constructor(private readonly project: Project) {}

  /** The entry to write into a model. Undefined for a concept that is known by a reference alone. */
  conceptEntry(concept: Concept, model: Model): ConceptEntry | undefined {
    const own = this.listed(concept, [model]);
    if (!concept.isKnown) return own ?? this.listed(concept);
    const isDerivable = concept.lineage().every(({ declaration, language }) =>
      declaration || language === CORE_LANGUAGE
    );
    const { flags, stub } = own ?? (concept.declaration && isDerivable ? undefined : this.listed(concept)) ??
      this.derive(concept);
    return conceptEntry({ id: concept.language, name: concept.languageName }, concept.id, concept.name, flags, stub);
  }

  /** A link that specialises another is stored as that one; undefined if that is not at hand. */
  featureEntry(feature: Feature, model: Model): FeatureEntry | undefined {
    for (const seen = new Set<Feature>(); feature.isSpecialized;) {
      const link = feature.declaration?.targetIn(STRUCTURE.specializedLink);
      const owner = link?.parent && (link.model.surroundings as Project).concepts.declaredBy(link.parent);
      const general = owner?.features.find(({ declaration }) => declaration === link);
      if (!general || seen.has(general)) return undefined;
      seen.add(feature = general);
    }
    const { kind, owner, id, name, isUnordered } = feature;
    return featureEntry(kind, this.conceptEntry(owner, model)!, id, name, isUnordered);
  }

  /** One entry for each feature that a registry of the project lists. */
  get features(): FeatureEntry[] {
    if (this.allFeatures) return this.allFeatures;
    const seen = new Map<string, Entry[]>();
    const features: FeatureEntry[] = [];
    for (const document of this.project.models.flatMap((model) => model.load("head"))) {
      for (const entry of document.entries) {
        const { kind, id, owner, language } = entry;
        const others = seen.get(id) ?? [];
        if (kind === "concept" || others.some((other) => other.owner.id === owner.id && other.language === language)) {
          continue;
        }
        seen.set(id, [...others, entry]);
        features.push(toFeatureEntry(entry, document));
      }
    }
    return this.allFeatures = features;
  }

  /** The files whose registries list all these concepts and features, each read whole once it is reached. */
  *filesWith(wanted: (ConceptEntry | FeatureEntry)[], first: Model): Generator<Document> {
    const lists = (document: Document): boolean =>
      wanted.every((entry) =>
        document.index.languages.includes(("owner" in entry ? entry.owner : entry).language.id) &&
        document.entries.some((other) => isSameEntry(other, entry))
      );
    for (const model of new Set([first, ...this.project.models])) {
      for (const head of model.load("head")) if (lists(head)) yield this.project.store.document(head.index);
    }
  }

  /** As most registries have it. */
  private listed(concept: Concept, models: readonly Model[] = this.project.models): ConceptEntry | undefined {
    const found: ConceptEntry[] = [];
    for (const document of models.flatMap((model) => model.load("head"))) {
      if (concept.language && !document.index.languages.includes(concept.language)) continue;
      const entry = document.conceptEntries.find((entry) =>
        entry.id === concept.id &&
        (concept.language ? entry.language === concept.language : entry.name === concept.name)
      );
      if (entry) found.push(toConceptEntry(entry, document));
    }
    const variants = Map.groupBy(found, ({ name, flags }) => name + flags);
    return [...variants.values()].sort((a, b) => b.length - a.length)[0]?.[0];
  }

  private derive(concept: Concept): { flags: string; stub?: string } {
    if (concept.isInterface) return { flags: this.hasInterfaceFlag() ? "ngI" : "ng" };
    if (!concept.declaration && concept.language === STRUCTURE_LANGUAGE) return { flags: "ig" };
    const letters = concept.lineage().map((ancestor) =>
      Object.entries(KINDS).find(([, id]) => id === ancestor.id)?.[0] ??
        (ancestor.declaration || ancestor.language === CORE_LANGUAGE ? "n" : this.listed(ancestor)?.flags[0])
    );
    const kind = Object.keys(KINDS).find((letter) => letters.includes(letter)) ?? "n";
    const scope = /(?:^|\/)(root|none)$/.exec(concept.declaration?.valueIn(STRUCTURE.staticScope) ?? "")?.[1][0] ?? "g";
    const stub = kind === "s"
      ? concept.declaration?.model.roots.find(({ name }) => name === `Stub${shortName(concept.name)}`)
      : undefined;
    return { flags: kind + scope, stub: stub && (stub.model.surroundings as Project).concepts.declaredBy(stub)?.id };
  }

  /** Older versions of MPS do not write it. */
  private hasInterfaceFlag(): boolean {
    for (const model of this.marksInterfaces === undefined ? this.project.models : []) {
      const named = model.load("head").flatMap(({ entries }) => entries).find(({ id }) => id === NAMED_CONCEPT);
      if (named) return this.marksInterfaces = named.get("flags")?.[2] === "I";
    }
    return this.marksInterfaces ??= true;
  }
}

export function isSameEntry(entry: Entry | undefined, other: ConceptEntry | FeatureEntry): boolean {
  if (entry?.id !== other.id || entry.kind !== ("kind" in other ? other.kind : "concept")) return false;
  const { id, language } = "owner" in other ? other.owner : other;
  return entry.owner.id === id && entry.language === language.id;
}
