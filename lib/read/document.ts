import type { Place } from "../findings/fault.ts";
import { Kind } from "../mps/grammar.ts";
import { NAME_PROPERTY } from "../mps/known_ids.ts";
import { XmlFile } from "../xml/file.ts";
import type { Source } from "../xml/source.ts";
import { Entry, Import, type ModuleUse } from "./entries.ts";
import * as rows from "./file_index.ts";
import { KeyTable } from "./key_table.ts";
import { lastAtMost } from "./node_table.ts";
import { countUses, languagesCounted } from "./passes.ts";

const { NONE, LOCAL } = rows;
const { tag: TAG, parent: PARENT, concept: CONCEPT, role: CHILD_ROLE, width: NODE } = rows.NodeRow;
const { owner: OWNER, role: ROLE, width: PROPERTY } = rows.PropertyRow;
const { model: MODEL, id: TARGET_ID, width: REFERENCE } = rows.ReferenceRow;
const { kind: KIND, owner: ENTRY_OWNER, id: ENTRY_ID, width: ENTRY } = rows.EntryRow;
const KINDS: Record<number, Entry["kind"]> = {
  [Kind.concept]: "concept",
  [Kind.propertyEntry]: "property",
  [Kind.referenceEntry]: "reference",
  [Kind.childEntry]: "child",
};

const idPositions = new KeyTable();
const idTexts: string[] = [];

/** The same few thousand IDs recur in all files, so each is turned into text once. */
function decimalOf(low: number, high: number): string {
  const known = idPositions.add(1, low, high, idTexts.length);
  return idTexts[known >= 0 ? known : idTexts.push(String((BigInt(high) << 32n) | BigInt(low >>> 0))) - 1];
}

/** The numbers of a table's rows, grouped by the node that owns them. */
class Groups {
  /** Slot 0 is for rows without an owner, which are the roots. */
  readonly first: Int32Array;
  readonly next: Int32Array;

  constructor(nodeCount: number, table: Int32Array, width: number) {
    this.first = new Int32Array(nodeCount + 1).fill(NONE);
    this.next = new Int32Array(table.length / width);
    for (let number = this.next.length - 1; number >= 0; number--) {
      const owner = table[number * width + OWNER];
      const slot = owner === NONE ? 0 : owner / NODE + 1;
      this.next[number] = this.first[slot];
      this.first[slot] = number;
    }
  }

  of(node: number): number[] {
    const numbers: number[] = [];
    for (let number = this.first[node + 1]; number !== NONE; number = this.next[number]) numbers.push(number);
    return numbers;
  }
}

/**
 * One file of a model: its bytes and its index. Nodes, properties and references are each numbered in the order of
 * the file, so a node's descendants follow it directly. An entry is undefined where the file does not declare it.
 */
export class Document extends XmlFile {
  readonly nodeCount: number;
  readonly propertyCount: number;
  readonly referenceCount: number;
  private readonly declared: (Entry | Import | undefined)[];
  private children?: Groups;
  private properties?: Groups;
  private references?: Groups;
  private knownRoots?: number[];
  private knownImports?: Import[];
  private knownUses?: Int32Array;
  private knownLanguages?: Set<string>;

  constructor(readonly index: rows.FileIndex, source: Source) {
    super(index.path, source);
    this.nodeCount = rows.nodeCountOf(index);
    this.propertyCount = index.properties.length / PROPERTY;
    this.referenceCount = index.references.length / REFERENCE;
    this.declared = new Array(index.entries.length / ENTRY);
  }

  /** One more than the highest `number` of an entry or import. */
  get entryCount(): number {
    return this.declared.length;
  }

  get entries(): Entry[] {
    return this.declaredWhere((kind) => kind !== Kind.import) as Entry[];
  }

  get conceptEntries(): Entry[] {
    return this.declaredWhere((kind) => kind === Kind.concept) as Entry[];
  }

  get imports(): readonly Import[] {
    return this.knownImports ??= this.declaredWhere((kind) => kind === Kind.import) as Import[];
  }

  get moduleUses(): ModuleUse[] {
    return this.index.moduleUses;
  }

  /** By the number of each concept's entry, what a function gives for it. This makes no `Entry`. */
  mapConcepts<Result>(map: (language: string, id: string, number: number) => Result): (Result | undefined)[] {
    const { entries, languages } = this.index, results = [];
    for (let row = 0, number = 0; row < entries.length; row += ENTRY, number++) {
      results.push(
        entries[row + KIND] === Kind.concept
          ? map(
            languages[entries[row + ENTRY_OWNER]],
            decimalOf(entries[row + ENTRY_ID], entries[row + ENTRY_ID + 1]),
            number,
          )
          : undefined,
      );
    }
    return results;
  }

  entry(number: number): Entry {
    return this.at(number * ENTRY) as Entry;
  }

  private declaredWhere(isWanted: (kind: number) => boolean): (Entry | Import)[] {
    const { entries } = this.index;
    const found = [];
    for (let row = 0; row < entries.length; row += ENTRY) if (isWanted(entries[row + KIND])) found.push(this.at(row)!);
    return found;
  }

  private at(row: number): Entry | Import | undefined {
    return row < 0 ? undefined : this.declared[row / ENTRY] ??= this.declare(row);
  }

  private declare(row: number): Entry | Import {
    const { entries, languages, imports } = this.index;
    const kind = entries[row + KIND], owner = entries[row + ENTRY_OWNER];
    if (kind === Kind.import) return new Import(this, entries[row + TAG], row / ENTRY, imports[owner]);
    const concept = kind === Kind.concept ? undefined : this.at(owner) as Entry;
    const id = decimalOf(entries[row + ENTRY_ID], entries[row + ENTRY_ID + 1]);
    const language = concept?.language ?? languages[owner];
    return new Entry(this, entries[row + TAG], row / ENTRY, KINDS[kind], language, id, concept);
  }

  /** How many references go through an import. */
  usesOf({ number }: Import): number {
    return this.uses[number];
  }

  private get uses(): Int32Array {
    return this.knownUses ??= countUses(this.index);
  }

  /** Unlike the registry, this leaves out the languages that only declare a feature. */
  languagesOfNodes(): ReadonlySet<string> {
    return this.knownLanguages ??= languagesCounted(this.index, this.uses);
  }

  /** The nodes in a range whose concept passes a test, which is asked once about the number of each entry. */
  nodesWhere(accepts: (entry: number) => boolean, start: number = 0, end: number = this.nodeCount): number[] {
    const { nodes, entries } = this.index, verdicts = new Uint8Array(entries.length), found = [];
    for (let node = start; node < end; node++) {
      const row = nodes[node * NODE + CONCEPT];
      if (row >= 0 && (verdicts[row] ||= accepts(row / ENTRY) ? 1 : 2) === 1) found.push(node);
    }
    return found;
  }

  get roots(): number[] {
    if (this.knownRoots) return this.knownRoots;
    const { nodes } = this.index, roots = [];
    for (let row = 0; row < nodes.length; row += NODE) if (nodes[row + PARENT] < 0) roots.push(row / NODE);
    return this.knownRoots = roots;
  }

  /** Negative for a root. */
  parentOf(node: number): number {
    const row = this.index.nodes[node * NODE + PARENT];
    return row < 0 ? NONE : (row / NODE) | 0;
  }

  rootOf(node: number): number {
    return this.roots[lastAtMost(this.roots, node)];
  }

  /** The number after a node's last descendant. */
  endOf(node: number): number {
    let end = node + 1;
    while (end < this.nodeCount && this.parentOf(end) >= node) end++;
    return end;
  }

  childrenOf(node: number): number[] {
    return (this.children ??= new Groups(this.nodeCount, this.index.nodes, NODE)).of(node);
  }

  propertiesOf(node: number): number[] {
    return (this.properties ??= new Groups(this.nodeCount, this.index.properties, PROPERTY)).of(node);
  }

  referencesOf(node: number): number[] {
    return (this.references ??= new Groups(this.nodeCount, this.index.references, REFERENCE)).of(node);
  }

  conceptOf(node: number): Entry | undefined {
    return this.at(this.index.nodes[node * NODE + CONCEPT]) as Entry | undefined;
  }

  roleOf(node: number): Entry | undefined {
    return this.at(this.index.nodes[node * NODE + CHILD_ROLE]) as Entry | undefined;
  }

  /** The node's ID as the file spells it. */
  idOf(node: number): string | undefined {
    return this.attribute(this.index.nodes[node * NODE + TAG], "id");
  }

  /** The value of the property with this ID. Of repeats, the last counts, as in MPS. */
  valueIn(node: number, id: string): string | undefined {
    const groups = this.properties ??= new Groups(this.nodeCount, this.index.properties, PROPERTY);
    let last = NONE;
    for (let property = groups.first[node + 1]; property !== NONE; property = groups.next[property]) {
      if (this.propertyRole(property)?.id === id) last = property;
    }
    return last === NONE ? undefined : this.propertyValue(last);
  }

  nameOf(node: number): string | undefined {
    return this.valueIn(node, NAME_PROPERTY);
  }

  nodePlace(node: number, attribute?: string): Place {
    return rows.placeOfNode(this.index, node, attribute);
  }

  propertyOwner(property: number): number {
    return (this.index.properties[property * PROPERTY + OWNER] / NODE) | 0;
  }

  propertyRole(property: number): Entry | undefined {
    return this.at(this.index.properties[property * PROPERTY + ROLE]) as Entry | undefined;
  }

  propertyValue(property: number): string | undefined {
    return this.attribute(this.index.properties[property * PROPERTY + TAG], "value");
  }

  propertyPlace(property: number, attribute?: string): Place {
    const at = this.index.properties[property * PROPERTY + TAG];
    return { file: this.path, at, attribute, node: this.propertyOwner(property) };
  }

  referenceOwner(reference: number): number {
    return (this.index.references[reference * REFERENCE + OWNER] / NODE) | 0;
  }

  referenceRole(reference: number): Entry | undefined {
    return this.at(this.index.references[reference * REFERENCE + ROLE]) as Entry | undefined;
  }

  /** Undefined for a reference that is local, dynamic or faulty. */
  referenceImport(reference: number): Import | undefined {
    return this.at(this.index.references[reference * REFERENCE + MODEL]) as Import | undefined;
  }

  isLocal(reference: number): boolean {
    return this.index.references[reference * REFERENCE + MODEL] === LOCAL;
  }

  /** The references whose target's ID has this key; see `keyOfId`. */
  referencesTo([a, b, c]: Int32Array): number[] {
    const { references } = this.index, found = [];
    for (let at = TARGET_ID; at < references.length; at += REFERENCE) {
      if (references[at] === a && references[at + 1] === b && references[at + 2] === c) {
        found.push((at / REFERENCE) | 0);
      }
    }
    return found;
  }

  /** The ID that it points to, as the file spells it. */
  targetIdOf(reference: number): string {
    const tag = this.index.references[reference * REFERENCE + TAG];
    return this.attribute(tag, "node") ?? this.attribute(tag, "to")?.replace(/^[^:]*:/, "") ?? "";
  }

  /** The name that its target had when it was saved. */
  hintOf(reference: number): string | undefined {
    return this.attribute(this.index.references[reference * REFERENCE + TAG], "resolve");
  }

  /** That of the attribute that names a reference's target. */
  targetPlace(reference: number): Place {
    return this.referencePlace(reference, this.isLocal(reference) ? "node" : "to");
  }

  referencePlace(reference: number, attribute?: string): Place {
    return rows.placeOfReference(this.index, reference, attribute);
  }
}
