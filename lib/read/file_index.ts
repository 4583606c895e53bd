// The facts of one file, as rows of integers. Text stays in the file: each row holds the offset of its tag.
import type { Code } from "../findings/catalogue.ts";
import type { ModelReference } from "../mps/references.ts";

/** The value of a cell that points to no row. */
export const NONE = -1;
export const MAX_FINDINGS = 100_000;

// A row is named by the offset of its first cell. An `id` takes three cells (see parseNodeId).
export const NodeRow = { tag: 0, parent: 1, concept: 2, role: 3, id: 4, width: 7 } as const;
/** `previous` links to an earlier row with the same role. */
export const PropertyRow = { tag: 0, owner: 1, role: 2, previous: 3, width: 4 } as const;
/** `model` is the row of an import, {@link LOCAL}, or NONE where the reference is faulty. */
export const ReferenceRow = { ...PropertyRow, model: 4, id: 5, width: 8 } as const;
export const LOCAL = -2;
/**
 * What an index stands for: a concept, a feature or an import. `owner` is a feature's concept row, or a
 * position in `languages` or `imports`. `id` takes two cells. `lastUse` starts the chain of `previous`.
 */
export const EntryRow = { tag: 0, kind: 1, owner: 2, id: 3, lastUse: 5, width: 6 } as const;

export type FileRole = "standalone" | "header" | "root";

/** A place in a file: the offset of a tag or other text, narrowed to one of the tag's attributes. */
export interface Place {
  at?: number;
  attribute?: string;
  /** The row of the node that holds the place. */
  node?: number;
}

/** The bare fact behind a finding. The catalogue words it later, and only if it is reported. */
export interface Fault extends Place {
  code: Code;
  /** What the check knew and the place does not show. */
  detail?: string;
  /** What repeats of this fault have in common, if that is not the attribute's value. */
  subject?: string;
  /** The kind of element whose grammar rule is broken. */
  kind?: number;
  related?: Place;
}

export interface FileIndex {
  /** `unread` leaves one fault and no rows; `skipped` is a file that a filter did not want. */
  state: "read" | "unread" | "skipped";
  /** The offset of `<model>`, and its `ref` if that is valid. */
  modelTag: number;
  model: ModelReference | undefined;
  /** Model IDs and language UUIDs, "" where invalid. */
  imports: string[];
  languages: string[];
  nodes: Int32Array;
  properties: Int32Array;
  references: Int32Array;
  entries: Int32Array;
  /** The IDs inside unknown or misplaced elements, three cells each. References to them are not dangling. */
  strayIds: number[];
  faults: Fault[];
}

const NO_ROWS = new Int32Array(0);

export function emptyIndex(state: FileIndex["state"], faults: Fault[] = []): FileIndex {
  return {
    state,
    modelTag: 0,
    model: undefined,
    imports: [],
    languages: [],
    nodes: NO_ROWS,
    properties: NO_ROWS,
    references: NO_ROWS,
    entries: NO_ROWS,
    strayIds: [],
    faults,
  };
}

const TABLES = ["nodes", "properties", "references", "entries"] as const;

export function cellsIn(index: FileIndex): number {
  return TABLES.reduce((sum, table) => sum + index[table].length, 0);
}

/** The rows of a new index are on loan, and the next file overwrites them. This moves them to lasting cells. */
export function keepRows(index: FileIndex, cells: Int32Array = new Int32Array(cellsIn(index)), at = 0): void {
  for (const table of TABLES) {
    cells.set(index[table], at);
    index[table] = cells.subarray(at, at += index[table].length);
  }
}
