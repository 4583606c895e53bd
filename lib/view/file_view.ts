import { EntryRow, type FileIndex, NodeRow, NONE, PropertyRow, ReferenceRow } from "../read/file_index.ts";
import { lastAtMost } from "../read/node_table.ts";
import { type IndexedFile, readAgain } from "../files/model_file.ts";
import { Kind } from "../mps/grammar.ts";
import { LineMap, type Location } from "../xml/line_map.ts";
import type { Source } from "../xml/source.ts";
import { Tokenizer } from "../xml/tokenizer.ts";

/** `INamedConcept.name`, 1169194664001, as two cells. */
const NAME_LOW = 1169194664001 | 0;
const NAME_HIGH = Math.floor(1169194664001 / 2 ** 32);

const xml = new Tokenizer();

/** The rows of a table, grouped by the node that owns them. */
class RowsByNode {
  /** Slot 0 is for rows without an owner, which are the roots. */
  private readonly first: Int32Array;
  private readonly next: Int32Array;

  constructor(index: FileIndex, rows: Int32Array, private readonly width: number, owner: number) {
    this.first = new Int32Array(index.nodes.length / NodeRow.width + 1).fill(NONE);
    this.next = new Int32Array(rows.length / width);
    for (let row = rows.length - width; row >= 0; row -= width) {
      const slot = slotOf(rows[row + owner]);
      this.next[row / width] = this.first[slot];
      this.first[slot] = row;
    }
  }

  of(node: number): number[] {
    const rows: number[] = [];
    for (let row = this.first[slotOf(node)]; row !== NONE; row = this.next[row / this.width]) rows.push(row);
    return rows;
  }
}

function slotOf(node: number): number {
  return node === NONE ? 0 : node / NodeRow.width + 1;
}

/** For each node, the row of its name property. */
function findNames({ nodes, properties, entries }: FileIndex): Int32Array {
  const names = new Int32Array(nodes.length / NodeRow.width).fill(NONE);
  for (let row = 0; row < properties.length; row += PropertyRow.width) {
    const role = properties[row + PropertyRow.role];
    if (role !== NONE && entries[role + EntryRow.id] === NAME_LOW && entries[role + EntryRow.id + 1] === NAME_HIGH) {
      names[properties[row + PropertyRow.owner] / NodeRow.width] = row;
    }
  }
  return names;
}

/** A file's index together with its text, which is read again when it is first needed. */
export class FileView {
  readonly index: FileIndex;
  private loaded?: Source;
  private lines?: LineMap;
  private rootRows?: number[];
  private names?: Int32Array;
  private children?: RowsByNode;
  private properties?: RowsByNode;
  private references?: RowsByNode;
  private readonly entryNames = new Map<number, string>();

  constructor(readonly file: IndexedFile) {
    this.index = file.index;
  }

  private get source(): Source {
    return this.loaded ??= readAgain(this.file);
  }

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
    if (name !== undefined) {
      const { attributes, leads } = this.visit(at).tag;
      const position = attributes.findIndex((attribute) => attribute.name === name);
      if (position >= 0) at = attributes[position].start - leads[position];
    }
    return (this.lines ??= new LineMap(this.source)).locate(at);
  }

  /** The name of a concept or feature, or the reference of an import. */
  entryName(entry: number): string | undefined {
    if (entry === NONE) return undefined;
    let name = this.entryNames.get(entry);
    if (name === undefined) {
      const { entries } = this.index;
      const label = entries[entry + EntryRow.kind] === Kind.import ? "ref" : "name";
      this.entryNames.set(entry, name = this.attribute(entries[entry + EntryRow.tag], label) ?? "");
    }
    return name;
  }

  get nodeCount(): number {
    return this.index.nodes.length / NodeRow.width;
  }

  get roots(): number[] {
    if (this.rootRows) return this.rootRows;
    const { nodes } = this.index;
    this.rootRows = [];
    for (let row = 0; row < nodes.length; row += NodeRow.width) {
      if (nodes[row + NodeRow.parent] === NONE) this.rootRows.push(row);
    }
    return this.rootRows;
  }

  childrenOf(node: number): number[] {
    return (this.children ??= new RowsByNode(this.index, this.index.nodes, NodeRow.width, NodeRow.parent)).of(node);
  }

  propertiesOf(node: number): number[] {
    this.properties ??= new RowsByNode(this.index, this.index.properties, PropertyRow.width, PropertyRow.owner);
    return this.properties.of(node);
  }

  referencesOf(node: number): number[] {
    this.references ??= new RowsByNode(this.index, this.index.references, ReferenceRow.width, ReferenceRow.owner);
    return this.references.of(node);
  }

  /** The root above a node. Roots are in row order, and each is followed by all its descendants. */
  rootOf(node: number): number {
    return this.roots[lastAtMost(this.roots, node)];
  }

  conceptOf(node: number): string | undefined {
    return this.entryName(this.index.nodes[node + NodeRow.concept]);
  }

  /** The node's ID as the file spells it. */
  idOf(node: number): string | undefined {
    return this.attribute(this.index.nodes[node + NodeRow.tag], "id");
  }

  nameOf(node: number): string | undefined {
    const property = (this.names ??= findNames(this.index))[node / NodeRow.width];
    return property === NONE ? undefined : this.valueOf(property);
  }

  /** The ID that a row of references points to, as the file spells it. */
  targetIdOf(reference: number): string {
    const tag = this.index.references[reference + ReferenceRow.tag];
    return this.attribute(tag, "node") ?? this.attribute(tag, "to")?.replace(/^[^:]*:/, "") ?? "";
  }

  valueOf(property: number): string | undefined {
    return this.attribute(this.index.properties[property + PropertyRow.tag], "value");
  }
}

/** The last part of a qualified name. */
export function shortName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}
