// What the readers of a file share. Indexing is synchronous, so each thread needs this state only once,
// and as constants of a module its parts cost optimised code no look-up.
import type { Claim, Fault, Place } from "../findings/fault.ts";
import { ATTRIBUTES, ELEMENTS, Kind } from "../mps/grammar.ts";
import { LIMITS } from "../xml/limits.ts";
import type { Attribute } from "../xml/names.ts";
import * as bytes from "../xml/source.ts";
import { Tokenizer } from "../xml/tokenizer.ts";
import { emptyIndex, EntryRow, type FileIndex, type ModelFile, NodeRow, NONE } from "./file_index.ts";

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
const { kind: KIND } = EntryRow;
const MAX_BUCKETS = 1 << 20;
/** Random, as in `KeyTable`. */
const SEED = (Math.random() * 2 ** 31) | 0;
const xml = new Tokenizer(ELEMENTS, ATTRIBUTES);
const tables = { nodes: new Rows(), properties: new Rows(), references: new Rows(), entries: new Rows() };
/** By hash: the last of a chain of keys within the rows of entries, or 0. */
const buckets = new Int32Array(MAX_BUCKETS);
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
  bucketMask: 0,
};

/** The kind of the open element at each depth. */
const open = new Uint8Array(LIMITS.depth + 2).fill(Kind.document, 0, 1);

export const builder = { xml, open, ...tables, scratch, current } as const;

export function startFile(file: ModelFile, source: bytes.Source): void {
  xml.reset(source);
  // To V8 it is a constant until it is assigned, and only a huge file brings another view.
  if (current.view !== source.view) current.view = source.view;
  current.index = emptyIndex(file, "whole");
  current.node = NONE;
  tables.nodes.length =
    tables.properties.length =
    tables.references.length =
    tables.entries.length =
      0;
  current.bucketMask = (MAX_BUCKETS - 1) & (-1 >>> Math.clz32((source.length >> 7) | 4095));
  buckets.fill(0, 0, current.bucketMask + 1);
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
  const key = findKey(kind, low, high, entry < 0 ? 0 : entry + KIND);
  return key === 0 ? -1 : key - KIND;
}

/**
 * Where a key stands in the rows of entries, or 0. One that is new is written to `free`, unless that is 0.
 * A key's fourth cell leads to the next with the same hash. A `KeyTable` here makes reading a tenth slower.
 */
export function findKey(scope: number, low: number, high: number, free: number): number {
  const { cells } = tables.entries;
  const hash = Math.imul(Math.imul(low ^ SEED, 0x2c1b3c6d) ^ Math.imul(high ^ SEED, 0x297a2d39) ^ scope, 0x5bd1e995);
  const bucket = (hash ^ (hash >> 20)) & current.bucketMask;
  for (let key = buckets[bucket]; key !== 0; key = cells[key + 3]) {
    if (((cells[key] ^ scope) | (cells[key + 1] ^ low) | (cells[key + 2] ^ high)) === 0) return key;
  }
  if (free === 0) return 0;
  cells[free] = scope;
  cells[free + 1] = low;
  cells[free + 2] = high;
  cells[free + 3] = buckets[bucket];
  buckets[bucket] = free;
  return 0;
}
