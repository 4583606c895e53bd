// The values of a binary model: numbers, strings and references, with the tables that repeat them.
import { concatBytes } from "../bytes.ts";

/** Why a binary model cannot be read, and at which byte. */
export class BinaryError extends Error {
  constructor(reason: string, readonly at: number) {
    super(reason);
  }
}

export const NULL = 0x70;
/** In place of a string's position. */
export const NO_STRING = -1;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

interface Named {
  id: string;
  name: string;
}

export class BinaryValues {
  at = 0;
  /** The bytes of each string so far are `stringSources[n]` from `stringStarts[n]` to `stringEnds[n]`. */
  readonly stringStarts: number[] = [];
  readonly stringEnds: number[] = [];
  readonly stringSources: Uint8Array[] = [];
  /** Each model so far, as XML spells its reference. */
  readonly models: string[] = [];
  private readonly modules: Named[] = [];
  private readonly languages: Named[] = [];
  readonly view: DataView;

  constructor(readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Passes some bytes, and gives the offset of the first. */
  take(length: number): number {
    const { at } = this;
    if (at + length > this.bytes.length) throw new BinaryError("it is truncated", this.bytes.length);
    this.at = at + length;
    return at;
  }

  byte(): number {
    return this.bytes[this.take(1)];
  }

  short(): number {
    return this.view.getUint16(this.take(2));
  }

  int(): number {
    return this.view.getUint32(this.take(4));
  }

  long(): bigint {
    return this.view.getBigInt64(this.take(8));
  }

  /** Passes the next byte if it is this one. */
  has(byte: number): boolean {
    return this.bytes[this.at] === byte && ++this.at > 0;
  }

  /** Call it just after the byte that does not fit. */
  unexpected(wanted: string): BinaryError {
    return new BinaryError(`expected ${wanted}`, this.at - 1);
  }

  /** A position in a table of this length. */
  within(position: number, length: number, what: string): number {
    if (position < length) return position;
    throw new BinaryError(`it refers to ${what} that it has not declared`, this.at - 1);
  }

  uuid(): string {
    let text = "";
    for (let i = 0, at = this.take(16); i < 16; i++) {
      text += (i >= 4 && i <= 10 && i % 2 === 0 ? "-" : "") + HEX[this.bytes[at + i]];
    }
    return text;
  }

  /** The position of a string in the table. */
  string(): number {
    let tag = this.byte();
    if (tag === 0x01) return this.within(this.int(), this.stringStarts.length, "a string");
    if (tag === NULL) return NO_STRING;
    let source = this.bytes, start, end;
    if (tag === 0x00) {
      start = this.take(this.short());
      end = this.at;
    } else {
      // Java writes at most 64 kB at once.
      const chunks: Uint8Array[] = [];
      for (;; tag = this.byte()) {
        if (tag !== 0x2a && tag !== 0x00) throw this.unexpected("a string");
        chunks.push(source.subarray(this.take(this.short()), this.at));
        if (tag === 0x00) break;
      }
      source = concatBytes(chunks);
      start = 0;
      end = source.length;
    }
    this.stringSources.push(source);
    this.stringEnds.push(end);
    return this.stringStarts.push(start) - 1;
  }

  /** A null string reads as "". */
  text(position: number = this.string()): string {
    if (position === NO_STRING) return "";
    const bytes = this.stringSources[position].subarray(this.stringStarts[position], this.stringEnds[position]);
    const text = decoder.decode(bytes);
    return text.includes("\ufffd") ? decodeModified(bytes) : text;
  }

  module(): Named | undefined {
    const tag = this.byte();
    if (tag === NULL) return undefined;
    if (tag === 0x19) return this.modules[this.within(this.int(), this.modules.length, "a module")];
    if (tag !== 0x17 && tag !== 0x18) throw this.unexpected("a module");
    const id = tag === 0x17 ? this.moduleId() : undefined;
    const name = this.text();
    return this.modules[this.modules.push({ id: id ?? `~${name}`, name }) - 1];
  }

  private moduleId(): string | undefined {
    const tag = this.byte();
    if (tag === 0x48) return this.uuid();
    if (tag === 0x47) return `~${this.text()}`;
    if (tag !== NULL) throw this.unexpected("a module ID");
  }

  language(): Named {
    const tag = this.byte();
    if (tag === 0x31) return this.languages[this.within(this.short(), this.languages.length, "a language")];
    if (tag !== 0x30) throw this.unexpected("a language");
    return this.languages[this.languages.push({ id: this.uuid(), name: this.text() }) - 1];
  }

  modelId(): string {
    const tag = this.byte();
    if (tag === 0x28) return `r:${this.uuid()}`;
    if (tag === 0x26) return this.text();
    if (tag === 0x27) return `f:${this.text()}`;
    if (tag === 0x29) return `i:${this.int().toString(16).padStart(4, "0")}`;
    throw this.unexpected("a model ID");
  }

  /** The position of a model in the table. */
  model(): number | undefined {
    const tag = this.byte();
    if (tag === 0x09) return this.within(this.int(), this.models.length, "a model");
    if (tag === NULL) return undefined;
    if (tag !== 0x07) throw this.unexpected("a model");
    return this.models.push(spellModel(this.modelId(), this.text(), this.module())) - 1;
  }
}

export function spellModel(id: string, name: string, module: Named | undefined): string {
  const escape = (text: string): string =>
    text.replace(/[%()/]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
  if (!module) return `${escape(id)}(${escape(name)})`;
  const isImplied = id.startsWith("java:") && name === `${id.slice(5)}@java_stub`;
  return `${escape(module.id)}/${escape(id)}(${escape(module.name)}/${isImplied ? "" : escape(name)})`;
}

/** Java's modified UTF-8 spells each surrogate by itself, and NUL in two bytes. */
function decodeModified(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length;) {
    const first = bytes[at++];
    let unit = first < 0x80 ? first : first < 0xc0 ? 0xfffd : ((first & 0x1f) << 6) | (bytes[at++] & 0x3f);
    if (first >= 0xe0) unit = ((unit << 6) | (bytes[at++] & 0x3f)) & 0xffff;
    text += String.fromCharCode(unit);
  }
  return text;
}
