// Reads the declarations in a language's structure model. They are matched by ID, never by name or index.
import { EntryRow, NodeRow, NONE, PropertyRow } from "../read/file_index.ts";
import { decodeId } from "../mps/id_spelling.ts";
import type { FileView } from "./file_view.ts";
import type { NodePlace } from "./workspace.ts";

/** Concepts and features of jetbrains.mps.lang.structure and lang.core. */
const MEANINGS = {
  concept: 1071489090640n,
  interface: 1169125989551n,
  enumeration: 3348158742936976479n,
  conceptId: 6714410169261853888n,
  languageId: 9005308665739310115n,
  abstract: 4628067390765956802n,
  links: 1071489727083n,
  properties: 1071489727084n,
  extends: 1071489389519n,
  implements: 1169129564478n,
  extendsInterfaces: 1169127546356n,
  intfc: 1169127628841n,
  propertyId: 241647608299431129n,
  dataType: 1082985295845n,
  linkId: 241647608299431140n,
  role: 1071599776563n,
  metaClass: 1071599937831n,
  cardinality: 1071599893252n,
  target: 1071599976176n,
  specializedLink: 1071599698500n,
  members: 3348158742936976577n,
  memberId: 1421157252384165432n,
  /** Of every node: comments, commented-out nodes, macros and other annotations. */
  attributes: 5169995583184591170n,
};
type Meaning = keyof typeof MEANINGS;

/** A 64-bit ID as the two cells of an index. */
export interface Id {
  low: number;
  high: number;
}

export function toId(value: bigint): Id {
  return { low: Number(BigInt.asIntN(32, value)), high: Number(BigInt.asIntN(32, value >> 32n)) };
}

export function entryHasId({ index: { entries } }: FileView, entry: number, { low, high }: Id): boolean {
  return entry !== NONE && entries[entry + EntryRow.id] === low && entries[entry + EntryRow.id + 1] === high;
}

export const IDS = Object.fromEntries(Object.entries(MEANINGS).map(([name, id]) => [name, toId(id)])) as Record<
  Meaning,
  Id
>;

export function isA({ view, row }: NodePlace, concept: Meaning): boolean {
  return entryHasId(view, view.index.nodes[row + NodeRow.concept], IDS[concept]);
}

export function propertyOf({ view, row }: NodePlace, role: Meaning): string | undefined {
  const property = lastInRole(view, view.propertiesOf(row), view.index.properties, role);
  return property === undefined ? undefined : view.valueOf(property);
}

/** A row of the node's references. */
export function referenceOf({ view, row }: NodePlace, role: Meaning): number | undefined {
  return lastInRole(view, view.referencesOf(row), view.index.references, role);
}

function lastInRole(view: FileView, rows: number[], table: Int32Array, role: Meaning): number | undefined {
  return rows.findLast((row) => entryHasId(view, table[row + PropertyRow.role], IDS[role]));
}

export function childrenOf({ model, view, row }: NodePlace, role: Meaning): NodePlace[] {
  return view.childrenOf(row).filter((child) => entryHasId(view, view.index.nodes[child + NodeRow.role], IDS[role]))
    .map((child) => ({ model, view, row: child }));
}

/** The ID that a declaration gives its concept, feature or member. As in MPS, its node ID stands in for a bad one. */
export function declaredId(node: NodePlace, property: Meaning): bigint {
  const text = propertyOf(node, property) ?? "";
  return BigInt.asUintN(64, /^[-+]?\d{1,19}$/.test(text) ? BigInt(text) : decodeId(node.view.idOf(node.row) ?? ""));
}
