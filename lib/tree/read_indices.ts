// The imports and the registry of one file: what its indices stand for.
import { Kind } from "../mps/grammar.ts";
import { type ModelReference, parseModelReference, parseUuid } from "../mps/references.ts";
import { quote } from "../text.ts";
import type { Attribute } from "../xml/names.ts";
import { attributeNamed, type Cursor } from "./cursor.ts";
import { type ConceptEntry, conceptEntry, type FeatureEntry, featureEntry, type LanguageEntry } from "./entries.ts";
import type { TreeImport } from "./tree.ts";

/** What each kind of index stands for. */
export interface Meanings {
  concept: ConceptEntry;
  property: FeatureEntry;
  reference: FeatureEntry;
  child: FeatureEntry;
  import: ModelReference;
}

/** For repairs: says what an index means that the file does not declare. Without an answer, the file is refused. */
export type Undeclared = { [K in keyof Meanings]?: (index: string, file: string) => Meanings[K] | undefined };

const [ID, NAME, INDEX, FLAGS, STUB, UNORDERED, REF, IMPLICIT] = "id name index flags stub unordered ref implicit"
  .split(" ").map(attributeNamed);

/** Indices that were looked up lately, by their bytes: to slice and hash each would be a third of the reader's time. */
const recentKeys = new Int32Array(3 << 10);
const recentMeanings: unknown[] = new Array(1 << 10);
let tablesMade = 0;

/** One namespace of indices. */
class IndexTable<Meaning> {
  private readonly number = ++tablesMade;
  private readonly meanings = new Map<string, Meaning>();

  constructor(
    private readonly cursor: Cursor,
    private readonly kind: string,
    private readonly identify: (meaning: Meaning) => string,
    private readonly undeclared?: (index: string, file: string) => Meaning | undefined,
  ) {}

  /** Gives it the index of the current element. */
  declare(meaning: Meaning): void {
    const index = this.cursor.value(INDEX);
    const earlier = this.meanings.get(index);
    if (earlier === undefined) this.meanings.set(index, meaning);
    else if (this.identify(earlier) !== this.identify(meaning)) {
      throw this.cursor.refuse(`the ${this.kind} index ${quote(index)} is declared twice, with different IDs`);
    }
  }

  /** The meaning of an attribute of the current element. */
  at(attribute: Attribute): Meaning {
    const { cursor, number } = this;
    if (attribute.end - attribute.start > 8) return this.get(cursor.value(attribute));
    const low = cursor.word(attribute, 0), high = cursor.word(attribute, 4);
    const slot = Math.imul(low ^ (high << 7) ^ number, 0x2c1b3c6d) >>> 22, key = 3 * slot;
    if (recentKeys[key] !== number || recentKeys[key + 1] !== low || recentKeys[key + 2] !== high) {
      recentMeanings[slot] = this.get(cursor.value(attribute));
      recentKeys[key] = number;
      recentKeys[key + 1] = low;
      recentKeys[key + 2] = high;
    }
    return recentMeanings[slot] as Meaning;
  }

  get(index: string): Meaning {
    return this.meanings.get(index) ?? this.ask(index);
  }

  private ask(index: string): Meaning {
    const meaning = this.undeclared?.(index, this.cursor.file);
    if (meaning === undefined) throw this.cursor.refuse(`the ${this.kind} index ${quote(index)} is not declared`);
    this.meanings.set(index, meaning);
    return meaning;
  }
}

export type IndexTables = { [K in keyof Meanings]: IndexTable<Meanings[K]> };

export function newIndexTables(cursor: Cursor, undeclared: Undeclared): IndexTables {
  // They would keep the text of earlier files alive.
  recentMeanings.fill(undefined);
  const keyOf = (entry: { key: string }): string => entry.key;
  return {
    concept: new IndexTable<ConceptEntry>(cursor, "concept", keyOf, undeclared.concept),
    property: new IndexTable<FeatureEntry>(cursor, "property", keyOf, undeclared.property),
    reference: new IndexTable<FeatureEntry>(cursor, "reference", keyOf, undeclared.reference),
    child: new IndexTable<FeatureEntry>(cursor, "child", keyOf, undeclared.child),
    import: new IndexTable(cursor, "import", (model) => model.id, undeclared.import),
  };
}

export function readImports(cursor: Cursor, tables: IndexTables, imports: TreeImport[]): void {
  cursor.eachChild(Kind.imports, () => {
    const model = readModelReference(cursor);
    tables.import.declare(model);
    imports.push({ model, implicit: isTrue(cursor.optional(IMPLICIT)), index: cursor.value(INDEX) });
    cursor.leave();
  });
}

export function readRegistry(cursor: Cursor, tables: IndexTables): void {
  cursor.eachChild(Kind.registry, () => {
    const language = readLanguage(cursor);
    cursor.eachChild(Kind.language, () => {
      const id = readLong(cursor);
      const concept = conceptEntry(language, id, cursor.value(NAME), cursor.value(FLAGS), cursor.optional(STUB));
      tables.concept.declare(concept);
      cursor.eachChild(Kind.concept, (element) => {
        const kind = element === Kind.childEntry ? "child" : element === Kind.propertyEntry ? "property" : "reference";
        const unordered = isTrue(cursor.optional(UNORDERED));
        tables[kind].declare(featureEntry(kind, concept, readLong(cursor), cursor.value(NAME), unordered));
        cursor.leave();
      });
    });
  });
}

export function readModelReference(cursor: Cursor): ModelReference {
  const text = cursor.value(REF);
  const model = parseModelReference(text);
  if (typeof model === "string") throw cursor.refuse(`${quote(text)} is not a model reference: ${model}`);
  return model;
}

export function readLanguage(cursor: Cursor): LanguageEntry {
  const id = parseUuid(cursor.value(ID));
  if (!id) throw cursor.refuse(`the language ID ${quote(cursor.value(ID))} is not a UUID`);
  return { id, name: cursor.value(NAME) };
}

function readLong(cursor: Cursor): string {
  const text = cursor.value(ID);
  if (/^-?(?:[1-9]\d{0,17}|[1-8]\d{18})$/.test(text)) return text;
  const value = /^[-+]?\d+$/.test(text) ? BigInt(text) : undefined;
  if (value !== undefined && BigInt.asIntN(64, value) === value) return String(value);
  throw cursor.refuse(`the ID ${quote(text)} is not a signed 64-bit decimal`);
}

function isTrue(text: string | undefined): boolean {
  return text?.toLowerCase() === "true";
}
