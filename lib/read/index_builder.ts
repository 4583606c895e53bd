// What the readers of a file share. Indexing is synchronous, so each thread needs this state only once,
// and as constants of a module its parts cost optimised code no look-up.
import type { Claim, Fault, Place } from "../findings/fault.ts";
import { ATTRIBUTES, ELEMENTS, Kind } from "../mps/grammar.ts";
import { LIMITS } from "../xml/limits.ts";
import type { Attribute } from "../xml/names.ts";
import * as bytes from "../xml/source.ts";
import { Tokenizer } from "../xml/tokenizer.ts";
import { emptyIndex, type FileIndex, type ModelFile, NodeRow, NONE } from "./file_index.ts";
import { KeyTable } from "./key_table.ts";

/** A fault after which the rest of a file means nothing. */
export class Unreadable extends Error {
  constructor(readonly fault: Fault) {
    super(fault.code);
  }
}

export class Rows {
  cells: Int32Array = new Int32Array(1 << 19);
  length = 0;

  /** Appends a row, whose cells hold stale values, and returns it. `cells` may be replaced. */
  add(width: number): number {
    const row = this.length;
    this.length = row + width;
    if (this.length > this.cells.length) this.grow();
    return row;
  }

  filled(): Int32Array {
    return this.cells.subarray(0, this.length);
  }

  private grow(): void {
    const cells = new Int32Array(4 * this.cells.length);
    cells.set(this.cells);
    this.cells = cells;
  }
}

const { hashBytes, maskOfLength } = bytes;
const xml = new Tokenizer(ELEMENTS, ATTRIBUTES);
const tables = { nodes: new Rows(), properties: new Rows(), references: new Rows(), entries: new Rows() };
/** Registry and import entries, by kind and index, and by scope and ID. */
const indexKeys = new KeyTable(), idKeys = new KeyTable();
/** Cells for a value that is checked but not kept. */
const scratch = new Int32Array(3);
const current = {
  /** Of the file's bytes. */
  view: new bytes.Source(bytes.borrowBytes(0), 0).view,
  index: emptyIndex({ path: "", role: "standalone" }, "whole"),
  /** The rows of the open node and the open registry concept. */
  node: NONE,
  concept: NONE,
  /** The row of that concept's first entry, if the registry repeats it. */
  firstOfConcept: NONE,
};

/** The kind of the open element at each depth. */
const open = new Uint8Array(LIMITS.depth + 2).fill(Kind.document, 0, 1);

export const builder = { xml, open, ...tables, idKeys, scratch, current } as const;

export function startFile(file: ModelFile, source: bytes.Source): void {
  xml.reset(source);
  // V8 compiles a field that was never assigned as a constant, and only a huge file brings another view.
  if (current.view !== source.view) current.view = source.view;
  current.index = emptyIndex(file, "whole");
  current.node = NONE;
  tables.nodes.length =
    tables.properties.length =
    tables.references.length =
    tables.entries.length =
      0;
  indexKeys.reset(Math.min(source.length >> 6, 2000));
  idKeys.reset(Math.min(source.length >> 7, 1000));
}

export function finishFile(): FileIndex {
  const { index } = current;
  index.nodes = tables.nodes.filled();
  index.properties = tables.properties.filled();
  index.references = tables.references.filled();
  index.entries = tables.entries.filled();
  return index;
}

/** Whether the current tag has an attribute. */
export function has(attribute: Attribute): boolean {
  return (xml.tag.attributeMask & attribute.bit) !== 0;
}

/** A place in this file; by default the current tag. */
export function here(attribute?: Attribute, at: number = xml.start): Place {
  return { file: current.index.path, at, attribute: attribute?.name };
}

/** Records a fault of the current tag, or of one of its attributes. */
export function fault(claim: Claim & Partial<Omit<Fault, keyof Claim>>, attribute?: Attribute): void {
  const { index } = current;
  const node = current.node === NONE ? undefined : current.node / NodeRow.width;
  if (index.faults.push({ ...here(attribute), node, ...claim }) > LIMITS.findings) {
    throw new Unreadable({ code: "limit-exceeded", file: index.path, data: { limit: "findings" } });
  }
}

/** Where the value of an attribute of the current tag starts, or NONE. */
export function startOf(attribute: Attribute): number {
  return has(attribute) ? attribute.start : NONE;
}

/** The entry of this kind that the index in a byte range stands for, or NONE. An index that is free gets `entry`. */
export function findEntry(kind: number, start: number, end: number, entry: number): number {
  const { view } = current;
  const length = (end - start) | 0;
  // MPS writes indices of at most six bytes, which are their own key.
  let low = view.getInt32(start, true) & maskOfLength(length);
  let high = view.getInt32((start + 4) | 0, true) & maskOfLength((length - 4) | 0);
  if (length > 8) {
    hashBytes(view, start, end, scratch, 0);
    low = scratch[0];
    high = scratch[1];
  }
  return entry === NONE ? indexKeys.get(kind, low, high) : indexKeys.add(kind, low, high, entry);
}
