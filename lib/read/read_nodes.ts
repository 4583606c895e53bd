// Readers of <node>, <property> and <ref>, which make up nearly all of a model.
import { Kind } from "../mps/grammar.ts";
import * as ids from "../mps/ids.ts";
import type { Attribute } from "../xml/shapes.ts";
import * as rows from "./file_index.ts";
import * as shared from "./index_builder.ts";

const { builder, fault, findEntry, has, here } = shared;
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

export function openNode(): void {
  const parent = current.node;
  const row = current.node = nodes.add(NODE);
  const cells = nodes.cells;
  cells[row + TAG] = xml.start;
  cells[row + PARENT] = parent;
  cells[row + CONCEPT] = has(concept) ? resolve(CONCEPT_ENTRY, concept) : NONE;
  if (!has(id)) cells[row + ID] = NO_ID;
  else if (!parseNodeId(xml.source.view, id.start, id.end, cells, row + ID)) rejectId(id, id.start);
  cells[row + CHILD_ROLE] = parent !== NONE && has(role) ? resolve(CHILD_ENTRY, role) : NONE;
  if ((parent !== NONE) !== has(role)) rejectContainment();
}

function rejectContainment(): void {
  if (has(role)) fault({ code: "unexpected-root-role" }, role);
  else fault({ code: "missing-child-role" });
}

export function closeNode(): void {
  current.node = nodes.cells[current.node + PARENT];
}

export function readProperty(): void {
  addFeature(properties, PROPERTY, PROPERTY_ENTRY);
}

export function readReference(): void {
  const row = addFeature(references, REFERENCE, REFERENCE_ENTRY);
  const cells = references.cells;
  cells[row + MODEL] = NONE;
  if (has(node) === has(to)) return fault({ code: "invalid-reference-target" });
  const target = has(node) ? node : to;
  const colon = target === to ? findColon(to) : NONE;
  const idStart = colon === NONE ? target.start : colon + 1;
  const validId = parseNodeId(xml.source.view, idStart, target.end, cells, row + TARGET_ID);
  let model = LOCAL;
  if (target === to && (validId || !isDynamic(to, idStart))) {
    if (colon <= to.start) return fault({ code: "invalid-reference-target" }, to);
    model = findEntry(IMPORT_ENTRY, to.start, colon) | 0;
    if (model === NONE) fault({ code: "unknown-import-index" }, to);
  }
  if (validId) cells[row + MODEL] = model;
  else rejectId(target, idStart);
}

/** Notes the ID of an element that is not read as a node. */
export function noteStrayId(): void {
  if (has(id) && parseNodeId(xml.source.view, id.start, id.end, scratch, 0)) current.index.strayIds.push(...scratch);
}

function addFeature(table: shared.Rows, width: number, kind: number): number {
  const row = table.add(width);
  const cells = table.cells;
  const owner = cells[row + OWNER] = current.node;
  cells[row + TAG] = xml.start;
  const entry = cells[row + ROLE] = has(role) ? resolve(kind, role) : rejectMissingRole(kind);
  if (entry === NONE) return row;
  // Children may stand between two uses of a role on one node. Their own uses leave the chain here, for good.
  let previous = entries.cells[entry + LAST_USE];
  while (previous !== NONE && cells[previous + OWNER] > owner) previous = cells[previous + PREVIOUS];
  const repeated = previous !== NONE && cells[previous + OWNER] === owner;
  cells[row + PREVIOUS] = previous;
  entries.cells[entry + LAST_USE] = repeated ? previous : row;
  if (repeated) fault({ code: "duplicate-role", related: here(role, cells[previous + TAG]) }, role);
  return row;
}

function rejectMissingRole(kind: number): number {
  fault({ code: kind === PROPERTY_ENTRY ? "missing-property-role" : "missing-reference-role" });
  return NONE;
}

function resolve(kind: number, index: Attribute): number {
  const entry = findEntry(kind, index.start, index.end) | 0;
  if (entry === NONE) fault({ code: kind === CONCEPT_ENTRY ? "unknown-concept-index" : "unknown-role-index" }, index);
  return entry;
}

function findColon({ start, end }: Attribute): number {
  for (let at = start; at < end; at++) if (xml.source.view.getUint8(at) === COLON) return at;
  return NONE;
}

function isDynamic({ end }: Attribute, idStart: number): boolean {
  return end - idStart === 1 && xml.source.view.getUint8(idStart) === CARET;
}

function rejectId(attribute: Attribute, idStart: number): void {
  fault({ code: isDynamic(attribute, idStart) ? "forbidden-dynamic-node-id" : "invalid-node-id" }, attribute);
}
