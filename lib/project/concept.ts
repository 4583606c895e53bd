// Concepts and their features, wherever they are known from.
import { BASE_CONCEPT, BUNDLED, CORE_LANGUAGE, STRUCTURE_LANGUAGE } from "../mps/known_ids.ts";
import type { FeatureKind } from "../read/entries.ts";
import type { Node } from "./model.ts";

export interface Member {
  /** As values spell it, in base 64. */
  id: string;
  name: string;
  presentation?: string;
  declaration?: Node;
}

export interface Enumeration {
  kind: "enumeration";
  name: string;
  members: Member[];
  /** Written by leaving the property out. */
  defaultMember?: Member;
  /** The values without an ID that were stored before its migration. */
  oldValues: string[];
  declaration?: Node;
}

export type DataType = Enumeration | { kind: "string" | "integer" | "boolean" | "unknown" };

export interface Feature {
  kind: FeatureKind;
  id: string;
  name: string;
  owner: Concept;
  isRequired: boolean;
  isSingle: boolean;
  isTransient: boolean;
  isUnordered: boolean;
  /** Nodes store it under the link that it specialises. */
  isSpecialized: boolean;
  declaration?: Node;
  /** Of a link. */
  target(): Concept;
  /** Of a property. */
  type(): DataType;
}

/**
 * `declared` in a structure model that is at hand. `built-in` is known to mops, though another version of MPS may give
 * it more features. The language of an `undeclared` one is at hand and lacks it. Of an `unknown` one there is a name.
 */
export type ConceptState = "declared" | "built-in" | "undeclared" | "unknown";

export interface ConceptFacts {
  /** Qualified. */
  name: string;
  isInterface?: boolean;
  isAbstract?: boolean;
  isRootable?: boolean;
  parents?(): Concept[];
  features?(owner: Concept): Feature[];
}

interface Heritage {
  features: Feature[];
  isKnown: boolean;
  reachesCircle: boolean;
}

export class Concept {
  private knownFacts?: ConceptFacts;
  private knownParents?: Concept[];
  private knownFeatures?: Feature[];
  private heritage?: Heritage;
  /** Whether each concept that was asked about descends from this one. */
  private readonly verdicts = new Map<Concept, boolean | undefined>();

  /** `language` is a UUID, or "" where it is unknown. */
  constructor(
    readonly language: string,
    readonly id: string,
    readonly state: ConceptState,
    private readonly readFacts: () => ConceptFacts,
    readonly declaration?: Node,
    /** What the version that the project was written against may have otherwise, if a library of another declares it. */
    private readonly doubt?: () => "features" | "anything" | undefined,
  ) {}

  /** Whether nothing that it declares may be held against a node. */
  get mayDiffer(): boolean {
    return this.doubt?.() === "anything";
  }

  get mayHaveMoreFeatures(): boolean {
    return this.state === "built-in" || this.doubt?.() !== undefined;
  }

  private get facts(): ConceptFacts {
    return this.knownFacts ??= this.readFacts();
  }

  get name(): string {
    return this.facts.name;
  }

  get languageName(): string {
    return this.name.replace(/(\.structure)?\.[^.]*$/, "");
  }

  get isKnown(): boolean {
    return this.state === "declared" || this.state === "built-in";
  }

  get isInterface(): boolean {
    return this.facts.isInterface ?? false;
  }

  /** An interface is abstract too. */
  get isAbstract(): boolean {
    return this.isInterface || (this.facts.isAbstract ?? false);
  }

  get isRootable(): boolean {
    return this.facts.isRootable ?? false;
  }

  /** The concept that it extends, then its interfaces. */
  get parents(): Concept[] {
    return this.knownParents ??= this.facts.parents?.() ?? [];
  }

  /** Those that it declares itself. */
  get features(): Feature[] {
    return this.knownFeatures ??= this.facts.features?.(this) ?? [];
  }

  /** Its own, then the inherited ones. */
  get allFeatures(): Feature[] {
    return this.inherit().features;
  }

  /** Whether all its ancestors are known. */
  get isFullyKnown(): boolean {
    return this.inherit().isKnown;
  }

  /** Whether it or an ancestor is among its own ancestors. */
  get reachesCircle(): boolean {
    return this.inherit().reachesCircle;
  }

  /** Itself and all ancestors, the nearest first. */
  lineage(): Concept[] {
    const lineage = new Set<Concept>([this]);
    for (const concept of lineage) for (const parent of concept.parents) lineage.add(parent);
    return [...lineage];
  }

  /** A concept that is not at hand may be known by a reference alone, which tells its name and usually its ID. */
  isSame(other: Concept): boolean {
    if (this.language && other.language) return this.id === other.id && this.language === other.language;
    return this === other || (this.name !== "" && this.languageName === other.languageName &&
      (this.id === other.id || this.name === other.name));
  }

  /** Whether it is or descends from another concept; undefined if an ancestor that is not known might. */
  isA(other: Concept): boolean | undefined {
    if (other.id === BASE_CONCEPT && other.language === CORE_LANGUAGE) return true;
    return other.verdicts.has(this) ? other.verdicts.get(this) : this.judgeDescent(other);
  }

  private judgeDescent(other: Concept): boolean | undefined {
    const { verdicts } = other;
    for (const concept of this.ancestorsFirst((concept) => verdicts.has(concept))) {
      // A parent without a verdict closes a circle.
      const inherited = concept.parents.map((parent) => verdicts.get(parent));
      const isOpen = inherited.includes(undefined) || concept.mayExtend(other);
      verdicts.set(concept, concept.isSame(other) || inherited.includes(true) || (isOpen ? undefined : false));
    }
    return verdicts.get(this);
  }

  /** Whether it does not descend from another concept, in any version of its libraries. */
  isNever(other: Concept): boolean {
    return this.isA(other) === false &&
      !this.lineage().some((each) => each.mayHaveMoreFeatures && each.mayExtendUnseen(other));
  }

  /** Whether it may have a parent that is not known, and that leads to the other concept. */
  mayExtend(other: Concept): boolean {
    return this.state !== "declared" && this.mayExtendUnseen(other);
  }

  private mayExtendUnseen(other: Concept): boolean {
    // Versions of MPS differ in the interfaces of their declarations.
    if (this.isKnown && !this.mayDiffer) {
      return this.language === STRUCTURE_LANGUAGE && other.isInterface && other.name.startsWith(BUNDLED);
    }
    // The languages that come with MPS extend no others.
    return !this.name.startsWith(BUNDLED) || other.name.startsWith(BUNDLED) || other.name === "";
  }

  private inherit(): Heritage {
    if (this.heritage) return this.heritage;
    for (const concept of this.ancestorsFirst(({ heritage }) => heritage !== undefined)) {
      const inherited = concept.parents.map(({ heritage }) =>
        heritage ?? { features: [], isKnown: false, reachesCircle: true }
      );
      const lists = [concept.features, ...inherited.map(({ features }) => features)].filter(({ length }) => length > 0);
      concept.heritage = {
        features: lists.length === 1 ? lists[0] : [...new Set(lists.flat())],
        isKnown: concept.isKnown && inherited.every(({ isKnown }) => isKnown),
        reachesCircle: inherited.some(({ reachesCircle }) => reachesCircle),
      };
    }
    return this.heritage!;
  }

  /** Itself and those of its ancestors that are not done, each after its parents. A long chain is passed once. */
  private ancestorsFirst(isDone: (concept: Concept) => boolean): Concept[] {
    const order: Concept[] = [];
    const met = new Set<Concept>([this]);
    for (const path: Concept[] = [this]; path.length > 0;) {
      const next = path.at(-1)!.parents.find((parent) => !met.has(parent) && !isDone(parent));
      if (next) met.add(path[path.push(next) - 1]);
      else order.push(path.pop()!);
    }
    return order;
  }
}
