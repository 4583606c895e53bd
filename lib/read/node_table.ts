import * as ids from "../mps/ids.ts";
import { type FileIndex, LOCAL, NodeRow, ReferenceRow } from "./file_index.ts";
import { KeyTable } from "./key_table.ts";

const { NO_ID } = ids;
const { id: ID, width: NODE } = NodeRow;
const { model: MODEL, id: TARGET_ID, width: REFERENCE } = ReferenceRow;

export interface NodePosition {
  /** A position in the indexes that the table was built from. */
  file: number;
  node: number;
}

/** The nodes of all files of a model, by ID. Where an ID repeats, its first node counts, as in MPS. */
export class NodeTable {
  private readonly numbers = new KeyTable();
  /** A node's number is its row plus its file's start. */
  private starts: number[] = [];

  /** Fills the table anew. Returns the nodes that repeat an ID. */
  build(indexes: readonly FileIndex[]): NodePosition[] {
    const repeats: NodePosition[] = [];
    let total = 0;
    this.starts = [];
    for (const { nodes } of indexes) total += nodes.length;
    this.numbers.reset((total / NODE) | 0);
    for (let file = 0, start = 0; file < indexes.length; start += indexes[file++].nodes.length) {
      this.starts.push(start);
      this.addNodes(indexes[file].nodes, file, repeats);
    }
    return repeats;
  }

  private addNodes(nodes: Int32Array, file: number, repeats: NodePosition[]): void {
    const { numbers } = this;
    const start = this.starts[file];
    for (let row = 0; row < nodes.length; row += NODE) {
      if (nodes[row + ID] === NO_ID) continue;
      if (numbers.add(nodes[row + ID], nodes[row + ID + 1], nodes[row + ID + 2], start + row) >= 0) {
        repeats.push({ file, node: row / NODE });
      }
    }
  }

  /** The numbers of a file's local references that point to no node. */
  unresolvedIn({ references }: FileIndex): number[] {
    const unresolved: number[] = [];
    for (let row = 0; row < references.length; row += REFERENCE) {
      if (references[row + MODEL] !== LOCAL) continue;
      const at = row + TARGET_ID;
      if (this.numbers.get(references[at], references[at + 1], references[at + 2]) < 0) {
        unresolved.push(row / REFERENCE);
      }
    }
    return unresolved;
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
    const number = this.numbers.get(cells[at], cells[at + 1], cells[at + 2]);
    if (number < 0) return undefined;
    const file = lastAtMost(this.starts, number);
    return { file, node: (number - this.starts[file]) / NODE };
  }

  /** Counts the IDs inside unknown or misplaced elements as present. Only {@link unresolvedIn} works after this. */
  addStrays(indexes: readonly FileIndex[]): void {
    for (const { strayIds } of indexes) {
      for (let at = 0; at < strayIds.length; at += 3) {
        this.numbers.add(strayIds[at], strayIds[at + 1], strayIds[at + 2], 0);
      }
    }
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
