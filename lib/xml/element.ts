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

let shared: Tokenizer | undefined;

/** The root element. Throws `XmlError`. */
export function parseElements(source: Source): XmlElement {
  const tokenizer = shared ??= new Tokenizer();
  tokenizer.reset(source);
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
    }
  }
  return root!;
}

function elementOf(tokenizer: Tokenizer): XmlElement {
  const { tag, start, end } = tokenizer;
  const attributes = Object.fromEntries(tag.attributes.map((each) => [each.name, tokenizer.value(each)]));
  return { name: tag.name, attributes, children: [], text: "", start, tagEnd: end, end };
}

function textOf({ source, start, end }: Tokenizer): string {
  return source.startsWith("<![CDATA[", start) ? source.text(start + 9, end - 3) : decodeValue(source, start, end);
}
