// The rules of <node>, <property> and <ref>, which make up nearly all of a model. They take the byte ranges of values,
// from the tokenizer or from usual_lines.ts. The range of an attribute that is missing starts at NONE.
import { Kind } from "../mps/grammar.ts";
import * as ids from "../mps/ids.ts";
import type { Attribute } from "../xml/names.ts";
import * as rows from "./file_index.ts";
import * as shared from "./index_builder.ts";

const { builder, fault, findEntry, has, here, startOf } = shared;
const { NO_ID, parseNodeId } = ids;
const { xml, nodes, properties, references, entries, scratch, current } = builder;
const { NONE, LOCAL } = rows;
const { tag: TAG, parent: PARENT, concept: CONCEPT, role: CHILD_ROLE, id: ID, width: NODE } = rows.NodeRow;
const { owner: OWNER, role: ROLE, previous: PREVIOUS, width: PROPERTY } = rows.PropertyRow;
const { model: MODEL, id: TARGET_ID, width: REFERENCE } = rows.ReferenceRow;
const { lastUse: LAST_USE } = rows.EntryRow;
const { concept: CONCEPT_ENTRY, childEntry: CHILD_ENTRY, import: IMPORT_ENTRY } = Kind;
const { propertyEntry: PROPERTY_ENTRY, referenceEntry: REFERENCE_ENTRY } = Kind;
const [concept, id, role, node, to] = ["concept", "id", "role", "node", "to"].map((name) => xml.attribute(name));
const COLON = 0x3a, CARET = 0x5e;

/** Reads the tokenizer's current tag. */
export function readTag(kind: number): void {
  if (kind === Kind.node) openNode(startOf(concept), concept.end, startOf(id), id.end, startOf(role), role.end);
  else if (kind === Kind.property) addProperty(startOf(role), role.end);
  else {
    const row = addReference(startOf(role), role.end);
    if (has(node) === has(to)) fault({ code: "invalid-reference-target" });
    else if (has(node)) setLocalTarget(row, node.start, node.end);
    else setExternalTarget(row, to.start, to.end);
  }
}

export function openNode(
  conceptStart: number,
  conceptEnd: number,
  idStart: number,
  idEnd: number,
  roleStart: number,
  roleEnd: number,
): void {
  const parent = current.node;
  const row = current.node = nodes.add(NODE);
  const cells = nodes.cells;
  cells[row + TAG] = xml.start;
  cells[row + PARENT] = parent;
  cells[row + CONCEPT] = conceptStart === NONE ? NONE : resolve(CONCEPT_ENTRY, conceptStart, conceptEnd) | 0;
  if (idStart === NONE) cells[row + ID] = NO_ID;
  else if (!parseNodeId(current.view, idStart, idEnd, cells, row + ID)) rejectId(id, idStart, idEnd);
  cells[row + CHILD_ROLE] = parent === NONE || roleStart === NONE ? NONE : resolve(CHILD_ENTRY, roleStart, roleEnd) | 0;
  if ((parent === NONE) !== (roleStart === NONE)) rejectContainment(parent);
}

function rejectContainment(parent: number): void {
  if (parent === NONE) fault({ code: "unexpected-root-role" }, role);
  else fault({ code: "missing-child-role" });
}

export function closeNode(): void {
  current.node = nodes.cells[current.node + PARENT];
}

export function addProperty(roleStart: number, roleEnd: number): void {
  setFeature(properties.add(PROPERTY), properties.cells, PROPERTY_ENTRY, roleStart, roleEnd);
}

/** Returns its row, which has no target yet. */
export function addReference(roleStart: number, roleEnd: number): number {
  const row = references.add(REFERENCE);
  setFeature(row, references.cells, REFERENCE_ENTRY, roleStart, roleEnd);
  references.cells[row + MODEL] = NONE;
  return row;
}

export function setLocalTarget(row: number, start: number, end: number): void {
  if (parseNodeId(current.view, start, end, references.cells, row + TARGET_ID)) references.cells[row + MODEL] = LOCAL;
  else rejectId(node, start, end);
}

/** `index:id`. */
export function setExternalTarget(row: number, start: number, end: number): void {
  const { view } = current;
  let colon = start;
  while (colon < end && view.getUint8(colon) !== COLON) colon++;
  const idStart = colon === end ? start : colon + 1;
  const validId = parseNodeId(view, idStart, end, references.cells, row + TARGET_ID);
  if (validId || !isDynamic(idStart, end)) {
    if (colon === start || colon === end) return fault({ code: "invalid-reference-target" }, to);
    const model = resolve(IMPORT_ENTRY, start, colon) | 0;
    if (validId) references.cells[row + MODEL] = model;
  }
  if (!validId) rejectId(to, idStart, end);
}

/** Notes the ID of an element that is not read as a node. */
export function noteStrayId(): void {
  if (has(id) && parseNodeId(current.view, id.start, id.end, scratch, 0)) current.index.strayIds.push(...scratch);
}

function setFeature(row: number, cells: Int32Array, kind: number, roleStart: number, roleEnd: number): void {
  const owner = cells[row + OWNER] = current.node;
  cells[row + TAG] = xml.start;
  const entry = cells[row + ROLE] = roleStart === NONE
    ? rejectMissingRole(kind)
    : resolve(kind, roleStart, roleEnd) | 0;
  if (entry === NONE) return;
  // Children may stand between two uses of a role on one node. Their own uses leave the chain here, for good.
  let previous = entries.cells[entry + LAST_USE];
  while (previous !== NONE && cells[previous + OWNER] > owner) previous = cells[previous + PREVIOUS];
  const repeated = previous !== NONE && cells[previous + OWNER] === owner;
  cells[row + PREVIOUS] = previous;
  entries.cells[entry + LAST_USE] = repeated ? previous : row;
  if (repeated) fault({ code: "duplicate-role", related: here(role, cells[previous + TAG]) }, role);
}

function rejectMissingRole(kind: number): number {
  fault({ code: kind === PROPERTY_ENTRY ? "missing-property-role" : "missing-reference-role" });
  return NONE;
}

function resolve(kind: number, start: number, end: number): number {
  const entry = findEntry(kind, start, end, NONE) | 0;
  if (entry === NONE) rejectIndex(kind);
  return entry;
}

function rejectIndex(kind: number): void {
  if (kind === CONCEPT_ENTRY) fault({ code: "unknown-concept-index" }, concept);
  else if (kind === IMPORT_ENTRY) fault({ code: "unknown-import-index" }, to);
  else fault({ code: "unknown-role-index" }, role);
}

function isDynamic(start: number, end: number): boolean {
  return end - start === 1 && current.view.getUint8(start) === CARET;
}

function rejectId(attribute: Attribute, start: number, end: number): void {
  fault({ code: isDynamic(start, end) ? "forbidden-dynamic-node-id" : "invalid-node-id" }, attribute);
}
