import { NO_ID } from "../mps/ids.ts";
import { type FileIndex, NodeRow } from "./file_index.ts";
import { KeyTable } from "./key_table.ts";

const { id: ID, width: NODE } = NodeRow;

export interface NodePosition {
  /** A position in the indexes that the table was built from. */
  file: number;
  row: number;
}

/** The nodes of all files of a model, by ID. Where an ID repeats, its first node counts, as in MPS. */
export class NodeTable {
  private readonly numbers = new KeyTable();
  /** A node's number is its row plus its file's start. */
  private starts: number[] = [];

  /** Fills the table anew. Returns the nodes that repeat an ID. */
  build(indexes: readonly FileIndex[]): NodePosition[] {
    let total = 0;
    this.starts = indexes.map(({ nodes }) => (total += nodes.length) - nodes.length);
    this.numbers.reset(total / NODE);
    const repeats: NodePosition[] = [];
    indexes.forEach(({ nodes }, file) => this.addNodes(nodes, file, repeats));
    return repeats;
  }

  private addNodes(nodes: Int32Array, file: number, repeats: NodePosition[]): void {
    const { numbers } = this;
    const start = this.starts[file];
    for (let row = 0; row < nodes.length; row += NODE) {
      if (nodes[row + ID] === NO_ID) continue;
      if (numbers.add(nodes[row + ID], nodes[row + ID + 1], nodes[row + ID + 2], start + row) >= 0) {
        repeats.push({ file, row });
      }
    }
  }

  /** Whether a node has the ID in three cells. */
  has(cells: Int32Array, at: number): boolean {
    return this.numbers.get(cells[at], cells[at + 1], cells[at + 2]) >= 0;
  }

  find(cells: Int32Array, at: number): NodePosition | undefined {
    const number = this.numbers.get(cells[at], cells[at + 1], cells[at + 2]);
    if (number < 0) return undefined;
    const file = lastAtMost(this.starts, number);
    return { file, row: number - this.starts[file] };
  }

  /** Counts the IDs inside unknown or misplaced elements as present. {@link find} cannot be used after this. */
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
