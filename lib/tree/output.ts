// XML as MPS spells it, straight into bytes.
import { quote } from "../text.ts";
import { LIMITS } from "../xml/limits.ts";

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
// deno-lint-ignore no-control-regex
const FORBIDDEN = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\p{Surrogate}]/u;
const EIGHT_SPACES = new Float64Array(new Uint8Array(8).fill(0x20).buffer)[0];
/** 1 for the ASCII characters that stand for themselves in a value. */
const PLAIN = new Uint8Array(128).fill(1, 0x20);
for (const character in ESCAPES) PLAIN[character.charCodeAt(0)] = 0;
/** More than all the markup and indices between two values. */
const SLACK = 128;
const encoder = new TextEncoder();

/** No file that MPS reads could hold this. */
export class Unwritable extends Error {}

export function escapeText(text: string): string {
  const [forbidden] = FORBIDDEN.exec(text) ?? [];
  if (forbidden) {
    const code = forbidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    throw new Unwritable(`${quote(text.toWellFormed())} holds U+${code}, which XML does not allow`);
  }
  return text.replace(/[&<>"\t\n\r]/g, (character) => ESCAPES[character] ?? `&#${character.charCodeAt(0)};`);
}

/** Up to 16 characters of ASCII, as two doubles that copy eight bytes each. */
export interface Markup {
  head: number;
  tail: number;
  length: number;
}

const scratch = new DataView(new ArrayBuffer(16));

export function markup(text: string): Markup {
  // Whatever an earlier text left behind is ASCII too, so no double is NaN.
  for (let at = 0; at < text.length; at++) scratch.setUint8(at, text.charCodeAt(at));
  return { head: scratch.getFloat64(0, true), tail: scratch.getFloat64(8, true), length: text.length };
}

/** A buffer that is filled anew for each file. */
export class XmlOutput {
  private room = 1 << 22;
  private bytes = new Uint8Array(this.room + SLACK);
  private view = new DataView(this.bytes.buffer);
  private at = 0;
  private crlf = false;

  start(lineEnd: string): void {
    this.at = 0;
    this.crlf = lineEnd === "\r\n";
  }

  finish(): Uint8Array {
    return this.bytes.slice(0, this.at);
  }

  /** Ends the line, and starts the next at this depth. */
  line(depth: number, start: Markup): void {
    this.reserve(2 * depth);
    const { view } = this;
    let { at } = this;
    if (this.crlf) view.setUint8(at++, 0x0d);
    view.setUint8(at++, 0x0a);
    for (const end = this.at = at + 2 * depth; at < end; at += 8) view.setFloat64(at, EIGHT_SPACES, true);
    this.put(start);
  }

  put({ head, tail, length }: Markup): void {
    const { view, at } = this;
    view.setFloat64(at, head, true);
    view.setFloat64(at + 8, tail, true);
    this.at = at + length;
  }

  /** Some markup, and the index that follows it. */
  index(before: Markup, index: Markup): void {
    this.put(before);
    this.put(index);
  }

  /** Some markup, and the value that follows it. */
  value(before: Markup, text: string): void {
    this.put(before);
    const { length } = text;
    this.reserve(length);
    const { bytes, at } = this;
    for (let i = 0; i < length; i++) {
      const code = text.charCodeAt(i);
      if (code > 0x7f || PLAIN[code] === 0) return this.escaped(text);
      bytes[at + i] = code;
    }
    this.at = at + length;
  }

  private escaped(text: string): void {
    const escaped = escapeText(text);
    this.reserve(3 * escaped.length);
    this.at += encoder.encodeInto(escaped, this.bytes.subarray(this.at)).written;
  }

  private reserve(length: number): void {
    if (this.at + length > this.room) this.grow(length);
  }

  private grow(length: number): void {
    // Indentation alone takes a few deep trees past what mops reads.
    if (this.at + length > LIMITS.size) throw new Unwritable("the file would hold over 512 MiB");
    this.room = Math.min(2 * (this.at + length), LIMITS.size);
    const bytes = new Uint8Array(this.room + SLACK);
    bytes.set(this.bytes.subarray(0, this.at));
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }
}
