// The two kinds of ID in a model file, checked and turned from bytes into 32-bit cells.
import * as bytes from "../xml/source.ts";

/** The first cell of an ID that identifies no node. */
export const NO_ID = 0;

const { hashBytes, maskOfLength } = bytes;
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
  // The value is `high * 2 ** 16 + low`, so that a double holds `high` exactly. Digits come in groups of four.
  let high = 0, low = 0;
  for (let length = ((end - start - 1) & 3) + 1; start < end; start += length, length = 4) {
    const digits = (view.getInt32(start) ^ 0x30303030) >> (32 - 8 * length);
    if (((digits | ((digits & 0x0f0f0f0f) + 0x06060606)) & ~0x0f0f0f0f) !== 0) return false;
    const pairs = ((digits >> 8) & 0xff00ff) * 10 + (digits & 0xff00ff);
    const group = (pairs >> 16) * 100 + (pairs & 0xffff);
    low = low * 10_000 + (sign === MINUS ? 0 - group : group);
    high = high * 10_000 + (low >> 16);
    low &= 0xffff;
  }
  if (high < -(2 ** 47) || high >= 2 ** 47) return false;
  cells[at] = (high << 16) | low;
  cells[at + 1] = Math.floor(high / 2 ** 16);
  return true;
}
