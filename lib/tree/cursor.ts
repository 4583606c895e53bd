// Steps through the elements of a model file, and refuses all that a tree has no place for.
import { ATTRIBUTES, ELEMENTS, Kind, RULES, TABLES } from "../mps/grammar.ts";
import { diagnose, findConflictMarker } from "../read/diagnose.ts";
import { clip } from "../text.ts";
import { LineMap } from "../xml/line_map.ts";
import type { Attribute } from "../xml/names.ts";
import { maskOfLength, Source, XmlError } from "../xml/source.ts";
import { Token, Tokenizer } from "../xml/tokenizer.ts";
import { TreeError } from "./tree.ts";

const tokenizer = new Tokenizer(ELEMENTS, ATTRIBUTES);
const { kinds: KINDS, required: REQUIRED } = TABLES;
/** Longer strings outlive their use in V8, and tripled the memory of a large run. */
const LONGEST_RUN = 1 << 15;
const CONFLICT = "the file holds a merge conflict marker";

/** Unlike the validator's table, this one lacks the obsolete attributes, which saving would drop. */
const KEPT = new Int32Array(32);
for (const { kind, required, optional } of RULES) {
  for (const name of [...required, ...optional]) KEPT[kind] |= tokenizer.attribute(name).bit;
}
KEPT[Kind.model] = -1;

export function attributeNamed(name: string): Attribute {
  return tokenizer.attribute(name);
}

/** Only one can be in use at a time. */
export class Cursor {
  /** Whether the current element is `<a/>`. */
  empty = false;
  private readonly source: Source;
  /** Some ASCII bytes as one string. Slicing it is several times as fast as decoding each value. */
  private run = "";
  private runStart = 0;

  constructor(readonly file: string, bytes: Uint8Array) {
    this.source = Source.borrow(bytes);
    tokenizer.reset(this.source);
  }

  get element(): string {
    return tokenizer.tag.name;
  }

  get lineEnd(): "\n" | "\r\n" {
    const bytes = this.source.bytes.subarray(0, this.source.length);
    return bytes[bytes.indexOf(0x0a) - 1] === 0x0d ? "\r\n" : "\n";
  }

  /** Moves to the next element within one of this kind, and gives its kind; or past the end, and gives undefined. */
  next(parent: Kind): Kind | undefined {
    let token = tokenizer.next();
    while (token === Token.ignored || token === Token.text) token = this.skipBlank(token);
    if (token === Token.endTag || token === Token.done) return undefined;
    const { element, attributeMask } = tokenizer.tag;
    const kind = KINDS[32 * parent + element] as Kind;
    if (kind === Kind.stray || (attributeMask & ~KEPT[kind]) !== 0 || (REQUIRED[kind] & ~attributeMask) !== 0) {
      throw this.refuseTag(kind);
    }
    this.empty = token === Token.emptyTag;
    return kind;
  }

  /** Calls `read` at each child of the current element, whose kind is given. It must move past that child. */
  eachChild(parent: Kind, read: (kind: Kind) => void): void {
    if (!this.empty) { for (let kind; (kind = this.next(parent)) !== undefined;) read(kind); }
  }

  /** Moves past an element that can have no children. */
  leave(): void {
    if (!this.empty) this.next(Kind.stray);
  }

  /** The value of an attribute that the current element has. */
  value(attribute: Attribute): string {
    const { start, end, bit } = attribute;
    if (end > this.runStart + this.run.length && this.runStart !== tokenizer.start) this.startRun(tokenizer.start);
    const { run, runStart } = this;
    const plain = (tokenizer.encoded & bit) === 0 && end <= runStart + run.length;
    return plain ? run.slice(start - runStart, end - runStart) : tokenizer.value(attribute);
  }

  has(attribute: Attribute): boolean {
    return (tokenizer.tag.attributeMask & attribute.bit) !== 0;
  }

  /** Four bytes of a short value, from this offset in it, with zeros past its end. */
  word({ start, end }: Attribute, offset: number): number {
    return this.source.view.getInt32(start + offset, true) & maskOfLength(end - start - offset);
  }

  optional(attribute: Attribute): string | undefined {
    return this.has(attribute) ? this.value(attribute) : undefined;
  }

  allAttributes(): { name: string; value: string }[] {
    return tokenizer.tag.attributes.map((attribute) => ({ name: attribute.name, value: tokenizer.value(attribute) }));
  }

  refuse(message: string, at: number = tokenizer.start): TreeError {
    return new TreeError(message, this.file, new LineMap(this.source).locate(at));
  }

  /** Gives an error of the tokenizer its real cause and its place. */
  explain(error: unknown): unknown {
    if (!(error instanceof XmlError)) return error;
    const fault = diagnose(this.file, this.source, tokenizer.start, error);
    if (fault.code === "invalid-encoding") return this.refuse(`the file is not UTF-8: ${fault.data.reason}`, fault.at);
    const message = fault.code === "malformed-xml" ? fault.data.reason : error.message;
    return this.refuse(fault.code === "merge-conflict-marker" ? CONFLICT : message, fault.at);
  }

  private skipBlank(token: Token): Token {
    const { source, start, end } = tokenizer;
    if (token === Token.text) {
      const marker = findConflictMarker(this.file, source, start, end);
      throw marker ? this.refuse(CONFLICT, marker.at) : this.refuse("saving would lose this text");
    }
    if (source.startsWith("<!--", start)) throw this.refuse("saving would lose this comment");
    if (source.startsWith("<?", start) && !/^<\?xml\s/.test(source.text(start, end))) {
      throw this.refuse("saving would lose this processing instruction");
    }
    return tokenizer.next();
  }

  private refuseTag(kind: Kind): TreeError {
    const { name, attributes } = tokenizer.tag;
    if (kind === Kind.stray) return this.refuse(`a model has no place for <${clip(name)}> here`);
    if (kind === Kind.model) return this.refuse("<model> has no ref attribute; it may be older than persistence 9");
    const unknown = attributes.find(({ bit }) => (bit & KEPT[kind]) === 0);
    if (unknown) return this.refuse(`saving would lose the attribute ${clip(unknown.name)} of <${name}>`);
    const { required } = RULES.find((rule) => rule.kind === kind)!;
    return this.refuse(`<${name}> lacks its ${required.find((name) => tokenizer.get(name) === undefined)} attribute`);
  }

  private startRun(start: number): void {
    const { view, length } = this.source;
    const limit = Math.min(start + LONGEST_RUN, length);
    let end = start;
    while (end < limit && ((view.getInt32(end, true) | view.getInt32(end + 4, true)) & ~0x7f7f7f7f) === 0) end += 8;
    this.run = this.source.text(this.runStart = start, end);
  }
}
