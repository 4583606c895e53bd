// Edits a module descriptor or `modules.xml` in place. All bytes around a change stay as they are.
import { compareText } from "../text.ts";
import { parseElements, type XmlElement } from "../xml/element.ts";
import { isSpace } from "../xml/productions.ts";
import { Source } from "../xml/source.ts";
import type { LanguageEntry } from "./entries.ts";
import { escapeText } from "./output.ts";

/** The last sections of a module, in MPS's order. */
const SECTIONS = ["dependencies", "usedLanguages", "usedDevKits", "languageVersions", "dependencyVersions"]
  .concat("runtime", "extendedLanguages", "mapping-priorities");
const ATTRIBUTE = /([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g;
const encoder = new TextEncoder();

export interface NewElement {
  name: string;
  attributes?: Record<string, string>;
  text?: string;
}

/** `root` and the elements below it follow each edit, so they can be passed to the next. */
export class DescriptorEditor {
  readonly root: XmlElement;
  private source: Source;
  private readonly lineEnd: string;

  /** Throws `XmlError`. */
  constructor(bytes: Uint8Array) {
    this.source = Source.of(bytes);
    this.root = parseElements(this.source);
    this.lineEnd = bytes[bytes.indexOf(0x0a) - 1] === 0x0d ? "\r\n" : "\n";
  }

  get bytes(): Uint8Array {
    return this.source.bytes.slice(0, this.source.length);
  }

  /** The element of the module with this ID: the root, or one of a language's generators. */
  module(id: string): XmlElement | undefined {
    const generators = childNamed(this.root, "generators")?.children ?? [];
    return [this.root, ...generators].find(({ attributes }) => attributes.uuid?.toLowerCase() === id.toLowerCase());
  }

  /** The one whose tag starts at an offset. */
  elementAt(offset: number): XmlElement {
    return this.elements().find(({ start }) => start === offset)!;
  }

  /** Appends a dependency on `id(name)`, unless the module has one in the default scope. */
  addDependency(module: XmlElement, reference: string): void {
    const section = this.section(module, "dependencies");
    const [id] = splitModule(reference);
    const isSame = ({ text, attributes: { scope = "regular" } }: XmlElement): boolean =>
      scope === "regular" && splitModule(text)[0] === id;
    if (section.children.some(isSame)) return;
    this.addElement(section, { name: "dependency", attributes: { reexport: "false" }, text: reference });
  }

  /** Appends `id(name)` to the languages that a language extends, unless it is among them. */
  addExtendedLanguage(module: XmlElement, reference: string): void {
    const section = this.section(module, "extendedLanguages");
    if (section.children.some(({ text }) => splitModule(text)[0] === splitModule(reference)[0])) return;
    this.addElement(section, { name: "extendedLanguage", text: reference });
  }

  /** Adds the language to `languageVersions`, or changes its version there. */
  setLanguageVersion(module: XmlElement, { id, name }: LanguageEntry, version: number): void {
    const entry = { name: "language", attributes: { slang: `l:${id}:${name}`, version: String(version) } };
    this.setVersion(this.section(module, "languageVersions"), entry, ({ slang, id = "", fqName = "" }) => {
      return slang?.split(":").slice(1) ?? [id, fqName];
    });
  }

  /** Adds the module `id(name)` to `dependencyVersions`, or changes its version there. */
  setDependencyVersion(module: XmlElement, reference: string, version: number): void {
    const entry = { name: "module", attributes: { reference, version: String(version) } };
    this.setVersion(this.section(module, "dependencyVersions"), entry, ({ reference = "" }) => splitModule(reference));
  }

  setAttribute(element: XmlElement, name: string, value: string): void {
    if (element.attributes[name] === value) return;
    const tag = this.source.text(element.start, element.tagEnd);
    const offset = (index: number): number => element.start + encoder.encode(tag.slice(0, index)).length;
    const match = [...tag.matchAll(ATTRIBUTE)].find((match) => match[1] === name);
    const end = match ? match.index + match[0].length : tag.search(/\s*\/?>$/);
    const quoted = `"${escapeText(value)}"`;
    this.splice(offset(end - (match?.[2].length ?? 0)), offset(end), match ? quoted : ` ${name}=${quoted}`);
    element.attributes[name] = value;
  }

  /** Adds a child on a line of its own: before another, or else last. */
  addElement(parent: XmlElement, { name, attributes = {}, text }: NewElement, before?: XmlElement): XmlElement {
    const start = `<${name}${Object.entries(attributes).map(([key, v]) => ` ${key}="${escapeText(v)}"`).join("")}`;
    const xml = text ? `${start}>${escapeText(text)}</${name}>` : `${start} />`;
    const element = parseElements(Source.of(xml));
    const neighbour = before ?? parent.children.at(-1);
    const line = neighbour ? this.lineStart(neighbour) : `${this.lineStart(parent)}  `;
    if (!neighbour) this.open(parent);
    const at = before?.start ?? this.skipBlanksBack(this.endTagOf(parent));
    this.splice(at, at, before ? xml + line : line + xml);
    for (const key of ["start", "tagEnd", "end"] as const) element[key] += before ? at : at + line.length;
    parent.children.splice(before ? parent.children.indexOf(before) : parent.children.length, 0, element);
    return element;
  }

  /** Removes it with its line. */
  removeElement(element: XmlElement): void {
    const parent = this.elements().find(({ children }) => children.includes(element));
    if (!parent) throw new Error(`<${element.name}> is not below the root of this file`);
    parent.children.splice(parent.children.indexOf(element), 1);
    const endsLine = /^[ \t]*[\r\n]/.test(this.source.text(element.end, parent.end));
    this.splice(endsLine ? this.skipBlanksBack(element.start) : element.start, element.end, "");
    if (this.skipBlanksBack(this.endTagOf(parent)) > parent.tagEnd) return;
    this.splice(this.skipBlanksBack(parent.tagEnd - 1), parent.end, " />");
    parent.tagEnd = parent.end;
  }

  private section(module: XmlElement, name: string): XmlElement {
    if (module.name === "dev-kit") throw new Error(`a devkit has no <${name}>`);
    const later = module.children.find((child) => SECTIONS.indexOf(child.name) > SECTIONS.indexOf(name));
    return childNamed(module, name) ?? this.addElement(module, { name }, later);
  }

  /** MPS sorts both lists of versions by name. */
  private setVersion(
    section: XmlElement,
    entry: NewElement & Pick<XmlElement, "attributes">,
    idAndName: (attributes: Record<string, string>) => string[],
  ): void {
    const [id, name] = idAndName(entry.attributes);
    const same = section.children.find(({ attributes }) => idAndName(attributes)[0] === id);
    if (same) return this.setAttribute(same, "version", entry.attributes.version);
    const later = section.children.find(({ attributes }) => compareText(idAndName(attributes)[1], name) > 0);
    this.addElement(section, entry, later);
  }

  /** Gives an element without children an end tag on a line of its own. */
  private open(element: XmlElement): void {
    const line = this.lineStart(element), endTag = this.endTagOf(element);
    if (element.tagEnd < element.end) return this.splice(this.skipBlanksBack(endTag), endTag, line);
    const at = this.skipBlanksBack(element.end - 2);
    this.splice(at, element.end, `>${line}</${element.name}>`);
    element.tagEnd = at + 1;
  }

  private endTagOf({ end }: XmlElement): number {
    return this.source.bytes.lastIndexOf(0x3c, end - 1);
  }

  /** A line end, and the indentation of the element. */
  private lineStart({ start }: XmlElement): string {
    return this.lineEnd + this.source.text(this.skipBlanksBack(start), start).split(/[\r\n]/).at(-1);
  }

  private skipBlanksBack(at: number): number {
    while (isSpace(this.source.bytes[at - 1])) at--;
    return at;
  }

  private elements(): XmlElement[] {
    const all = [this.root];
    for (const { children } of all) for (const child of children) all.push(child);
    return all;
  }

  private splice(start: number, end: number, text: string): void {
    const inserted = encoder.encode(text), { bytes, length } = this.source;
    const shift = inserted.length - (end - start);
    const changed = new Uint8Array(bytes.length + shift);
    changed.set(bytes.subarray(0, start));
    changed.set(inserted, start);
    changed.set(bytes.subarray(end), end + shift);
    this.source = new Source(changed, length + shift);
    for (const element of this.elements()) {
      if (element.start >= end) element.start += shift;
      if (element.tagEnd > start) element.tagEnd += shift;
      if (element.end > start) element.end += shift;
    }
  }
}

function childNamed(parent: XmlElement, name: string): XmlElement | undefined {
  return parent.children.find((child) => child.name === name);
}

function splitModule(reference: string): [id: string, name: string] {
  const [id, ...name] = reference.split("(");
  return [id.toLowerCase(), name.join("(").slice(0, -1)];
}
