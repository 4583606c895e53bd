// The sections of a file that come before its nodes.
import type { FeatureEntry } from "./entries.ts";
import { type Markup, markup, type XmlOutput } from "./output.ts";
import type { ConceptRow, Registry, Row } from "./registry.ts";
import type { ModelTree, TreeImport } from "./tree.ts";

/** An element's markup, up to its first value if it has attributes. */
interface Tag {
  name: Markup;
  start: Markup;
  first: Markup;
}

function tag(name: string, attribute?: string): Tag {
  return { start: markup(`<${name}`), first: markup(` ${attribute}="`), name: markup(name) };
}

const MODEL = tag("model", "ref"), PERSISTENCE = tag("persistence", "version"), ATTRIBUTE = tag("attribute", "name");
const LANGUAGES = tag("languages"), USE = tag("use", "id"), ENGAGE = tag("engage", "id");
const GENERATION_PART = tag("generationPart", "ref"), DEVKIT = tag("devkit", "ref");
const IMPORTS = tag("imports"), IMPORT = tag("import", "index");
const REGISTRY = tag("registry"), LANGUAGE = tag("language", "id"), CONCEPT = tag("concept", "id");
const FEATURES = { property: tag("property", "id"), reference: tag("reference", "id"), child: tag("child", "id") };
const [CONTENT, NAME, VALUE, VERSION, REF, IMPLICIT, FLAGS, STUB, INDEX, UNORDERED] =
  "content name value version ref implicit flags stub index unordered".split(" ").map((name) => markup(`" ${name}="`));
const DECLARATION = ["<?xml ", 'version="1.0" ', 'encoding="UTF-8"', "?>"].map(markup),
  NOTHING = markup(""),
  CLOSE = markup("</");
const OPEN = markup('">'), EMPTY = markup('" />'), GREATER = markup(">"), EMPTY_SECTION = markup(" />");

function endTag(output: XmlOutput, depth: number, { name }: Tag): void {
  output.line(depth, CLOSE);
  output.put(name);
  output.put(GREATER);
}

function startTag(output: XmlOutput, depth: number, { start, first }: Tag, value: string): void {
  output.line(depth, start);
  output.value(first, value);
}

/** An element without children, and with a value after each further piece of markup. */
function leaf(output: XmlOutput, depth: number, tag: Tag, value: string, ...more: [Markup, string][]): void {
  startTag(output, depth, tag, value);
  for (const [before, value] of more) output.value(before, value);
  output.put(EMPTY);
}

function section(output: XmlOutput, tag: Tag, size: number, writeContent: () => void): void {
  output.line(1, tag.start);
  output.put(size > 0 ? GREATER : EMPTY_SECTION);
  writeContent();
  if (size > 0) endTag(output, 1, tag);
}

export function openModel(output: XmlOutput, tree: ModelTree, content: "header" | "root" | undefined): void {
  for (const piece of DECLARATION) output.put(piece);
  startTag(output, 0, MODEL, tree.reference.text);
  if (content) output.value(CONTENT, content);
  output.put(OPEN);
  leaf(output, 1, PERSISTENCE, "9");
  if (content === "root") return;
  const { attributes, usedLanguages: used, engagedLanguages: engaged, generationParts, devkits } = tree;
  for (const { name, value } of attributes) leaf(output, 1, ATTRIBUTE, name, [VALUE, value]);
  section(output, LANGUAGES, used.length + engaged.length + generationParts.length + devkits.length, () => {
    for (const { id, name, version } of used) leaf(output, 2, USE, id, [NAME, name], [VERSION, String(version)]);
    for (const { id, name } of engaged) leaf(output, 2, ENGAGE, id, [NAME, name]);
    for (const module of generationParts) leaf(output, 2, GENERATION_PART, module);
    for (const module of devkits) leaf(output, 2, DEVKIT, module);
  });
}

export function closeModel(output: XmlOutput): void {
  endTag(output, 0, MODEL);
  output.line(0, NOTHING);
  output.line(0, NOTHING);
}

export function writeImports(output: XmlOutput, imports: TreeImport[], indices: Map<string, string>): void {
  section(output, IMPORTS, imports.length, () => {
    for (const { model, implicit } of imports) {
      startTag(output, 2, IMPORT, indices.get(model.id)!);
      output.value(REF, model.text);
      if (implicit) output.value(IMPLICIT, "true");
      output.put(EMPTY);
    }
  });
}

export function writeRegistry(output: XmlOutput, { languages }: Registry): void {
  section(output, REGISTRY, languages.length, () => {
    for (const { entry, below } of languages) {
      startTag(output, 2, LANGUAGE, entry.id);
      output.value(NAME, entry.name);
      output.put(OPEN);
      for (const concept of below) writeConcept(output, concept);
      endTag(output, 2, LANGUAGE);
    }
  });
}

function writeConcept(output: XmlOutput, { entry, index, below }: ConceptRow): void {
  startTag(output, 3, CONCEPT, entry.id);
  output.value(NAME, entry.name);
  output.value(FLAGS, entry.flags);
  if (entry.stub !== undefined) output.value(STUB, entry.stub);
  output.index(INDEX, index);
  output.put(below.length > 0 ? OPEN : EMPTY);
  for (const feature of below) writeFeature(output, feature);
  if (below.length > 0) endTag(output, 3, CONCEPT);
}

function writeFeature(output: XmlOutput, { entry, index }: Row<FeatureEntry>): void {
  startTag(output, 4, FEATURES[entry.kind], entry.id);
  output.value(NAME, entry.name);
  output.index(INDEX, index);
  if (entry.unordered) output.value(UNORDERED, "true");
  output.put(EMPTY);
}
