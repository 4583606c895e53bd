import { clip, count } from "../text.ts";
import { LIMITS } from "./limits.ts";
import * as syntax from "./productions.ts";
import { Attribute, learnEndTag, newShape, type Shape, ShapeCache } from "./shapes.ts";
import { Source, XmlError } from "./source.ts";

/** `emptyTag` is `<a/>`, which no `endTag` follows. Blank text, comments and instructions are `ignored`. */
export const Token = { startTag: 0, emptyTag: 1, endTag: 2, text: 3, done: 4, ignored: 5 } as const;
export type Token = (typeof Token)[keyof typeof Token];

// Local copies: V8 folds a module's own constants into optimised code, but not imported or exported ones.
const { startTag: START_TAG, emptyTag: EMPTY_TAG, endTag: END_TAG, text: TEXT, done: DONE, ignored: IGNORED } = Token;
const { expected, isSpace, syntaxError } = syntax;
// `| 0` on an offset keeps it an untagged integer in optimised code, which is a tenth of the tokenizer's time.
const { depth: MAX_DEPTH, attributes: MAX_ATTRIBUTES } = LIMITS;
const QUOTE = 0x22, AMPERSAND = 0x26, APOSTROPHE = 0x27, SLASH = 0x2f, LESS = 0x3c, EQUALS = 0x3d, GREATER = 0x3e;
const LESS_SLASH = 0x2f3c;
const EIGHT_SPACES = new Float64Array(new Uint8Array(8).fill(0x20).buffer)[0];
const NO_SOURCE = new Source(new Uint8Array(0), 0);

/**
 * A pull tokenizer over UTF-8 bytes that checks XML 1.0 well-formedness and throws {@link XmlError}.
 * The current token lives in its fields, and a tag of a known shape allocates nothing.
 */
export class Tokenizer {
  source: Source = NO_SOURCE;
  /** The offset of the current token, and the one after it. */
  start = 0;
  end = 0;
  /** How many elements are open. */
  depth = 0;
  /** The last start tag. */
  tag: Shape = newShape("", 0, [], [], true);
  /** The bits of its attributes whose values may differ from their bytes. */
  encoded = 0;

  private sawRoot = false;
  private readonly shapes = new ShapeCache();
  private readonly openTags: Shape[] = new Array(MAX_DEPTH + 1).fill(this.tag);
  private readonly openOffsets = new Int32Array(MAX_DEPTH + 1);
  private readonly elements = new Map<string, number>();
  private readonly known = new Map<string, Attribute>();

  /** The vocabulary: names that get a number and, for at most 30 attributes, a bit. Position 0 is unused. */
  constructor(elements: readonly string[] = [], attributes: readonly string[] = []) {
    // A parameter property would make the transpiler start every field as undefined, and so untyped for V8.
    elements.forEach((name, position) => this.elements.set(name, position));
    attributes.forEach((name, position) => this.known.set(name, new Attribute(name, 1 << position)));
  }

  /** The object that holds a vocabulary attribute's range whenever the current tag has it. */
  attribute(name: string): Attribute {
    return this.known.get(name)!;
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
    const start = this.start = skipSpace(view, this.end | 0);
    const word = view.getInt32(start, true);
    if ((word & 0xffff) === LESS_SLASH) return this.readEndTag(view, start);
    this.encoded = 0;
    for (let at = start, literal = this.shapes.candidates(word); literal !== null;) {
      if (!literal.matches(view, at)) {
        literal = literal.otherwise;
        continue;
      }
      at = (at + literal.length) | 0;
      if (literal.attribute !== null) at = this.readValue(view, literal.attribute, at, literal.quote) | 0;
      else if (literal.shape !== null) return this.openElement(literal.shape, at);
      literal = literal.next;
    }
    return this.readAnything();
  }

  /** The decoded value of an attribute of the current tag. */
  value(attribute: Attribute): string {
    const { start, end, bit } = attribute;
    return (this.encoded & bit) === 0 ? this.source.text(start, end) : syntax.decodeValue(this.source, start, end);
  }

  /** The decoded value of the current tag's attribute of that name. */
  get(name: string): string | undefined {
    const attribute = this.tag.attributes.find((attribute) => attribute.name === name);
    return attribute && this.value(attribute);
  }

  /** Overwrites the source with the decoded bytes of these attributes, which never need more room. */
  decodeInPlace(mask: number): void {
    for (const attribute of this.tag.attributes) {
      if ((attribute.bit & mask & this.encoded) === 0) continue;
      attribute.end = syntax.decodeInPlace(this.source, attribute.start, attribute.end) | 0;
    }
    this.encoded &= ~mask;
  }

  private openElement(shape: Shape, end: number): Token {
    const depth = this.depth;
    if (depth === 0 || depth === MAX_DEPTH) this.checkDepth();
    this.tag = shape;
    this.end = end;
    if (shape.empty === true) return EMPTY_TAG;
    this.openTags[depth] = shape;
    this.openOffsets[depth] = this.start;
    this.depth = depth + 1;
    return START_TAG;
  }

  private checkDepth(): void {
    if (this.depth > 0) {
      throw new XmlError("depth", `elements are nested more than ${count(MAX_DEPTH, "level")} deep`, this.start);
    }
    if (this.sawRoot) throw syntaxError("an element follows the end of the root element", this.start);
    this.sawRoot = true;
  }

  /** Returns the offset of the closing quote. */
  private readValue(view: DataView, attribute: Attribute, start: number, quote: number): number {
    let end = skipPlainValue(view, start);
    if (view.getUint8(end) !== quote) end = this.finishValue(attribute, end, quote) | 0;
    attribute.start = start;
    return attribute.end = end;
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

  private readEndTag(view: DataView, start: number): Token {
    const depth = this.depth - 1;
    const usual = depth < 0 ? null : this.openTags[depth].endTag;
    this.end = usual !== null && usual.matches(view, start) ? start + usual.length : this.skipAnyEndTag(depth);
    this.depth = depth;
    return END_TAG;
  }

  private skipAnyEndTag(depth: number): number {
    const { source, source: { view }, start } = this;
    if (depth < 0) throw syntaxError("this end tag closes no open element", start);
    const nameEnd = syntax.skipName(source, start + 2, 'an element name after "</"');
    const end = skipSpace(view, nameEnd) + 1;
    if (view.getUint8(end - 1) !== GREATER) throw expected(source, end - 1, 'the ">" of an end tag');
    const found = source.text(start + 2, nameEnd);
    const open = this.openTags[depth];
    if (found !== open.name) {
      throw syntaxError(`expected </${clip(open.name)}> but found </${clip(found)}>`, start, this.openOffsets[depth]);
    }
    learnEndTag(open, view, start, end);
    return end;
  }

  /** The general rules, for all that no known shape matches. */
  private readAnything(): Token {
    const { source, start } = this;
    if (start >= source.length) return this.finishDocument();
    if (source.bytes[start] !== LESS || source.startsWith("<![CDATA[", start)) return this.readText();
    if (source.startsWith("<!DOCTYPE", start)) throw new XmlError("doctype", "the file has a DOCTYPE", start);
    if (source.startsWith("<?", start)) this.end = syntax.skipInstruction(source, start);
    else if (source.startsWith("<!", start)) this.end = syntax.skipComment(source, start);
    else return this.readStartTag();
    return IGNORED;
  }

  private readStartTag(): Token {
    const { source, source: { view }, start } = this;
    let end = syntax.skipName(source, start + 1, 'an element name after "<"');
    const name = source.text(start + 1, end);
    const attributes: Attribute[] = [];
    const leads: number[] = [];
    let at = skipSpace(view, end);
    for (; view.getUint8(at) !== GREATER && view.getUint8(at) !== SLASH; at = skipSpace(view, end)) {
      if (at === end) throw expected(source, at, 'a space, ">" or "/>"');
      const attribute = this.readAttribute(at, attributes);
      attributes.push(attribute);
      leads.push(attribute.start - at);
      end = attribute.end + 1;
    }
    const empty = view.getUint8(at) === SLASH;
    if (empty && view.getUint8(++at) !== GREATER) throw expected(source, at, '">" after "/"');
    const shape = newShape(name, this.elements.get(name) ?? 0, attributes, leads, empty);
    this.shapes.learn(shape, source, start, at + 1);
    return this.openElement(shape, at + 1);
  }

  private readAttribute(at: number, earlier: Attribute[]): Attribute {
    const { source, source: { view } } = this;
    const nameEnd = syntax.skipName(source, at, 'an attribute, ">" or "/>"');
    const name = source.text(at, nameEnd);
    const equals = skipSpace(view, nameEnd);
    if (view.getUint8(equals) !== EQUALS) throw expected(source, equals, `"=" after attribute ${clip(name)}`);
    const opening = skipSpace(view, equals + 1);
    const quote = view.getUint8(opening);
    if (quote !== QUOTE && quote !== APOSTROPHE) throw expected(source, opening, "a quoted attribute value");
    if (earlier.some((other) => other.name === name)) throw syntaxError(`attribute ${clip(name)} is given twice`, at);
    if (earlier.length === MAX_ATTRIBUTES) {
      throw new XmlError("attributes", `an element has more than ${MAX_ATTRIBUTES} attributes`, this.start);
    }
    const attribute = this.known.get(name) ?? new Attribute(name, 1);
    this.readValue(view, attribute, opening + 1, quote);
    return attribute;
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
    const message = `the file is truncated: it ends before </${clip(this.openTags[depth - 1].name)}>`;
    throw syntaxError(message, length, this.openOffsets[depth - 1]);
  }
}

/** Passes indentation, a quarter of a typical file, up to eight bytes at a time. */
function skipSpace(view: DataView, at: number): number {
  while (view.getUint8(at) <= 0x20 && isSpace(view.getUint8(at))) {
    at++;
    while (view.getFloat64(at, true) === EIGHT_SPACES) at += 8;
    if (view.getInt32(at, true) === 0x20202020) at += 4;
    if (view.getUint16(at, true) === 0x2020) at += 2;
  }
  return at;
}

/** Finds the next of `"#&'<`, control or non-ASCII byte, four bytes at a time. */
function skipPlainValue(view: DataView, at: number): number {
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
