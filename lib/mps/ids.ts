// The two kinds of ID in a model file, checked and turned from bytes into 32-bit cells.
import { hashBytes, maskOfLength } from "../xml/source.ts";

/** The first cell of an ID that identifies no node. */
export const NO_ID = 0;

const PLUS = 0x2b, MINUS = 0x2d, ZERO = 0x30, LAST_FIRST_DIGIT = 0x66, TILDE = 0x7e;
const TOP_BITS = ~0x7f7f7f7f;

/**
 * Checks a node ID and writes its key to three cells. A regular ID has one spelling of at most 11 digits,
 * so its text is its key. A foreign ID (`~…`) has any length, so its key is the tilde and a hash.
 */
export function parseNodeId(view: DataView, start: number, end: number, cells: Int32Array, at: number): boolean {
  const length = end - start;
  const first = view.getUint8(start);
  if (length === 0 || length > 11 || first === TILDE) return parseForeignId(view, start, end, cells, at);
  const mask0 = maskOfLength(length), mask1 = maskOfLength(length - 4), mask2 = maskOfLength(length - 8);
  const word0 = view.getInt32(start, true) & mask0;
  const word1 = cells[at + 1] = view.getInt32(start + 4, true) & mask1;
  const word2 = cells[at + 2] = view.getInt32(start + 8, true) & mask2;
  const digits = ((nonDigits(word0) & mask0) | (nonDigits(word1) & mask1) | (nonDigits(word2) & mask2)) === 0;
  // Of 11 digits, the first has four bits left: it is 1-9 or a-f.
  const fits = length < 11 || (first > ZERO && first <= 0x39) || (first >= 0x61 && first <= LAST_FIRST_DIGIT);
  const valid = digits && fits && (first !== ZERO || length === 1);
  cells[at] = valid ? word0 : 0;
  return valid;
}

function parseForeignId(view: DataView, start: number, end: number, cells: Int32Array, at: number): boolean {
  const valid = end > start && view.getUint8(start) === TILDE;
  cells[at] = valid ? TILDE : 0;
  hashBytes(view, start, end, cells, at + 1);
  return valid;
}

/** Sets the top bit of each byte that is not one of 0-9, a-z, A-Z, $ and _. */
function nonDigits(word: number): number {
  // Adding 0x80 - n to a 7-bit byte sets its top bit exactly if the byte is at least n.
  const ascii = word & 0x7f7f7f7f;
  const lower = ascii | 0x20202020;
  const letters = (lower + 0x1f1f1f1f) & ~(lower + 0x05050505);
  const numerals = (ascii + 0x50505050) & ~(ascii + 0x46464646);
  const notSigns = ((ascii ^ 0x24242424) + 0x7f7f7f7f) & ((ascii ^ 0x5f5f5f5f) + 0x7f7f7f7f);
  return (word | (notSigns & ~(letters | numerals))) & TOP_BITS;
}

/** Checks a signed decimal as Java's `Long.parseLong` does, and writes its low and high half to two cells. */
export function parseLong(view: DataView, start: number, end: number, cells: Int32Array, at: number): boolean {
  const sign = view.getUint8(start);
  if (sign === MINUS || sign === PLUS) start++;
  if (start >= end) return false;
  while (end - start > 19 && view.getUint8(start) === ZERO) start++;
  // Three parts that each fit an integer: one digit, and twice nine.
  const top = end - start === 19 ? parseDigits(view, start, ++start) : 0;
  const split = Math.max(start, end - 9);
  const middle = parseDigits(view, start, split);
  const bottom = parseDigits(view, split, end);
  if (end - start > 18 || (top | middle | bottom) < 0) return false;
  if (top === 9 && (middle - 223_372_036 || bottom - (sign === MINUS ? 854_775_808 : 854_775_807)) > 0) return false;
  const high = top * 1e9 + middle;
  const low = (Math.imul(high, 1e9) + bottom) | 0;
  const carry = Math.round((high * 1e9 + bottom - (low >>> 0)) / 2 ** 32);
  cells[at] = sign === MINUS ? 0 - low : low;
  cells[at + 1] = sign !== MINUS ? carry : low === 0 ? 0 - carry : ~carry;
  return true;
}

function parseDigits(view: DataView, start: number, end: number): number {
  let value = 0;
  for (let i = start; i < end; i++) {
    const digit = view.getUint8(i) - ZERO;
    if (digit < 0 || digit > 9) return -1;
    value = (Math.imul(value, 10) + digit) | 0;
  }
  return value;
}
