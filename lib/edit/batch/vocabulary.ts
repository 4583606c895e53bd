// From the names in a batch to the registry entries of concepts and features.
import { nearNames } from "../../near_names.ts";
import { CORE_LANGUAGE, STRUCTURE_LANGUAGE } from "../../mps/known_ids.ts";
import type { Concept, Feature } from "../../project/concept.ts";
import type { Model } from "../../project/model.ts";
import type { Project } from "../../project/project.ts";
import { findConcept } from "../../query/concept_names.ts";
import type { Document } from "../../read/document.ts";
import type { Entry, FeatureKind } from "../../read/entries.ts";
import { quote, shortName } from "../../text.ts";
import type { ConceptEntry, FeatureEntry } from "../../tree/entries.ts";
import { projectAfter } from "../draft/draft.ts";
import { isSameEntry, Registries, toFeatureEntry } from "../draft/registries.ts";
import { EditError } from "../edit_error.ts";
import type { Forest } from "./forest.ts";

export interface Role {
  entry: FeatureEntry;
  /** Where its language is at hand. */
  feature?: Feature;
}

const KIND_NAMES = { property: "property", reference: "reference", child: "child role" };

export class Vocabulary {
  readonly registries: Registries;
  /** The project with the declarations that the batch has changed so far. */
  private view: Project;
  private viewVersion = 0;
  private readonly answers = new Map<Model, Map<string, { answer: ConceptEntry | Role; version: number }>>();

  constructor(private readonly forest: Forest) {
    this.view = forest.draft.project;
    this.registries = new Registries(this.view);
  }

  concept(name: string, model: Model): ConceptEntry {
    return this.remember(model, name, () => {
      // To find a qualified name among the model's own is to spare reading all registries.
      const listed = model.load("head").flatMap(({ entries }) => entries).find((entry) =>
        entry.kind === "concept" && entry.name === name
      );
      const own = listed && this.conceptOf({ language: { id: listed.language }, id: listed.id, name }, model);
      const concept = own?.name === name ? own : findConcept(this.currentView(), name);
      const entry = this.registries.conceptEntry(concept, model);
      if (entry) return entry;
      const message = `no registry has the ID of ${concept.name}; pass its language with --library or --mps-home`;
      throw new EditError("CONCEPT_NOT_FOUND", message);
    });
  }

  /** A name may be qualified by the concept that declares it: `BinaryOperation.leftExpression`. */
  role(concept: ConceptEntry, kind: FeatureKind, name: string, model: Model): Role {
    return this.remember(model, `${concept.key} ${kind} ${name}`, () => this.findRole(concept, kind, name, model));
  }

  private findRole(entry: ConceptEntry, kind: FeatureKind, name: string, model: Model): Role {
    const concept = this.conceptOf(entry, model);
    const fits = (other: { kind: string; name: string; owner: { name: string } }): boolean =>
      other.kind === kind && (other.name === name || `.${other.owner.name}.${other.name}`.endsWith(`.${name}`));
    const feature = concept.allFeatures.find(fits);
    const declared = feature && this.registries.featureEntry(feature, model);
    if (declared) return { entry: declared, feature };
    const general = feature?.declaration?.references.find(({ role }) => role === "specializedLink")?.resolve;
    if (general && general !== name) return this.findRole(entry, kind, general, model);
    if (concept.lineage().every(({ declaration }) => declaration)) throw this.unknownRole(entry, kind, name, model);

    for (const document of model.load()) {
      const used = featuresOfNodes(document, entry).find(fits);
      if (used) return { entry: toFeatureEntry(used, document) };
    }
    const possible = this.registries.features.filter(fits).filter(({ owner }) =>
      concept.isA(this.conceptOf(owner, model)) !== false
    );
    const inherited = possible.filter(({ owner }) => concept.isA(this.conceptOf(owner, model)));
    const proven = inherited.length > 0 ? inherited : possible.filter((other) => this.isUsed(entry, other, model));
    const choices = proven.length > 0 ? proven : possible;
    if (choices.length === 0) throw this.unknownRole(entry, kind, name, model);
    const qualified = choices.map(({ owner, name }) => `${owner.name}.${name}`);
    if (choices.length > 1) {
      const message = `${shortName(entry.name)} may inherit ${quote(name)} from several concepts; name one of these:`;
      throw new EditError("AMBIGUOUS_TARGET", message, qualified);
    }
    if (proven.length === 0) {
      const doubt = `nothing at hand shows that ${shortName(entry.name)} has`;
      // Unrelated concepts share the names of roles, and the right one may be in no registry of the project.
      if (name === choices[0].name) {
        const advice = "pass its language with --library or --mps-home or, if it inherits this one, name it in full:";
        throw new EditError("ROLE_NOT_FOUND", `${doubt} ${quote(name)}; ${advice}`, qualified);
      }
      this.forest.doubt(`${doubt} ${qualified[0]}`);
    }
    return { entry: choices[0] };
  }

  conceptOf({ language, id, name }: { language: { id: string }; id: string; name: string }, model: Model): Concept {
    const view = isSteady(language) ? this.view : this.currentView();
    const module = view === model.surroundings ? model.module : view.moduleAt(model.target.path);
    return view.concepts.byId(language.id, id, module, () => name);
  }

  private currentView(): Project {
    const { draft, structureVersion } = this.forest;
    if (this.viewVersion === structureVersion) return this.view;
    this.viewVersion = structureVersion;
    const structures = draft.openModels.filter(({ isStructure }) => isStructure);
    return this.view = projectAfter(draft.project, draft.changes(structures));
  }

  private remember<Answer extends ConceptEntry | Role>(model: Model, key: string, find: () => Answer): Answer {
    const answers = this.answers.get(model) ?? this.answers.set(model, new Map()).get(model)!;
    const known = answers.get(key), version = this.forest.structureVersion;
    if (known && known.version >= version) return known.answer as Answer;
    const answer = find();
    const { language } = "entry" in answer ? answer.entry.owner : answer as ConceptEntry;
    answers.set(key, { answer, version: isSteady(language) ? Infinity : version });
    return answer;
  }

  /** Whether a node of the concept has the feature, anywhere in the project. */
  private isUsed(concept: ConceptEntry, feature: FeatureEntry, model: Model): boolean {
    for (const document of this.registries.filesWith([concept, feature], model)) {
      if (featuresOfNodes(document, concept).some((entry) => isSameEntry(entry, feature))) return true;
    }
    return false;
  }

  private unknownRole(entry: ConceptEntry, kind: FeatureKind, name: string, model: Model): EditError {
    const concept = this.conceptOf(entry, model);
    const used = concept.isFullyKnown
      ? []
      : [...this.registries.filesWith([entry], model)].flatMap((document) => featuresOfNodes(document, entry));
    const known = [...concept.allFeatures, ...used];
    const names = [...new Set(known.filter((other) => other.kind === kind).map(({ name }) => name))].sort();
    const other = known.find((other) => other.name === name && other.kind !== kind && other.kind !== "concept");
    const [near] = nearNames(name, names);
    const advice = other
      ? ` (that is a ${KIND_NAMES[other.kind as FeatureKind]})`
      : near
      ? ` (did you mean ${near}?)`
      : "";
    const scope = concept.isFullyKnown ? "" : " as far as the project shows";
    const message = `${shortName(entry.name)} has no ${KIND_NAMES[kind]} ${quote(name)}${scope}${advice}`;
    return new EditError("ROLE_NOT_FOUND", message + (names.length > 0 ? "; the choices are:" : ""), names);
  }
}

/** A batch that writes declarations asks about these two languages at every step, and does not change them. */
function isSteady({ id }: { id: string }): boolean {
  return id === STRUCTURE_LANGUAGE || id === CORE_LANGUAGE;
}

/** The features that a file's nodes of a concept have. */
function featuresOfNodes(document: Document, concept: ConceptEntry): Entry[] {
  const entry = document.entries.find((entry) => isSameEntry(entry, concept));
  const found = new Set<Entry | undefined>();
  for (const node of document.nodesWhere((number) => number === entry?.number)) {
    for (const property of document.propertiesOf(node)) found.add(document.propertyRole(property));
    for (const reference of document.referencesOf(node)) found.add(document.referenceRole(reference));
    for (const child of document.childrenOf(node)) found.add(document.roleOf(child));
  }
  return [...found].filter((entry) => entry !== undefined);
}
