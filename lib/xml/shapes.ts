// A model spells a million tags in a dozen ways. Once the general rules have accepted a start tag, its literal
// text around the values is remembered here, and later tags of that shape only need to be compared with it.
import { maskOfLength, type Source } from "./source.ts";

const LITERAL_BYTES = 16;
/** Bounds that keep a file of ever new shapes from costing memory or time. */
const MAX_LITERALS = 512;
const MAX_TAG_LITERALS = 12;
const BUCKETS = 64;

/** An attribute name, with the range of its value in the tag that was read last. */
export class Attribute {
  // Here and below, `declare` lets V8 see a field's one value and type from the start.
  declare readonly name: string;
  /** Stands for it in masks; all attributes outside the vocabulary share the lowest bit. */
  declare readonly bit: number;
  start = 0;
  end = 0;

  constructor(name: string, bit: number) {
    this.name = name;
    this.bit = bit;
  }
}

/** What all start tags of one spelling have in common. */
export interface Shape {
  readonly name: string;
  /** The name's position in the vocabulary, or 0. */
  readonly element: number;
  readonly attributes: Attribute[];
  readonly attributeMask: number;
  /** For each attribute, how far its name starts before its value. */
  readonly leads: readonly number[];
  /** Whether it is `<a/>`. */
  readonly empty: boolean;
  /** How its end tag was last spelt, if that is short enough to compare at once. */
  endTag: Literal | null;
}

export function newShape(
  name: string,
  element: number,
  attributes: Attribute[],
  leads: number[],
  empty: boolean,
): Shape {
  const attributeMask = attributes.reduce((mask, { bit }) => mask | bit, 0);
  return { name, element, attributes, attributeMask, leads, empty, endTag: null };
}

/** Up to 16 bytes of markup, such as `" role="`, and what comes after them. */
export class Literal {
  declare readonly length: number;
  /** A literal of 8 bytes or more is two overlapping doubles, which text never makes NaN or zero. */
  declare private readonly head: number;
  declare private readonly tail: number;
  /** A shorter one is two masked words. */
  declare private readonly word0: number;
  declare private readonly word1: number;
  declare private readonly mask0: number;
  declare private readonly mask1: number;
  /** The attribute whose value follows, and the quote that ends it. */
  attribute: Attribute | null = null;
  quote = 0;
  /** Set on a tag's last literal. */
  shape: Shape | null = null;
  next: Literal | null = null;
  /** What to try if this one does not match. */
  otherwise: Literal | null = null;

  constructor(view: DataView, start: number, end: number) {
    this.length = end - start;
    this.head = view.getFloat64(start, true);
    this.tail = view.getFloat64(Math.max(start, end - 8), true);
    this.mask0 = maskOfLength(this.length);
    this.mask1 = maskOfLength(this.length - 4);
    this.word0 = view.getInt32(start, true) & this.mask0;
    this.word1 = view.getInt32(start + 4, true) & this.mask1;
  }

  matches(view: DataView, at: number): boolean {
    const { length } = this;
    return length >= 8
      ? view.getFloat64(at, true) === this.head && view.getFloat64(at + length - 8, true) === this.tail
      : (view.getInt32(at, true) & this.mask0) === this.word0 &&
        (view.getInt32(at + 4, true) & this.mask1) === this.word1;
  }
}

/** The known shapes, as a tree of literals. */
export class ShapeCache {
  private readonly roots: (Literal | null)[] = Array.from({ length: BUCKETS }, () => null);
  private literals = 0;

  /** The first literal to try for a tag that starts with these four bytes. */
  candidates(firstWord: number): Literal | null {
    return this.roots[bucketOf(firstWord)];
  }

  /** Remembers the tag between `start` and `end`, whose attributes still hold their ranges. */
  learn(shape: Shape, source: Source, start: number, end: number): void {
    const literals = splitTag(shape, source, start, end);
    if (!literals) return;
    if ((this.literals += literals.length) > MAX_LITERALS) {
      this.roots.fill(null);
      this.literals = literals.length;
    }
    const bucket = bucketOf(source.view.getInt32(start, true));
    let previous: Literal | undefined;
    for (const [literal, at] of literals) {
      const first = previous ? previous.next : this.roots[bucket];
      let known = first;
      while (known && !known.matches(source.view, at)) known = known.otherwise;
      if (!known) {
        if (previous) previous.next = insert(literal, first);
        else this.roots[bucket] = insert(literal, first);
      }
      // Shapes with a common start share its literals, and so the objects that those fill.
      if (known?.attribute) shape.attributes[shape.attributes.indexOf(literal.attribute!)] = known.attribute;
      previous = known ?? literal;
    }
  }
}

/** Adds an alternative, and returns the first one. Most tags go on rather than end, and end in the shortest way. */
function insert(literal: Literal, first: Literal | null): Literal {
  const rank = ({ shape, length }: Literal): number => shape ? -length : length;
  if (first === null || rank(literal) > rank(first)) {
    literal.otherwise = first;
    return literal;
  }
  first.otherwise = insert(literal, first.otherwise);
  return first;
}

function bucketOf(word: number): number {
  return Math.imul(word, 0x2c1b3c6d) >>> 26;
}

/** A tag's literals with their offsets, unless they are too many. */
function splitTag(shape: Shape, { view }: Source, at: number, tagEnd: number): [Literal, number][] | undefined {
  const literals: [Literal, number][] = [];
  for (const attribute of [...shape.attributes, null]) {
    for (const end = attribute?.start ?? tagEnd; at < end; at += LITERAL_BYTES) {
      const literal = new Literal(view, at, Math.min(at + LITERAL_BYTES, end));
      if (literals.push([literal, at]) > MAX_TAG_LITERALS) return undefined;
    }
    const [last] = literals[literals.length - 1];
    if (attribute) {
      last.attribute = attribute;
      last.quote = view.getUint8(at = attribute.end);
    } else last.shape = shape;
  }
  return literals;
}

/** Remembers how the end tag of a shape was spelt. */
export function learnEndTag(shape: Shape, view: DataView, start: number, end: number): void {
  if (end - start <= LITERAL_BYTES) shape.endTag = new Literal(view, start, end);
}
