// From registry entries and references to concepts. A language's structure model is read when it is first needed.
import { decodeId } from "../mps/id_spelling.ts";
import * as ids from "../mps/known_ids.ts";
import { parseUuid } from "../mps/references.ts";
import type { Document } from "../read/document.ts";
import type { Entry } from "../read/entries.ts";
import { builtInConcepts, coreDeclarations } from "./built_in.ts";
import { Concept, type ConceptState, type Feature } from "./concept.ts";
import { declaredId, isConceptDeclaration, readConcept } from "./declarations.ts";
import type { Model, Node } from "./model.ts";
import type { Module } from "./module.ts";

/** A language whose structure model was read in full, so that all its concepts are known. */
export interface Language {
  module: Module;
  structure: Model;
  /** In the order of their declarations. */
  concepts: Concept[];
  /** Where an ID repeats, the first. */
  byId: Map<string, Concept>;
  byDeclaration: Map<Node, Concept>;
}

/** What the concepts ask of their project. */
export interface LanguageSource {
  readonly doubts: { mayDiffer(module: Module | undefined): boolean };
  findModules(id: string, from?: Module): readonly Module[];
  modelsNamed(module: Module, name: string): readonly Model[];
}

const BUILT_IN_MODELS: Record<string, string> = {
  [ids.CORE_MODEL]: ids.CORE_LANGUAGE,
  [ids.STRUCTURE_MODEL]: ids.STRUCTURE_LANGUAGE,
};

function namedOnly(language: string, id: string, state: ConceptState, name: () => string): Concept {
  return new Concept(language, id, state, () => ({ name: name() }));
}

export class Concepts {
  private readonly languages = new Map<Module, Language | undefined>();
  /** The built-in concepts and the stand-ins for unknown ones, by language or model, then by ID. */
  private readonly undeclared = new Map<string, Map<string, Concept>>();
  private readonly byEntry = new Map<Entry, Concept>();
  private readonly listed = new Map<Document, (Concept | undefined)[]>();
  readonly builtIn: Concept[] = builtInConcepts();

  constructor(private readonly source: LanguageSource) {
    for (const concept of this.builtIn) this.standIn(concept.language, concept.id, () => concept);
  }

  /** The language with this ID, as a module sees it. Of two copies, nobody can tell which one is meant. */
  language(id: string, from?: Module): Language | undefined {
    const copies = this.source.findModules(id, from);
    return copies.length === 1 ? this.languageOf(copies[0]) : undefined;
  }

  languageOf(module: Module): Language | undefined {
    if (!this.languages.has(module)) this.languages.set(module, this.readLanguage(module));
    return this.languages.get(module);
  }

  /** Whether any concept of a language can be other than unknown. */
  knows(languageId: string, from?: Module): boolean {
    return this.language(languageId, from) !== undefined || Object.values(BUILT_IN_MODELS).includes(languageId);
  }

  /** The concept of a registry entry or, for a feature's, the concept that it is listed under. */
  of({ owner }: Entry, from: Model): Concept {
    return this.byEntry.get(owner) ??
      this.byEntry.set(owner, this.byId(owner.language, owner.id, from.module, () => owner.name)).get(owner)!;
  }

  /** The concepts of a file's registry, by the numbers of their entries. */
  listedIn(document: Document, from: Model): readonly (Concept | undefined)[] {
    if (this.listed.has(document)) return this.listed.get(document)!;
    let last: [id: string, language?: Language] | undefined;
    const concepts = document.mapConcepts((languageId, id, number) => {
      if (last?.[0] !== languageId) last = [languageId, this.language(languageId, from.module)];
      return this.within(last[1], languageId, id, () => document.entry(number).name);
    });
    this.listed.set(document, concepts);
    return concepts;
  }

  byId(languageId: string, id: string, from: Module | undefined, name: () => string): Concept {
    return this.within(this.language(languageId, from), languageId, id, name);
  }

  private within(language: Language | undefined, languageId: string, id: string, name: () => string): Concept {
    const declared = language?.byId.get(id);
    if (declared) return declared;
    const isSure = language !== undefined && !this.source.doubts.mayDiffer(language.module);
    const make = (): Concept => namedOnly(languageId, id, isSure ? "undeclared" : "unknown", name);
    return this.standIn(isSure ? language.structure.target.path : languageId, id, make);
  }

  /** The declaration behind a feature's registry entry. */
  featureOf(entry: Entry, from: Model): Feature | undefined {
    return this.of(entry, from).features.find(({ kind, id }) => id === entry.id && kind === entry.kind);
  }

  declaredBy(node: Node): Concept | undefined {
    const { module } = node.model;
    return module && this.languageOf(module)?.byDeclaration.get(node);
  }

  /** The concept that a node's reference in some role points to, or a stand-in with what the reference tells of it. */
  readonly follow = (node: Node, role: string): Concept => {
    const { document } = node;
    const [reference, target] = [node.referenceIn(role), node.targetIn(role)];
    const declared = target && this.declaredBy(target);
    if (declared) return declared;
    const model = reference === undefined ? undefined : document.referenceImport(reference)?.reference;
    if (!model) return namedOnly("", "", "unknown", () => "");
    // A concept's ID is nearly always that of its declaration.
    const id = String(BigInt.asIntN(64, decodeId(document.targetIdOf(reference!))));
    const builtIn = this.undeclared.get(BUILT_IN_MODELS[model.id])?.get(id);
    const name = (): string => `${model.name}.${document.hintOf(reference!) ?? ""}`;
    return builtIn?.isKnown ? builtIn : this.standIn(model.id, id, () => namedOnly("", id, "unknown", name));
  };

  /** The concept of the declaration that a reference into the core language points to, if that is built in. */
  builtInKindOf(modelId: string | undefined, fileId: () => string): Concept | undefined {
    if (modelId !== ids.CORE_MODEL) return undefined;
    const kind = coreDeclarations().get(fileId())?.concept;
    return kind ? this.undeclared.get(ids.STRUCTURE_LANGUAGE)!.get(kind) : undefined;
  }

  private standIn(scope: string, id: string, make: () => Concept): Concept {
    let concepts = this.undeclared.get(scope);
    if (!concepts) this.undeclared.set(scope, concepts = new Map());
    return concepts.get(id) ?? concepts.set(id, make()).get(id)!;
  }

  private readLanguage(module: Module): Language | undefined {
    if (module.kind !== "language") return undefined;
    const [structure, ...copies] = this.source.modelsNamed(module, `${module.name}.structure`);
    if (!structure || copies.length > 0 || !structure.isComplete()) return undefined;
    const base = (): Concept => this.byId(ids.CORE_LANGUAGE, ids.BASE_CONCEPT, module, () => "");
    const concepts = structure.roots.filter(isConceptDeclaration).map((root) => {
      const language = parseUuid(root.valueIn(ids.STRUCTURE.languageId) ?? "") ?? module.id;
      const id = declaredId(root, ids.STRUCTURE.conceptId);
      // What mops would know without the library holds in every version.
      const extent = this.undeclared.get(language)?.get(id)?.isKnown ? "features" : "anything";
      const doubt = () => this.source.doubts.mayDiffer(module) ? extent : undefined;
      return new Concept(language, id, "declared", () => readConcept(root, this.follow, base), root, doubt);
    });
    return {
      module,
      structure,
      concepts,
      byId: new Map(concepts.toReversed().map((concept) => [concept.id, concept])),
      byDeclaration: new Map(concepts.map((concept) => [concept.declaration!, concept])),
    };
  }
}
