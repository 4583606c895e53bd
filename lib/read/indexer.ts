// The one reader of the grammar: it walks a file's elements, checks where they stand and hands them on.
import type { Fault } from "../findings/fault.ts";
import { ATTRIBUTES, Kind, TABLES } from "../mps/grammar.ts";
import { type Source, XmlError } from "../xml/source.ts";
import { Token } from "../xml/tokenizer.ts";
import { diagnose, findConflictMarker } from "./diagnose.ts";
import { type Extent, type FileIndex, type ModelFile, NONE } from "./file_index.ts";
import { builder, fault, finishFile, here, startFile, Unreadable } from "./index_builder.ts";
import * as header from "./read_header.ts";
import { closeNode, noteStrayId, readTag } from "./read_nodes.ts";
import { readUsualLines } from "./usual_lines.ts";

const { xml, open, current } = builder;
const { startTag: START_TAG, emptyTag: EMPTY_TAG, endTag: END_TAG, text: TEXT, done: DONE } = Token;
const { stray: STRAY, node: NODE, property: PROPERTY, ref: REF } = Kind;
const { kinds: KINDS, required: REQUIRED, allowed: ALLOWED } = TABLES;
/** The attributes whose bytes the readers look at: all known ones but those that hold free text. */
const READ_AS_BYTES = ["", "value", "resolve", "name"].reduce((mask, name) => mask ^ xml.attribute(name).bit, -1);
const MISPLACED: Record<string, `misplaced-${"node" | "property" | "reference"}`> = {
  node: "misplaced-node",
  property: "misplaced-property",
  ref: "misplaced-reference",
};

const ENOUGH = Symbol("the file has been read as far as it is wanted");

const file = {
  extent: "whole" as Extent,
  sawPersistence: false,
  debugInfo: NONE,
  firstRoot: NONE,
};

/** Indexes a file, overwriting parts of `source`. The rows are on loan; see `keepRows`. */
export function indexSource(modelFile: ModelFile, source: Source, extent: Extent = "whole"): FileIndex {
  startFile(modelFile, source);
  file.extent = extent;
  file.sawPersistence = false;
  file.debugInfo = file.firstRoot = NONE;
  if (source.start > 0) fault({ code: "byte-order-mark" });
  try {
    do readUsualLines(); while (readToken());
    checkEnd();
  } catch (error) {
    if (error !== ENOUGH) return { ...current.index, state: "unread", moduleUses: [], faults: [causeOf(error)] };
    current.index.state = extent;
  }
  return finishFile();
}

/** How many bytes the last call of {@link indexSource} has passed. */
export function bytesIndexed(): number {
  return xml.end;
}

function causeOf(error: unknown): Fault {
  if (error instanceof XmlError) return diagnose(current.index.path, xml.source, xml.start, error);
  if (!(error instanceof Unreadable)) throw error;
  const { code } = error.fault;
  if (code === "limit-exceeded" || code === "merge-conflict-marker") return error.fault;
  // Broken XML further on is the more basic fault.
  try {
    for (let token = xml.next(); token !== DONE; token = xml.next()) if (token === TEXT) rejectConflictMarker();
  } catch (later) {
    return causeOf(later);
  }
  return error.fault;
}

function checkEnd(): void {
  const { modelTag: at, strayIds, role } = current.index;
  if (!file.sawPersistence) throw new Unreadable({ code: "unsupported-persistence-version", ...here(undefined, at) });
  if (role === "root" && file.firstRoot === NONE && strayIds.length === 0) {
    fault({ code: "empty-root-file", at });
  }
}

/** Returns false at the end of the file. */
function readToken(): boolean {
  const parent = open[xml.depth];
  const token = xml.next();
  if (token === START_TAG || token === EMPTY_TAG) {
    const { element, attributeMask } = xml.tag;
    if ((xml.encoded & READ_AS_BYTES) !== 0) xml.decodeInPlace(READ_AS_BYTES);
    let kind = KINDS[32 * parent + element];
    if (parent !== NODE) kind = readOutsideNodes(kind as Kind, parent);
    else if (kind === NODE || kind === PROPERTY || kind === REF) readTag(kind);
    if (kind === STRAY) readStray(parent);
    else if (((REQUIRED[kind] & ~attributeMask) | (attributeMask & ~ALLOWED[kind])) !== 0) rejectAttributes(kind);
    if (token === START_TAG) open[xml.depth] = kind;
    else if (kind === NODE) closeNode();
  } else if (token === END_TAG) {
    if (parent === NODE) closeNode();
  } else if (token === TEXT) readText(parent);
  return token !== DONE;
}

function readOutsideNodes(kind: Kind, parent: number): Kind {
  if (kind === Kind.persistence) return readPersistence();
  // `<model>` comes first, then `<persistence>`; only `<attribute>` may stand between them.
  if (!file.sawPersistence && kind !== Kind.model && kind !== Kind.attribute) {
    const code = parent === Kind.document ? "invalid-document-root" : "unsupported-persistence-version";
    throw new Unreadable({ code, ...here() });
  }
  if (file.extent !== "whole" && isPastExtent(kind)) throw ENOUGH;
  READERS[kind]?.(kind);
  return kind;
}

function isPastExtent(kind: Kind): boolean {
  if (file.extent === "name") return file.sawPersistence;
  // MPS writes the imports before the registry. Where none has come by then, they may follow it.
  return kind === NODE || (file.extent === "imports" && kind === Kind.registry && current.index.imports.length > 0);
}

const READERS: { [K in Kind]?: (kind: Kind) => void } = {
  [Kind.model]: header.readModel,
  [Kind.use]: header.readUse,
  [Kind.engage]: header.readLanguageId,
  [Kind.moduleReference]: header.readModuleReference,
  [Kind.import]: header.readImport,
  [Kind.language]: header.readLanguage,
  [Kind.concept]: header.readRegistryEntry,
  [Kind.propertyEntry]: header.readRegistryEntry,
  [Kind.referenceEntry]: header.readRegistryEntry,
  [Kind.childEntry]: header.readRegistryEntry,
  [Kind.debugInfo]: () => file.debugInfo = xml.start,
  [Kind.node]: openRoot,
};

function readPersistence(): Kind {
  if (!header.hasSupportedVersion()) {
    throw new Unreadable({ code: "unsupported-persistence-version", ...here(xml.attribute("version")) });
  }
  if (file.sawPersistence) return STRAY;
  file.sawPersistence = true;
  return Kind.persistence;
}

function openRoot(): void {
  if (file.debugInfo !== NONE) fault({ code: "misplaced-element", at: file.debugInfo, data: { parent: Kind.model } });
  file.debugInfo = NONE;
  readTag(NODE);
  if (file.firstRoot === NONE) file.firstRoot = xml.start;
  else if (current.index.role === "root") {
    fault({ code: "multiple-roots", related: { ...here(undefined, file.firstRoot), node: 0 } });
  }
}

function readStray(parent: number): void {
  noteStrayId();
  const code = xml.tag.element === 0 ? "unknown-element" : MISPLACED[xml.tag.name] ?? "misplaced-element";
  if (parent !== STRAY) fault({ code, data: { parent: parent as Kind } });
}

function rejectAttributes(kind: number): void {
  const missing = REQUIRED[kind] & ~xml.tag.attributeMask;
  for (const name of ATTRIBUTES) {
    if (missing & xml.attribute(name).bit) fault({ code: "missing-attribute" }, xml.attribute(name));
  }
  for (const attribute of xml.tag.attributes) {
    if (attribute.bit & ~ALLOWED[kind]) fault({ code: "unknown-attribute", data: { kind: kind as Kind } }, attribute);
  }
}

function readText(parent: number): void {
  rejectConflictMarker();
  if (parent === STRAY) return;
  const text = xml.source.text(xml.start, xml.end).split(/[ \t\r\n]+/, 20).join(" ").trimEnd();
  fault({ code: "unexpected-text", data: { text } });
}

function rejectConflictMarker(): void {
  const marker = findConflictMarker(current.index.path, xml.source, xml.start, xml.end);
  if (marker) throw new Unreadable(marker);
}
