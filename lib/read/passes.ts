// Passes over whole tables. They take and give integers, so V8 compiles them quickly, and the code that judges runs only
// on what they pick. Marks are 1 for the nodes or entries that are meant, by number.
import { Kind } from "../mps/grammar.ts";
import * as rows from "./file_index.ts";
import type { FileIndex } from "./file_index.ts";

const { parent: PARENT, concept: CONCEPT, role: CHILD_ROLE, width: NODE } = rows.NodeRow;
const { owner: OWNER, width: PROPERTY } = rows.PropertyRow;
const { model: MODEL, width: REFERENCE } = rows.ReferenceRow;
const { kind: KIND, owner: ENTRY_OWNER, id: ENTRY_ID, width: ENTRY } = rows.EntryRow;

/** The two cells of the ID of a concept or feature. */
export function halvesOf(id: string): Int32Array {
  return Int32Array.of(Number(BigInt.asIntN(32, BigInt(id))), Number(BigInt(id) >> 32n));
}

/** The entries of a kind that have an ID. */
export function entriesWithId({ entries }: FileIndex, kind: Kind, id: Int32Array): number[] {
  const found = [];
  for (let row = 0; row < entries.length; row += ENTRY) {
    if (entries[row + ENTRY_ID] === id[0] && entries[row + ENTRY_ID + 1] === id[1] && entries[row + KIND] === kind) {
      found.push(row / ENTRY);
    }
  }
  return found;
}

/** Marks the entries of the concepts whose language passes a test. */
export function markConcepts({ entries, languages }: FileIndex, accepts: (language: string) => boolean): Uint8Array {
  const verdicts = languages.map(accepts), marks = new Uint8Array(entries.length / ENTRY);
  for (let row = verdicts.includes(true) ? 0 : entries.length; row < entries.length; row += ENTRY) {
    if (entries[row + KIND] === Kind.concept && verdicts[entries[row + ENTRY_OWNER]]) marks[row / ENTRY] = 1;
  }
  return marks;
}

/** The languages of the concepts that have a count. */
export function languagesCounted({ entries, languages }: FileIndex, counts: Int32Array): Set<string> {
  const found = new Set<string>();
  for (let row = 0, number = 0; row < entries.length; row += ENTRY, number++) {
    if (counts[number] > 0 && entries[row + KIND] === Kind.concept) found.add(languages[entries[row + ENTRY_OWNER]]);
  }
  return found;
}

/** Marks the nodes whose concept or role is marked, and all below them. */
export function markSubtrees({ nodes }: FileIndex, entries: Uint8Array): { marks: Uint8Array; count: number } {
  const marks = new Uint8Array(nodes.length / NODE);
  return { marks, count: entries.includes(1) ? spreadMarks(nodes, entries, marks) : 0 };
}

function spreadMarks(nodes: Int32Array, entries: Uint8Array, marks: Uint8Array): number {
  let count = 0;
  for (let row = 0, node = 0; row < nodes.length; row += NODE, node++) {
    const parent = nodes[row + PARENT], concept = nodes[row + CONCEPT], role = nodes[row + CHILD_ROLE];
    count += marks[node] = (parent < 0 ? 0 : marks[(parent / NODE) | 0]) |
      (concept < 0 ? 0 : entries[(concept / ENTRY) | 0]) | (role < 0 ? 0 : entries[(role / ENTRY) | 0]);
  }
  return count;
}

/** For each entry, how many nodes have that concept, and how many references go through that import. */
export function countUses({ nodes, references, entries }: FileIndex): Int32Array {
  const counts = new Int32Array(entries.length / ENTRY);
  countColumn(nodes, CONCEPT, NODE, counts);
  countColumn(references, MODEL, REFERENCE, counts);
  return counts;
}

function countColumn(table: Int32Array, column: number, width: number, counts: Int32Array): void {
  for (let at = column; at < table.length; at += width) if (table[at] >= 0) counts[(table[at] / ENTRY) | 0]++;
}

export function nodesOfConcepts({ nodes }: FileIndex, entries: Uint8Array): number[] {
  return entries.includes(1) ? rowsWhere(nodes, CONCEPT, NODE, entries, ENTRY) : [];
}

export function childrenOfNodes({ nodes }: FileIndex, parents: Uint8Array): number[] {
  return rowsWhere(nodes, PARENT, NODE, parents, NODE);
}

export function propertiesOfNodes({ properties }: FileIndex, owners: Uint8Array): number[] {
  return rowsWhere(properties, OWNER, PROPERTY, owners, NODE);
}

export function referencesOfNodes({ references }: FileIndex, owners: Uint8Array): number[] {
  return rowsWhere(references, OWNER, REFERENCE, owners, NODE);
}

/** The numbers of the rows whose cell in a column points to a marked row, in a table whose width is `unit`. */
function rowsWhere(table: Int32Array, column: number, width: number, marks: Uint8Array, unit: number): number[] {
  const found = [];
  for (let at = column, number = 0; at < table.length; at += width, number++) {
    if (table[at] >= 0 && marks[(table[at] / unit) | 0] !== 0) found.push(number);
  }
  return found;
}
