import { clip, count } from "../text.ts";
import { LIMITS } from "./limits.ts";
import { type Attribute, Names } from "./names.ts";
import * as syntax from "./productions.ts";
import { Source, XmlError } from "./source.ts";

/** `emptyTag` is `<a/>`, which no `endTag` follows. Blank text, comments and instructions are `ignored`. */
export const Token = { startTag: 0, emptyTag: 1, endTag: 2, text: 3, done: 4, ignored: 5 } as const;
export type Token = (typeof Token)[keyof typeof Token];

const { startTag: START_TAG, emptyTag: EMPTY_TAG, endTag: END_TAG, text: TEXT, done: DONE, ignored: IGNORED } = Token;
const { expected, isSpace, syntaxError } = syntax;
const { depth: MAX_DEPTH, attributes: MAX_ATTRIBUTES } = LIMITS;
const QUOTE = 0x22, AMPERSAND = 0x26, APOSTROPHE = 0x27, SLASH = 0x2f, LESS = 0x3c, EQUALS = 0x3d, GREATER = 0x3e;
const EXCLAMATION = 0x21, QUESTION = 0x3f, EQUALS_QUOTE = 0x223d;
const EIGHT_SPACES = new Float64Array(new Uint8Array(8).fill(0x20).buffer)[0];
const NO_SOURCE = new Source(new Uint8Array(0), 0);

/** The start tag that was read last. */
class Tag {
  name = "";
  /** The name's position in the vocabulary, or 0. */
  element = 0;
  attributeMask = 0;
  attributeCount = 0;
  /** Those past the count are stale. */
  readonly slots: Attribute[] = [];

  get attributes(): Attribute[] {
    return this.slots.slice(0, this.attributeCount);
  }

  find(name: string): Attribute | undefined {
    for (let i = 0; i < this.attributeCount; i++) if (this.slots[i].name === name) return this.slots[i];
  }
}

/**
 * A pull tokenizer over UTF-8 bytes that checks XML 1.0 well-formedness and throws {@link XmlError}.
 * The current token lives in its fields, and a tag allocates nothing.
 */
export class Tokenizer {
  source: Source = NO_SOURCE;
  /** The offset of the current token, and the one after it. */
  start = 0;
  end = 0;
  /** How many elements are open. */
  depth = 0;
  readonly tag: Tag = new Tag();
  /** The bits of its attributes whose values may differ from their bytes. */
  encoded = 0;

  private sawRoot = false;
  private readonly openOffsets = new Int32Array(MAX_DEPTH + 1);
  private readonly names: Names;

  /** See {@link Names} for the vocabulary. */
  constructor(elements: readonly string[] = [], attributes: readonly string[] = []) {
    this.names = new Names(elements, attributes);
  }

  /** The object that holds a vocabulary attribute's range whenever the current tag has it. */
  attribute(name: string): Attribute {
    return this.names.attribute(name);
  }

  /** Starts on a document, or on the tag at `at` within it. */
  reset(source: Source, at: number = source.start): void {
    this.source = source;
    this.start = this.end = at;
    this.depth = 0;
    this.sawRoot = false;
  }

  next(): Token {
    const { view } = this.source;
    const start = this.start = skipSpace(view, skipIndent(view, this.end));
    const second = view.getUint8(start + 1);
    if (view.getUint8(start) !== LESS || second === EXCLAMATION || second === QUESTION) return this.readOther();
    return second === SLASH ? this.readEndTag() : this.readStartTag();
  }

  /** Opens the element at `start`, whose start tag the caller has checked, and returns the new depth. */
  enter(): number {
    this.openOffsets[this.depth] = this.start;
    return ++this.depth;
  }

  /** The decoded value of an attribute of the current tag. */
  value(attribute: Attribute): string {
    const { start, end, bit } = attribute;
    return (this.encoded & bit) === 0 ? this.source.text(start, end) : syntax.decodeValue(this.source, start, end);
  }

  /** The decoded value of the current tag's attribute of that name. */
  get(name: string): string | undefined {
    const attribute = this.tag.find(name);
    return attribute && this.value(attribute);
  }

  /** Overwrites the source with the decoded bytes of these attributes, which never need more room. */
  decodeInPlace(mask: number): void {
    for (let i = 0; i < this.tag.attributeCount; i++) {
      const attribute = this.tag.slots[i];
      if ((attribute.bit & mask & this.encoded) === 0) continue;
      attribute.end = syntax.decodeInPlace(this.source, attribute.start, attribute.end);
    }
    this.encoded &= ~mask;
  }

  private checkDepth(): void {
    if (this.depth > 0) {
      throw new XmlError("depth", `elements are nested more than ${count(MAX_DEPTH, "level")} deep`, this.start);
    }
    if (this.sawRoot) throw syntaxError("an element follows the end of the root element", this.start);
    this.sawRoot = true;
  }

  private finishValue(attribute: Attribute, at: number, quote: number): number {
    const { source, source: { view } } = this;
    for (let byte = view.getUint8(at); byte !== quote; byte = view.getUint8(at)) {
      if (at >= source.length) throw expected(source, at, "the closing quote of an attribute value");
      if (byte === LESS) {
        throw syntaxError('"<" inside an attribute value: write &lt; or add the missing closing quote', at);
      }
      if (byte === AMPERSAND || byte < 0x20) this.encoded |= attribute.bit;
      at = byte === AMPERSAND ? syntax.skipReference(source, at) : syntax.skipCharacters(source, at);
      at = skipPlainValue(view, at);
    }
    return at;
  }

  private readEndTag(): Token {
    const { source, source: { view }, start, depth } = this;
    if (depth === 0) throw syntaxError("this end tag closes no open element", start);
    const found = this.names.read(source, start + 2, 'an element name after "</"');
    const end = skipSpace(view, start + 2 + found.length);
    if (view.getUint8(end) !== GREATER) throw expected(source, end, 'the ">" of an end tag');
    const open = this.openName();
    if (found.text !== open) {
      const message = `expected </${clip(open)}> but found </${clip(found.text)}>`;
      throw syntaxError(message, start, this.openOffsets[depth - 1]);
    }
    this.end = end + 1;
    this.depth = depth - 1;
    return END_TAG;
  }

  private openName(): string {
    return this.names.read(this.source, this.openOffsets[this.depth - 1] + 1, "").text;
  }

  /** All but tags. */
  private readOther(): Token {
    const { source, start } = this;
    if (start >= source.length) return this.finishDocument();
    if (source.bytes[start] !== LESS || source.startsWith("<![CDATA[", start)) return this.readText();
    if (source.startsWith("<!DOCTYPE", start)) throw new XmlError("doctype", "the file has a DOCTYPE", start);
    this.end = source.startsWith("<?", start)
      ? syntax.skipInstruction(source, start)
      : syntax.skipComment(source, start);
    return IGNORED;
  }

  private readStartTag(): Token {
    const { source, source: { view }, start, tag } = this;
    const name = this.names.read(source, start + 1, 'an element name after "<"');
    tag.name = name.text;
    tag.element = name.element;
    tag.attributeMask = tag.attributeCount = this.encoded = 0;
    let at = start + 1 + name.length, byte;
    for (;; at = this.readAttribute(at) + 1) {
      const end = at;
      byte = view.getUint8(at = skipSpace(view, at));
      if (byte === GREATER || byte === SLASH) break;
      if (at === end) throw expected(source, at, 'a space, ">" or "/>"');
    }
    if (byte === SLASH && view.getUint8(++at) !== GREATER) throw expected(source, at, '">" after "/"');
    if (this.depth === 0 || this.depth === MAX_DEPTH) this.checkDepth();
    this.end = at + 1;
    if (byte === SLASH) return EMPTY_TAG;
    this.enter();
    return START_TAG;
  }

  /** Returns the offset of the closing quote. */
  private readAttribute(at: number): number {
    const { source, source: { view }, tag } = this;
    const { attribute, length } = this.names.read(source, at, 'an attribute, ">" or "/>"');
    const opening = view.getUint16(at + length, true) === EQUALS_QUOTE
      ? at + length + 1
      : this.findOpeningQuote(attribute, at + length);
    if ((tag.attributeMask & attribute.bit) !== 0 || tag.attributeCount === MAX_ATTRIBUTES) {
      this.checkRoom(attribute, at);
    }
    tag.attributeMask |= attribute.bit;
    tag.slots[tag.attributeCount++] = attribute;
    attribute.nameStart = at;
    const end = skipPlainValue(view, attribute.start = opening + 1), quote = view.getUint8(opening);
    return attribute.end = view.getUint8(end) === quote ? end : this.finishValue(attribute, end, quote);
  }

  private findOpeningQuote({ name }: Attribute, nameEnd: number): number {
    const { source, source: { view } } = this;
    const equals = skipSpace(view, nameEnd);
    if (view.getUint8(equals) !== EQUALS) throw expected(source, equals, `"=" after attribute ${clip(name)}`);
    const opening = skipSpace(view, equals + 1);
    const quote = view.getUint8(opening);
    if (quote !== QUOTE && quote !== APOSTROPHE) throw expected(source, opening, "a quoted attribute value");
    return opening;
  }

  private checkRoom({ name }: Attribute, at: number): void {
    if (this.tag.find(name)) throw syntaxError(`attribute ${clip(name)} is given twice`, at);
    if (this.tag.attributeCount === MAX_ATTRIBUTES) {
      throw new XmlError("attributes", `an element has more than ${MAX_ATTRIBUTES} attributes`, this.start);
    }
  }

  private readText(): Token {
    const { source, start } = this;
    if (this.depth === 0) {
      throw expected(source, start, this.sawRoot ? "the end of the file after the root element" : "an element");
    }
    const cdata = source.bytes[start] === LESS;
    const end = this.end = cdata ? syntax.skipCdata(source, start) : syntax.skipText(source, start);
    const text = cdata ? source.text(start + 9, end - 3) : syntax.decodeValue(source, start, end);
    return /[^ \t\r\n]/.test(text) ? TEXT : IGNORED;
  }

  private finishDocument(): Token {
    const { depth, source: { length } } = this;
    if (!this.sawRoot) throw syntaxError("the file holds no element; it is blank or truncated", length);
    if (depth === 0) return DONE;
    const message = `the file is truncated: it ends before </${clip(this.openName())}>`;
    throw syntaxError(message, length, this.openOffsets[depth - 1]);
  }
}

function skipSpace(view: DataView, at: number): number {
  while (isSpace(view.getUint8(at))) at++;
  return at;
}

/** Passes a line end and an even number of spaces, which are a quarter of a model. */
export function skipIndent(view: DataView, at: number): number {
  if (view.getUint8(at) === 0x0d) at++;
  if (view.getUint8(at) === 0x0a) at++;
  while (view.getFloat64(at, true) === EIGHT_SPACES) at += 8;
  at += +(view.getInt32(at, true) === 0x20202020) << 2;
  return at + (+(view.getUint16(at, true) === 0x2020) << 1);
}

/** Finds the next of `"#&'<`, control or non-ASCII byte, four bytes at a time. */
export function skipPlainValue(view: DataView, at: number): number {
  for (;; at += 4) {
    const word = view.getInt32(at, true);
    // A subtraction sets the top bit of the first byte that is smaller than the subtrahend. Without bit 2 and with
    // bit 1 flipped, `"#&'` are the printable bytes below 0x22. A byte that is not ASCII passes at most one test.
    const punctuation = (((word & ~0x04040404) ^ 0x02020202) - 0x22222222) | 0;
    const less = ((word ^ 0x3c3c3c3c) - 0x01010101) | 0;
    const special = (punctuation | less) & ~0x7f7f7f7f;
    if (special !== 0) return at + ((31 - Math.clz32(special & ((0 - special) | 0))) >> 3);
  }
}
