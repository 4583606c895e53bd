// Readers of what precedes the nodes: the <model> tag, languages, imports and the registry.
import type { ValueType } from "../findings/codes/grammar.ts";
import { Kind } from "../mps/grammar.ts";
import { parseLong } from "../mps/ids.ts";
import * as references from "../mps/references.ts";
import type { Attribute } from "../xml/names.ts";
import { hashBytes } from "../xml/source.ts";
import type { ModuleUse } from "./entries.ts";
import { EntryRow, NONE } from "./file_index.ts";
import { builder, fault, findEntry, findKey, has, here, startOf } from "./index_builder.ts";
import { KeyTable } from "./key_table.ts";

const { xml, entries, scratch, current } = builder;
const { tag: TAG, kind: KIND, owner: OWNER, scope: SCOPE, id: ID, lastUse: LAST_USE, width: ENTRY } = EntryRow;
const { concept: CONCEPT } = Kind;
const [id, index, name, flags, stub, ref, version, content] = "id index name flags stub ref version content".split(" ")
  .map((name) => xml.attribute(name));

/** The same few thousand references recur in all files, and hashing one is far cheaper than parsing it. */
class Memo<Result> {
  private readonly positions = new KeyTable();
  private results: Result[] = [];

  constructor(private readonly parse: (text: string) => Result) {}

  of(attribute: Attribute): Result {
    hashBytes(current.view, attribute.start, attribute.end, scratch, 0);
    const known = this.positions.add(1, scratch[0], scratch[1], this.results.length);
    if (known !== NONE) return this.results[known];
    const result = this.parse(xml.value(attribute));
    if (this.results.push(result) === 1 << 16) {
      this.results = [];
      this.positions.reset(0);
    }
    return result;
  }
}

const modelReferences = new Memo(references.parseModelReference);
const moduleReferences = new Memo(references.parseModuleReference);
const uuids = new Memo(references.parseUuid);
const names = new Memo((text) => text);
const integers = new Memo(references.parseInteger);

export function readModel(): void {
  const { role } = current.index;
  current.index.modelTag = xml.start;
  current.index.model = checkModelReference(has(ref) ? references.parseOwnReference(xml.value(ref)) : undefined);
  const value = has(content) ? xml.value(content) : undefined;
  const fits = role === "standalone" ? value === undefined || value === "header" || value === "root" : value === role;
  if (!fits) fault({ code: "invalid-file-content", data: { role } }, content);
}

function checkModelReference(
  parsed?: references.ModelReference | references.Refusal,
): references.ModelReference | undefined {
  if (typeof parsed !== "string") return parsed;
  fault({ code: "invalid-model-reference", data: { reason: parsed } }, ref);
}

export function hasSupportedVersion(): boolean {
  return has(version) && integers.of(version) === 9;
}

export function readLanguage(): void {
  current.index.languages.push(readLanguageId());
}

/** The UUID of a `<language>`, `<use>` or `<engage>`, or "". */
export function readLanguageId(): string {
  const uuid = has(id) ? uuids.of(id) : undefined;
  if (uuid !== undefined) addModuleUse(uuid, has(name) ? names.of(name) : "");
  else if (has(id)) rejectValue(id, "uuid");
  return uuid ?? "";
}

export function readUse(): void {
  readLanguageId();
  if (has(version) && integers.of(version) === undefined) rejectValue(version, "integer");
}

export function readModuleReference(): void {
  const module = has(ref) ? moduleReferences.of(ref) : undefined;
  if (module) addModuleUse(module.id, module.name);
  else if (has(ref)) rejectValue(ref, "module");
}

function addModuleUse(id: string, name: string): void {
  const [kind, at] = [xml.tag.name as ModuleUse["kind"], xml.start];
  current.index.moduleUses.push({ kind, at, id, name, version: has(version) ? integers.of(version) : undefined });
}

export function readImport(): void {
  const modelId = checkModelReference(has(ref) ? modelReferences.of(ref) : undefined)?.id ?? "";
  addEntry(Kind.import, current.index.imports.push(modelId) - 1, startOf(index), index.end);
  if (modelId.startsWith("f:diff_")) fault({ code: "diff-view-import" }, ref);
}

export function readRegistryEntry(kind: Kind): void {
  declareEntry(kind, startOf(id), id.end, startOf(index), index.end);
  if (kind !== Kind.concept) return;
  if (has(stub) && !parseLong(current.view, stub.start, stub.end, scratch, 0)) rejectValue(stub, "long");
  if (has(flags)) checkFlags(flags.start, flags.end);
}

/** MPS reads two letters. */
export function checkFlags(start: number, end: number): void {
  const letters = current.view.getInt8(start) < 0 ? xml.source.text(start, end).length : end - start;
  if (letters < 2) rejectValue(flags, "flags");
}

/** A concept or feature of the registry, from the byte ranges of its ID and index. */
export function declareEntry(kind: Kind, idStart: number, idEnd: number, indexStart: number, indexEnd: number): void {
  const { languages } = current.index, row = entries.length, isConcept = kind === CONCEPT;
  const indexIsNew = addEntry(kind, isConcept ? languages.length - 1 : current.concept, indexStart, indexEnd);
  const cells = entries.cells;
  // The earlier entry with this ID: any concept, or a feature of the same kind and concept.
  let first = NONE;
  if (idStart !== NONE) {
    // Negative, unlike the kind in the key of an index.
    const scope = isConcept ? -1 : -(8 * current.firstOfConcept + kind);
    if (!parseLong(current.view, idStart, idEnd, cells, row + ID)) rejectValue(id, "long");
    else first = Math.max(findKey(scope, cells[row + ID], cells[row + ID + 1], row + SCOPE) - SCOPE, NONE);
  }
  if (isConcept) {
    // MPS merges repeated entries of a concept, so their features share one set of IDs.
    const repeated = first !== NONE && languages[cells[first + OWNER]] === languages.at(-1);
    current.concept = row;
    current.firstOfConcept = repeated ? first : row;
  } else if (first !== NONE && indexIsNew) rejectRepeat(kind, first, id);
}

/** Returns false where an earlier entry has the index. */
function addEntry(kind: Kind, owner: number, indexStart: number, indexEnd: number): boolean {
  const row = entries.add(ENTRY);
  const cells = entries.cells;
  cells[row + TAG] = xml.start;
  cells[row + KIND] = kind;
  cells[row + OWNER] = owner;
  cells[row + ID] = cells[row + ID + 1] = 0;
  cells[row + LAST_USE] = NONE;
  const first = indexStart === NONE ? NONE : findEntry(kind, indexStart, indexEnd, row) | 0;
  if (first !== NONE) rejectRepeat(kind, first, index);
  return first === NONE;
}

function rejectRepeat(kind: Kind, first: number, attribute: Attribute): void {
  const related = here(attribute, entries.cells[first + TAG]);
  fault({ code: kind === Kind.import ? "duplicate-import-index" : "duplicate-registry-index", related }, attribute);
}

function rejectValue(attribute: Attribute, expected: ValueType): void {
  fault({ code: "invalid-attribute-value", data: { expected } }, attribute);
}
