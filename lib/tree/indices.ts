// The indices that MPS derives from IDs. Where one is taken, the next number is tried.
import { ID_DIGITS } from "../mps/ids.ts";
import type { ModelReference } from "../mps/references.ts";

const IMPORT_INDICES = 36 ** 4;

/** Java's hash of a signed decimal long: its two halves, XORed. */
export function hashOfLong(id: string): number {
  // In two halves, since BigInt is slow.
  const negative = id[0] === "-";
  let high = 0, low = 0;
  for (let at = negative ? 1 : 0; at < id.length; at++) {
    low = low * 10 + id.charCodeAt(at) - 0x30;
    const carry = Math.floor(low / 2 ** 32);
    low -= carry * 2 ** 32;
    high = high * 10 + carry;
  }
  return negative ? -low ^ (low === 0 ? -high : ~high) : low ^ high;
}

export function hashOfUuid(uuid: string): number {
  const digits = uuid.replaceAll("-", "");
  return [0, 8, 16, 24].reduce((hash, at) => hash ^ parseInt(digits.slice(at, at + 8), 16), 0);
}

function hashOfString(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

function hashOfModel({ id }: ModelReference): number {
  const [, prefix, rest] = /^(?:[^:]*\/)?([^:/]*):(.*)$/s.exec(id) ?? [];
  if (prefix === undefined) return hashOfString(id);
  if (prefix === "r") return rest.length === 36 ? hashOfUuid(rest) : hashOfLong(rest);
  if (prefix === "i") return Number(rest) | 0;
  return hashOfString(rest) ^ (prefix.startsWith("kotlin") ? hashOfString(prefix) : 0);
}

/** The registry index of a concept or feature whose ID has this hash. */
export function registryIndex(hash: number): string {
  const digit = (shift: number): number => ID_DIGITS.charCodeAt((hash >>> shift) & 63);
  return hash >>> 30 === 0
    ? String.fromCharCode(digit(24), digit(18), digit(12), digit(6), digit(0))
    : String.fromCharCode(digit(30), digit(24), digit(18), digit(12), digit(6), digit(0));
}

/** A model's import index, after so many clashes. */
export function importIndex(model: ModelReference, clashes: number = 0): string {
  return ((hashOfModel(model) % IMPORT_INDICES + IMPORT_INDICES + clashes) % IMPORT_INDICES).toString(36);
}
