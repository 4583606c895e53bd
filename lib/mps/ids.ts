// The two kinds of ID in a model file, checked and turned from bytes into 32-bit cells.
import * as bytes from "../xml/source.ts";

/** The first cell of an ID that identifies no node. */
export const NO_ID = 0;
export const ID_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz$_ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const { hashBytes, maskOfLength } = bytes;
const PLUS = 0x2b, MINUS = 0x2d, TILDE = 0x7e;
/** By two bytes at once: 1 where both are digits or the zeros that pad a key. */
const DIGIT_PAIRS = new Uint8Array(1 << 16);
const digitBytes = new TextEncoder().encode(`${ID_DIGITS}\0`);
for (const byte of digitBytes) DIGIT_PAIRS[byte] = 1;
for (const byte of digitBytes) DIGIT_PAIRS.copyWithin(byte << 8, 0, 1 << 8);
/** By the first digit. Only 0 itself starts with 0. Of 11 digits, the first has four bits left: it is 1-9 or a-f. */
const LONGEST_ID = new Uint8Array(256).fill(10);
digitBytes.subarray(0, 16).forEach((byte, value) => LONGEST_ID[byte] = value === 0 ? 1 : 11);

/**
 * Checks a node ID and writes its key to three cells. A regular ID has one spelling of at most 11 digits,
 * so its text is its key. A foreign ID (`~…`) has any length, so its key is the tilde and a hash.
 * Like all XML, a regular ID must hold no zero byte.
 */
export function parseNodeId(view: DataView, start: number, end: number, cells: Int32Array, at: number): boolean {
  const length = end - start;
  const first = view.getUint8(start);
  if (length === 0 || length > 11 || first === TILDE) return parseForeignId(view, start, end, cells, at);
  const word0 = view.getInt32(start, true) & maskOfLength(length);
  const word1 = cells[at + 1] = view.getInt32(start + 4, true) & maskOfLength(length - 4);
  const word2 = cells[at + 2] = view.getInt32(start + 8, true) & maskOfLength(length - 8);
  const valid = (allDigits(word0) & allDigits(word1) & allDigits(word2)) === 1 && length <= LONGEST_ID[first];
  cells[at] = valid ? word0 : 0;
  return valid;
}

function parseForeignId(view: DataView, start: number, end: number, cells: Int32Array, at: number): boolean {
  const valid = end > start && view.getUint8(start) === TILDE;
  cells[at] = valid ? TILDE : 0;
  hashBytes(view, start, end, cells, at + 1);
  return valid;
}

function allDigits(word: number): number {
  return DIGIT_PAIRS[word & 0xffff] & DIGIT_PAIRS[word >>> 16];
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
