// A whole document as a tree, for small files such as module descriptors.
import { decodeValue } from "./productions.ts";
import type { Source } from "./source.ts";
import { Token, Tokenizer } from "./tokenizer.ts";

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  /** Its own decoded character data, trimmed. */
  text: string;
  /** The byte offsets of its `<`, of the end of its start tag, and of its end. */
  start: number;
  tagEnd: number;
  end: number;
}

const LESS = 0x3c, SLASH = 0x2f;
let shared: Tokenizer | undefined;

/**
 * The root element, or the one at an offset. Throws `XmlError`. The content of the `skipped` elements is neither read
 * nor checked: it is taken to end at the first end tag, which holds for a flat list.
 */
export function parseElements(source: Source, skipped: readonly string[] = [], at?: number): XmlElement {
  const tokenizer = shared ??= new Tokenizer();
  tokenizer.reset(source, at);
  const open: XmlElement[] = [];
  let root: XmlElement | undefined;
  for (let passed = 0, token; (token = tokenizer.next()) !== Token.done; passed = tokenizer.end) {
    const parent = open.at(-1);
    // The tokenizer skips blanks before a token, which count once a text has begun.
    if (parent?.text) parent.text += decodeValue(source, passed, tokenizer.start);
    if (token === Token.text) parent!.text += textOf(tokenizer);
    else if (token === Token.endTag) {
      open.pop();
      parent!.text = parent!.text.trim();
      parent!.end = tokenizer.end;
    } else if (token !== Token.ignored) {
      const element = elementOf(tokenizer);
      parent?.children.push(element);
      root ??= element;
      if (token === Token.startTag) open.push(element);
      if (token === Token.startTag && skipped.includes(element.name)) tokenizer.end = nextEndTag(source, tokenizer.end);
    }
    if (at !== undefined && open.length === 0) break;
  }
  return root!;
}

/** Throws what {@link parseElements} would, and builds nothing. */
export function checkElements(source: Source): undefined {
  const tokenizer = shared ??= new Tokenizer();
  for (tokenizer.reset(source); tokenizer.next() !== Token.done;);
}

function nextEndTag({ bytes, length }: Source, at: number): number {
  while ((at = bytes.indexOf(LESS, at)) >= 0 && bytes[at + 1] !== SLASH) at++;
  return at < 0 ? length : at;
}

function elementOf(tokenizer: Tokenizer): XmlElement {
  const { tag, start, end } = tokenizer;
  const attributes: Record<string, string> = {};
  for (const each of tag.attributes) attributes[each.name] = tokenizer.value(each);
  return { name: tag.name, attributes, children: [], text: "", start, tagEnd: end, end };
}

function textOf({ source, start, end }: Tokenizer): string {
  return source.startsWith("<![CDATA[", start) ? source.text(start + 9, end - 3) : decodeValue(source, start, end);
}
