import { LineMap, type Location } from "./line_map.ts";
import type { Source } from "./source.ts";
import { Tokenizer } from "./tokenizer.ts";

const xml = new Tokenizer();

/** A file with its bytes pinned. It reads the tag at any offset that a tokenizer has passed before. */
export class XmlFile {
  private lines?: LineMap;

  constructor(readonly path: string, readonly source: Source) {}

  /** The tokenizer, standing on the tag at an offset. */
  private visit(tag: number): Tokenizer {
    if (xml.source !== this.source || xml.start !== tag) {
      xml.reset(this.source, tag);
      xml.next();
    }
    return xml;
  }

  element(tag: number): string {
    return this.visit(tag).tag.name;
  }

  attribute(tag: number, name: string): string | undefined {
    return this.visit(tag).get(name);
  }

  /** Where an offset is or, if the tag there has it, one of its attributes. */
  locate(at: number, name?: string): Location {
    if (name !== undefined) at = this.spanOf(at, name)?.[0] ?? at;
    return (this.lines ??= new LineMap(this.source)).locate(at);
  }

  /** From the name of an attribute to the end of its closing quote. */
  spanOf(tag: number, name: string): [start: number, end: number] | undefined {
    const attribute = this.visit(tag).tag.find(name);
    return attribute && [attribute.nameStart, attribute.end + 1];
  }
}
