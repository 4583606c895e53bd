// Node IDs as text: the base-64 spelling of files and the decimal one of node references.
import { quote } from "../text.ts";
import { Source } from "../xml/source.ts";
import { ID_DIGITS, parseNodeId } from "./ids.ts";
import { unescapeReference } from "./references.ts";

const NODE_URL = "http://127.0.0.1:63320/node?ref=";

export function encodeId(value: bigint): string {
  let text = "";
  do text = ID_DIGITS[Number(value & 63n)] + text; while ((value >>= 6n) > 0n);
  return text;
}

/** The unsigned value of a regular ID in file spelling. */
export function decodeId(text: string): bigint {
  let value = 0n;
  for (const digit of text) value = (value << 6n) | BigInt(ID_DIGITS.indexOf(digit));
  return value;
}

/** The key under which indexes hold a regular or foreign ID in file spelling. */
export function keyOfId(text: string): Int32Array | undefined {
  // In a regular ID, a zero would pass as the padding of its key.
  if (!text.startsWith("~") && text.includes("\0")) return undefined;
  const { view, length } = Source.of(text);
  const cells = new Int32Array(3);
  return parseNodeId(view, 0, length, cells, 0) ? cells : undefined;
}

/** The unsigned value of a decimal ID. MPS also reads the signed form of a Java long. */
export function parseDecimalId(text: string): bigint | undefined {
  if (!/^-?\d{1,20}$/.test(text)) return undefined;
  const value = BigInt(text);
  return value >= -(2n ** 63n) && value < 2n ** 64n ? BigInt.asUintN(64, value) : undefined;
}

/** The value of a text in a file that can only be meant as decimal. Shorter ones are IDs in file spelling too. */
export function readAsDecimal(text: string): bigint | undefined {
  return text.length > 11 || text.startsWith("-") ? parseDecimalId(text) : undefined;
}

/** Why a text is not a node ID in file spelling. */
export function whyInvalidId(text: string): string {
  if (text === "") return "it is empty";
  const decimal = readAsDecimal(text);
  if (decimal !== undefined) return `it looks decimal; files spell that number "${encodeId(decimal)}"`;
  const [character] = /[^\w$]/u.exec(text) ?? [];
  if (character) return `character ${quote(character)} is not one of 0-9, a-z, A-Z, $ and _`;
  if (text.startsWith("0")) {
    return `it has a leading zero; MPS reads it as ${quote(text.replace(/^0+(?=.)/, ""))}`;
  }
  if (/^\d+$/.test(text)) return "it looks decimal, and is over 64 bits";
  return "it is over 64 bits (at most 11 digits, the first of 11 being 1-9 or a-f)";
}

/** An ID as node references spell it. A foreign or invalid one stays as it is. */
export function decimalOf(fileId: string): string {
  return !fileId.startsWith("~") && keyOfId(fileId) ? String(decodeId(fileId)) : fileId;
}

/** The file spellings that a typed ID may mean, the likelier first: digits alone are decimal before they are base 64. */
export function readingsOfId(text: string): string[] {
  const decimal = parseDecimalId(text);
  const spellings = decimal === undefined ? [unescapeReference(text), text] : [encodeId(decimal), text];
  return spellings.filter(keyOfId);
}

export function formatNodeReference(model: string, id: string): string {
  return `${model}/${id.replace(/[%()/]/g, percentEscape)}`;
}

/** A link that opens the node in a running MPS. */
export function formatNodeUrl(reference: string): string {
  return NODE_URL + encodeURIComponent(reference.toWellFormed()).replace(/[()~!'*]/g, percentEscape);
}

/** The model and the ID in a node reference or its URL. */
export function splitNodeReference(text: string): [model: string, id: string] | undefined {
  const reference = (text.startsWith(NODE_URL) && new URL(text).searchParams.get("ref")) || text;
  const slash = reference.lastIndexOf("/");
  return slash > 0 && !reference.endsWith(")") ? [reference.slice(0, slash), reference.slice(slash + 1)] : undefined;
}

function percentEscape(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
}
