import { type Id, toId } from "./declarations.ts";

export const CORE_LANGUAGE = "ceab5195-25ea-4f22-9b92-103b95ca8c0c";
export const CORE_MODEL = "r:00000000-0000-4000-0000-011c89590288";
export const BASE_CONCEPT: Id = toId(1133920641626n);
export const NAMED_CONCEPT: Id = toId(1169194658468n);

export interface Feature {
  /** The kind of its registry entry. */
  kind: number;
  id: Id;
  name: string;
  required: boolean;
  single: boolean;
  /** What a child must be. */
  target?: Concept;
  /** For a property of a known enumeration: its members' names by ID in file spelling. */
  members?: Map<string, string>;
  /** The enumeration carries a record of its migration, so a value without an ID may be an old spelling. */
  hasOldValues?: boolean;
}

/** Each part is read when first needed. A concept that is not on disk has only a name. */
export interface ConceptSource {
  name(): string;
  isAbstract?(): boolean;
  parents?(): Concept[];
  features?(): Feature[];
}

export class Concept {
  private knownName?: string;
  private knownIsAbstract?: boolean;
  private knownParents?: Concept[];
  private knownLineage?: Concept[];
  private knownFeatures?: Feature[];
  private knownAllFeatures?: Feature[];

  /** `language` is "" where it is unknown. */
  constructor(readonly language: string, readonly id: Id, private readonly source: ConceptSource) {}

  get name(): string {
    return this.knownName ??= this.source.name();
  }

  get onDisk(): boolean {
    return this.source.parents !== undefined;
  }

  get isAbstract(): boolean {
    return this.knownIsAbstract ??= this.source.isAbstract?.() ?? false;
  }

  /** Those that it declares itself. */
  get features(): Feature[] {
    return this.knownFeatures ??= this.source.features?.() ?? [];
  }

  /** Its own and its inherited ones. */
  get allFeatures(): Feature[] {
    return this.knownAllFeatures ??= this.lineage.flatMap((ancestor) => ancestor.features);
  }

  /** Itself and all ancestors that can be reached. */
  get lineage(): Concept[] {
    if (this.knownLineage) return this.knownLineage;
    const lineage = new Set<Concept>([this]);
    for (const concept of lineage) for (const parent of concept.parents) lineage.add(parent);
    return this.knownLineage = [...lineage];
  }

  private get parents(): Concept[] {
    return this.knownParents ??= this.source.parents?.() ?? [];
  }

  isCore(id: Id): boolean {
    return this.language === CORE_LANGUAGE && sameId(this.id, id);
  }

  /** Whether it is or descends from another concept; undefined if an ancestor that is not on disk might. */
  isA(other: Pick<Concept, "language" | "id">): boolean | undefined {
    const inCore = other.language === CORE_LANGUAGE;
    if (inCore && sameId(other.id, BASE_CONCEPT)) return true;
    if (this.lineage.some(({ language, id }) => language === other.language && sameId(id, other.id))) return true;
    // The core language extends no other, and its two commonest concepts extend nothing.
    const mayLeadThere = (ancestor: Concept): boolean =>
      !ancestor.onDisk &&
      (ancestor.language !== CORE_LANGUAGE ||
        (inCore && !ancestor.isCore(BASE_CONCEPT) && !ancestor.isCore(NAMED_CONCEPT)));
    return this.lineage.some(mayLeadThere) ? undefined : false;
  }
}

export function sameId(a: Id, b: Id): boolean {
  return a.low === b.low && a.high === b.high;
}
