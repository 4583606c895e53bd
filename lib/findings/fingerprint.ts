import { hashBytes, Source } from "../xml/source.ts";

const encoder = new TextEncoder(), halves = new Int32Array(2);
/** A buffer for each finding would take a fifth of the time of wording it. */
const reused = Source.of(new Uint8Array(1024));

/** Baselines store these, so neither the parts nor the hash may change without a migration. */
export function fingerprintOf(code: string, model: string, nodeId: string, subject: string): string {
  return hashOf([code, model, nodeId, subject].join("\0"));
}

export function hashOf(content: string | Uint8Array): string {
  const isShort = typeof content === "string" && 3 * content.length <= reused.length;
  const { view, length } = isShort
    ? { view: reused.view, length: encoder.encodeInto(content, reused.bytes).written }
    : Source.of(content);
  hashBytes(view, 0, length, halves, 0);
  return hex(halves[0]) + hex(halves[1]);
}

/** In two parts, since V8 is slow to spell a number that is no small integer. */
function hex(word: number): string {
  return ((word >>> 16) | 0x10000).toString(16).slice(1) + ((word & 0xffff) | 0x10000).toString(16).slice(1);
}
