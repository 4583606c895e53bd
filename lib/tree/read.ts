// From the bytes of a model's files to its tree. What writing the tree would lose throws a `TreeError`.
import { Kind } from "../mps/grammar.ts";
import { parseInteger } from "../mps/references.ts";
import { quote } from "../text.ts";
import { attributeNamed, Cursor } from "./cursor.ts";
import * as indices from "./read_indices.ts";
import { readRoot } from "./read_nodes.ts";
import { HEADER_NAME, type Layout, type ModelBytes, type ModelTree, nameOf, newModel, TreeError } from "./tree.ts";

const [NAME, VALUE, VERSION, REF, CONTENT] = "name value version ref content".split(" ").map(attributeNamed);

/** What the place of a file demands of it. */
interface Expected {
  layout?: Layout;
  header?: ModelTree;
}

/** A whole model: one `.mps` file, or `.model` and its root files. */
export function readModel(files: ModelBytes, undeclared: indices.Undeclared = {}): ModelTree {
  const names = [...files.keys()].sort();
  const read = (name: string, expected: Expected): ModelTree => readFile(name, files.get(name)!, expected, undeclared);
  if (!files.has(HEADER_NAME)) {
    if (names.length === 1 && !names[0].endsWith(".mpsr")) return read(names[0], { layout: "standalone" });
    throw new TreeError("the header of the model is missing", HEADER_NAME);
  }
  const tree = read(HEADER_NAME, { layout: "header" });
  tree.layout = "file-per-root";
  for (const name of names.filter((name) => name !== HEADER_NAME)) {
    const { files: [file], roots: [root] } = read(name, { layout: "root", header: tree });
    if (!root) throw new TreeError("this root file holds no root", name);
    tree.files.push({ ...file, root: { id: root.id, name: nameOf(root) } });
    tree.roots.push(root);
  }
  return tree;
}

/** Any one model file, without the others of its model. Its content decides the layout, so the name may be any. */
export function readLoneFile(name: string, bytes: Uint8Array, undeclared: indices.Undeclared = {}): ModelTree {
  return readFile(name, bytes, {}, undeclared);
}

function readFile(name: string, bytes: Uint8Array, expected: Expected, undeclared: indices.Undeclared): ModelTree {
  const cursor = new Cursor(name, bytes);
  try {
    cursor.next(Kind.document);
    const tree = readModelTag(cursor, expected);
    readSections(cursor, tree, indices.newIndexTables(cursor, undeclared));
    cursor.next(Kind.document);
    return tree;
  } catch (error) {
    throw cursor.explain(error);
  }
}

function readModelTag(cursor: Cursor, { layout, header }: Expected): ModelTree {
  const reference = indices.readModelReference(cursor);
  if (header && header.reference.id !== reference.id) {
    throw cursor.refuse(`this root file belongs to ${quote(reference.text)}, another model than its header's`);
  }
  const tree = newModel(header?.reference ?? reference, cursor.file);
  tree.files[0].lineEnd = cursor.lineEnd;
  const content = cursor.optional(CONTENT);
  tree.layout = content === "header" || content === "root" ? content : "standalone";
  layout ??= tree.layout;
  if (content !== (layout === "standalone" ? undefined : layout)) {
    throw cursor.refuse(`here <model> must have ${layout === "standalone" ? "no content" : `content="${layout}"`}`);
  }
  // Old versions of MPS kept the model's attributes in this tag.
  tree.attributes = cursor.allAttributes().filter(({ name }) => name !== "ref" && name !== "content");
  if (layout === "root" && tree.attributes.length > 0) throw onlyInHeader(cursor);
  return tree;
}

function readSections(cursor: Cursor, tree: ModelTree, tables: indices.IndexTables): void {
  let versioned = false;
  const unversioned = (): TreeError => cursor.refuse('<persistence version="9" /> must come first in a model');
  cursor.eachChild(Kind.model, (kind) => {
    if (kind === Kind.persistence) {
      const version = cursor.optional(VERSION) ?? "";
      versioned = parseInteger(version) === 9;
      if (!versioned) throw cursor.refuse(`the persistence version is ${quote(version)}, and mops writes only 9`);
      cursor.leave();
    } else if (kind === Kind.attribute) readAttribute(cursor, tree);
    else if (!versioned) throw unversioned();
    else if (kind === Kind.languages) cursor.eachChild(kind, (kind) => readLanguageUse(cursor, kind, tree));
    else if (kind === Kind.imports) indices.readImports(cursor, tables, tree.imports);
    else if (kind === Kind.registry) indices.readRegistry(cursor, tables);
    else if (kind === Kind.debugInfo) throw cursor.refuse("saving would lose <debugInfo>");
    else if (tree.layout === "header") throw cursor.refuse("a header cannot hold nodes");
    else if (tree.layout === "root" && tree.roots.length > 0) throw cursor.refuse("a root file holds only one root");
    else tree.roots.push(readRoot(cursor, tables, tree.reference));
  });
  if (!versioned) throw unversioned();
}

function readAttribute(cursor: Cursor, { layout, attributes }: ModelTree): void {
  if (layout === "root") throw onlyInHeader(cursor);
  const name = cursor.value(NAME), value = cursor.value(VALUE);
  const earlier = attributes.find((attribute) => attribute.name === name);
  if (!earlier) attributes.push({ name, value });
  else if (earlier.value !== value) throw cursor.refuse(`the model's attribute ${quote(name)} has two values`);
  cursor.leave();
}

function readLanguageUse(cursor: Cursor, kind: Kind, tree: ModelTree): void {
  if (tree.layout === "root") throw onlyInHeader(cursor);
  if (kind === Kind.use) {
    const version = parseInteger(cursor.value(VERSION));
    if (version === undefined) throw cursor.refuse(`the version ${quote(cursor.value(VERSION))} is not an integer`);
    tree.usedLanguages.push({ ...indices.readLanguage(cursor), version });
  } else if (kind === Kind.engage) tree.engagedLanguages.push(indices.readLanguage(cursor));
  else (cursor.element === "devkit" ? tree.devkits : tree.generationParts).push(cursor.value(REF));
  cursor.leave();
}

function onlyInHeader(cursor: Cursor): TreeError {
  return cursor.refuse("saving would lose this: only the header holds a model's attributes and languages");
}
