import * as ids from "../mps/ids.ts";
import { EntryRow, type FileIndex, LOCAL, NodeRow, ReferenceRow } from "./file_index.ts";
import * as keys from "./key_table.ts";

const { NO_ID } = ids, { hashKey } = keys;
const { id: ID, width: NODE } = NodeRow;
const { model: MODEL, id: TARGET_ID, width: REFERENCE } = ReferenceRow;
const { width: ENTRY } = EntryRow;
const EMPTY = 0;

export interface NodePosition {
  /** A position in the indexes that the table was built from. */
  file: number;
  node: number;
}

let reused = new Int32Array(0);

/** Zeros that last until the next are borrowed. */
function borrowCells(count: number): Int32Array {
  return count > reused.length ? reused = new Int32Array(4 * count) : reused.fill(0, 0, count);
}

/** The nodes of all files of a model, by ID. Where an ID repeats, its first node counts, as in MPS. */
export class NodeTable {
  /** The nodes that repeat an ID. */
  readonly repeats: NodePosition[] = [];
  /** The rows of all files, and where those of each start. */
  private readonly rows: Int32Array;
  private readonly starts: number[] = [];
  /** Open-addressed. A slot holds where an ID stands in the rows, and at most half are taken. */
  private readonly slots: Int32Array;
  private readonly shift: number;
  private readonly mask: number;
  private strays?: keys.KeyTable;

  /** `allocate` gives at least that many zeros. Without it, the table lasts only until the next such one is built. */
  constructor(private readonly indexes: readonly FileIndex[], allocate: (count: number) => Int32Array = borrowCells) {
    let total = 0;
    for (const { nodes } of indexes) total = this.starts[this.starts.push(total) - 1] + nodes.length;
    const bits = 32 - Math.clz32(((2 * total / NODE) | 0) + 1), isSingle = indexes.length === 1;
    this.shift = 32 - bits;
    this.mask = (1 << bits) - 1;
    this.slots = allocate((1 << bits) + (isSingle ? 0 : total));
    this.rows = isSingle ? indexes[0].nodes : this.slots.subarray(1 << bits);
    if (!isSingle) indexes.forEach(({ nodes }, file) => this.rows.set(nodes, this.starts[file]));
    this.addNodes(total);
  }

  private addNodes(end: number): void {
    const { rows, slots } = this;
    for (let at = ID; at < end; at += NODE) {
      if (rows[at] === NO_ID) continue;
      const slot = this.slotOf(rows, at);
      if (slots[slot] === EMPTY) slots[slot] = at;
      else this.repeats.push(this.positionOf(at));
    }
  }

  /** The slot of the ID that stands in some cells, or the empty one that it would take. */
  private slotOf(cells: Int32Array, at: number): number {
    const { rows, slots, mask } = this, a = cells[at], b = cells[at + 1], c = cells[at + 2];
    let slot = (hashKey(a, b, c) >> this.shift) & mask;
    for (let id; (id = slots[slot]) !== EMPTY; slot = (slot + 1) & mask) {
      if (((rows[id] ^ a) | (rows[id + 1] ^ b) | (rows[id + 2] ^ c)) === 0) break;
    }
    return slot;
  }

  private positionOf(id: number): NodePosition {
    const file = lastAtMost(this.starts, id);
    return { file, node: ((id - this.starts[file]) / NODE) | 0 };
  }

  /** The numbers of a file's local references that point to no node, nor into an unknown or misplaced element. */
  unresolvedIn({ references }: FileIndex): number[] {
    const unresolved: number[] = [];
    for (let row = 0; row < references.length; row += REFERENCE) {
      if (references[row + MODEL] === LOCAL && this.slots[this.slotOf(references, row + TARGET_ID)] === EMPTY) {
        unresolved.push(row / REFERENCE);
      }
    }
    return unresolved.filter((number) => !this.isStray(references, number * REFERENCE + TARGET_ID));
  }

  private isStray(cells: Int32Array, at: number): boolean {
    if (!this.strays) {
      this.strays = new keys.KeyTable();
      for (const { strayIds: ids } of this.indexes) {
        for (let id = 0; id < ids.length; id += 3) this.strays.add(ids[id], ids[id + 1], ids[id + 2], 0);
      }
    }
    return this.strays.get(cells[at], cells[at + 1], cells[at + 2]) >= 0;
  }

  /** The numbers of a file's references whose import has a table, by its `number`, and whose target is not in that. */
  static missesIn({ references }: FileIndex, tables: readonly (NodeTable | null)[]): number[] {
    const misses: number[] = [];
    for (let row = 0; row < references.length; row += REFERENCE) {
      const table = references[row + MODEL] < 0 ? null : tables[(references[row + MODEL] / ENTRY) | 0];
      if (table !== null && table.slots[table.slotOf(references, row + TARGET_ID)] === EMPTY) {
        misses.push(row / REFERENCE);
      }
    }
    return misses;
  }

  /** The first node with the ID of a given one. */
  firstLike({ nodes }: FileIndex, node: number): NodePosition | undefined {
    return this.find(nodes, node * NODE + ID);
  }

  targetOf({ references }: FileIndex, reference: number): NodePosition | undefined {
    return this.find(references, reference * REFERENCE + TARGET_ID);
  }

  /** The node whose ID has this key; see `keyOfId`. */
  find(cells: Int32Array, at: number = 0): NodePosition | undefined {
    const id = this.slots[this.slotOf(cells, at)];
    return id === EMPTY ? undefined : this.positionOf(id);
  }
}

/** The position of the last item of a sorted list that is not above the value. */
export function lastAtMost(sorted: readonly number[], value: number): number {
  let position = 0;
  for (let last = sorted.length - 1; position < last;) {
    const middle = (position + last + 1) >> 1;
    if (sorted[middle] <= value) position = middle;
    else last = middle - 1;
  }
  return position;
}
