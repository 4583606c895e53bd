// The facts of one file, as rows of integers. Text stays in the file: each row holds the offset of its tag.
import type { Fault, Place } from "../findings/fault.ts";
import type { FileRole } from "../mps/grammar.ts";
import type { ModelReference } from "../mps/references.ts";
import type { ModuleUse } from "./entries.ts";

/** The value of a cell that points to no row. */
export const NONE = -1;

// In here a row is named by the offset of its first cell, and elsewhere by its number.
// An `id` takes three cells (see parseNodeId).
export const NodeRow = { tag: 0, parent: 1, concept: 2, role: 3, id: 4, width: 7 } as const;
/** `previous` links to an earlier row with the same role. */
export const PropertyRow = { tag: 0, owner: 1, role: 2, previous: 3, width: 4 } as const;
/** `model` is the row of an import, {@link LOCAL}, or NONE where the reference is faulty. */
export const ReferenceRow = { ...PropertyRow, model: 4, id: 5, width: 8 } as const;
export const LOCAL = -2;
/**
 * What an index stands for: a concept, a feature or an import. `owner` is a feature's concept row, or a
 * position in `languages` or `imports`. `lastUse` starts the chain of `previous`. The entry is found by two keys of
 * four cells each (see `findKey`): its `kind` and index, and a `scope` and its `id`.
 */
export const EntryRow = { tag: 0, owner: 1, lastUse: 2, kind: 3, scope: 7, id: 8, width: 11 } as const;

/** A file of a model. */
export interface ModelFile {
  path: string;
  role: FileRole;
}

/** A model that MPS stored in its binary form, which mops reads and never writes. */
export function isBinaryModel(path: string): boolean {
  return path.endsWith(".mpb");
}

/** How far a file is read: to the model's name, to the end of its imports, to its first node, or to its end. */
export type Extent = "name" | "imports" | "head" | "whole";

/** Outside this folder, its rows are read through `Document`, `NodeTable` and `passes.ts` alone. */
export interface FileIndex extends ModelFile {
  /** `unread` leaves one fault and no rows. */
  state: Extent | "unread";
  /** The offset of `<model>`, and its `ref` if that is valid. */
  modelTag: number;
  model: ModelReference | undefined;
  /** Model IDs and language UUIDs, "" where invalid. */
  imports: string[];
  languages: string[];
  /** Those with a valid ID. */
  moduleUses: ModuleUse[];
  nodes: Int32Array;
  properties: Int32Array;
  references: Int32Array;
  entries: Int32Array;
  /** The IDs inside unknown or misplaced elements, three cells each. References to them are not dangling. */
  strayIds: number[];
  faults: Fault[];
}

const NO_ROWS = new Int32Array(0), NO_ITEMS: never[] = [];

export function emptyIndex({ path, role }: ModelFile, state: FileIndex["state"], faults: Fault[] = []): FileIndex {
  return {
    path,
    role,
    state,
    modelTag: 0,
    model: undefined,
    imports: [],
    languages: [],
    moduleUses: [],
    nodes: NO_ROWS,
    properties: NO_ROWS,
    references: NO_ROWS,
    entries: NO_ROWS,
    strayIds: [],
    faults,
  };
}

export function nodeCountOf({ nodes }: FileIndex): number {
  return nodes.length / NodeRow.width;
}

export function placeOfNode({ path, nodes }: FileIndex, node: number, attribute?: string): Place {
  return { file: path, at: nodes[node * NodeRow.width + NodeRow.tag], attribute, node };
}

export function placeOfReference({ path, references }: FileIndex, reference: number, attribute?: string): Place {
  const row = reference * ReferenceRow.width;
  const node = references[row + ReferenceRow.owner] / NodeRow.width;
  return { file: path, at: references[row + ReferenceRow.tag], attribute, node };
}

/** Drops all that the structural checks of a model do not need, so that less passes between threads. */
export function slim(index: FileIndex): FileIndex {
  index.imports = index.languages = index.moduleUses = NO_ITEMS;
  index.properties = index.entries = NO_ROWS;
  return index;
}

const TABLES = ["nodes", "properties", "references", "entries"] as const;

export function cellsIn(index: FileIndex): number {
  return TABLES.reduce((sum, table) => sum + index[table].length, 0);
}

/** The rows of a new index are on loan, and the next file overwrites them. This moves them to lasting cells. */
export function keepRows(index: FileIndex, cells: Int32Array = new Int32Array(cellsIn(index)), at = 0): void {
  for (const table of TABLES) {
    const rows = index[table];
    if (rows.length > 0) cells.set(rows, at);
    index[table] = rows.length > 0 ? cells.subarray(at, at += rows.length) : NO_ROWS;
  }
}
