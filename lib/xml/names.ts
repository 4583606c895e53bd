// The names of elements and attributes. A file repeats a few of them, so each is decoded once and then recognised.
import { skipName } from "./productions.ts";
import { maskOfLength, type Source } from "./source.ts";

const SPACE = 0x20, SLASH = 0x2f, EQUALS = 0x3d, GREATER = 0x3e;
/** So that a file of ever new names costs neither memory nor time. */
const MAX_NAMES = 256;

/** An attribute name, with its place in the tag that was read last. */
export class Attribute {
  nameStart = 0;
  /** The range of its value. */
  start = 0;
  end = 0;

  /** `bit` stands for it in masks; all attributes outside the vocabulary share the lowest. */
  constructor(readonly name: string, readonly bit: number) {}
}

export interface Name {
  readonly text: string;
  /** In bytes. */
  readonly length: number;
  /** What it means for an element: a position in the vocabulary, or 0. */
  readonly element: number;
  readonly attribute: Attribute;
  /** The first twelve bytes. Only the first word may reach beyond the name. */
  readonly word0: number;
  readonly word1: number;
  readonly word2: number;
  /** Another with the same hash. */
  readonly next: Name | null;
}

export class Names {
  /** By a hash of the first word. */
  private readonly recent: (Name | null)[] = new Array(256).fill(null);
  private kept = 0;
  private readonly attributes: Attribute[];

  /** The vocabulary: names that get a number and, for at most 30 attributes, a bit. Position 0 is unused. */
  constructor(private readonly elements: readonly string[], attributes: readonly string[]) {
    this.attributes = attributes.map((name, position) => new Attribute(name, 1 << position));
  }

  attribute(text: string): Attribute {
    return this.attributes.find(({ name }) => name === text) ?? new Attribute(text, 1);
  }

  /** The name that must start at an offset. */
  read(source: Source, at: number, wanted: string): Name {
    const { view } = source;
    const word0 = view.getInt32(at, true);
    const slot = Math.imul(word0, 0x2c1b3c6d) >>> 24;
    for (let name = this.recent[slot]; name !== null; name = name.next) {
      const { length } = name;
      const after = view.getUint8(at + length);
      const isSame = name.word0 === word0 &&
        (after === SPACE || after === EQUALS || after === GREATER || after === SLASH) &&
        (view.getInt32(at + 4, true) & maskOfLength(length - 4)) === name.word1 &&
        (view.getInt32(at + 8, true) & maskOfLength(length - 8)) === name.word2 &&
        (length <= 12 || source.startsWith(name.text, at));
      if (isSame) return name;
    }
    return this.decode(source, at, wanted, slot);
  }

  private decode(source: Source, at: number, wanted: string, slot: number): Name {
    const length = skipName(source, at, wanted) - at;
    const text = source.text(at, at + length);
    const isKept = length <= 12 || (length <= 20 && length === text.length);
    if (isKept && ++this.kept % MAX_NAMES === 0) this.recent.fill(null);
    const name = {
      text,
      length,
      element: Math.max(this.elements.indexOf(text), 0),
      attribute: this.attribute(text),
      word0: source.view.getInt32(at, true),
      word1: source.view.getInt32(at + 4, true) & maskOfLength(length - 4),
      word2: source.view.getInt32(at + 8, true) & maskOfLength(length - 8),
      next: this.recent[slot],
    };
    if (isKept) this.recent[slot] = name;
    return name;
  }
}
