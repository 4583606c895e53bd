// Nodes as the reading commands print them: JSON, and rows of tab-separated cells.
import type { ListEntry } from "../query/list.ts";
import { compareText, inertStart, printable, shortName } from "../text.ts";
import type { Node, Reference } from "../project/model.ts";
import { formatNodeUrl } from "../mps/id_spelling.ts";
import { subjectOf } from "../render/subject.ts";

export interface RowStyle {
  fullConcept?: boolean;
  refsAsUrls?: boolean;
}

type Brief = Pick<ListEntry, "name" | "subject" | "concept" | "reference">;

const UNNAMED = "<unnamed>";

function placeOf({ file, line, fileId }: Node): object {
  return { file, line, fileId };
}

function typeOf(node: Node): "root" | "node" {
  return node.parent ? "node" : "root";
}

/** A node in brief, with this many ancestors. An ancestor has the role that its child sits in. */
export function summaryJson(node: Node, ancestors: number = 1, role?: string): object {
  return { type: typeOf(node), role, ...briefOf(node), ...placeOf(node), parent: parentJson(node, ancestors) };
}

function briefOf(node: Node): Brief {
  const { name, concept, reference } = node;
  return { name, subject: subjectOf(node), concept, reference };
}

function parentJson({ parent, role }: Node, ancestors: number): object | undefined {
  return parent && ancestors > 0 ? summaryJson(parent, ancestors - 1, role) : undefined;
}

export function treeJson(node: Node, depth: number, ancestry: boolean): object {
  const { concept, id } = node;
  return {
    model: node.model.reference,
    concept,
    id,
    ...placeOf(node),
    parent: parentJson(node, ancestry ? Infinity : 1),
    ...contentJson(node, depth),
  };
}

/** JSON leaves out a key whose list is empty. */
export function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

function contentJson(node: Node, depth: number): object {
  const { children } = node;
  const childJson = (child: Node): object => {
    const { role, concept, id } = child;
    return { role, concept, id, ...placeOf(child), ...contentJson(child, depth - 1) };
  };
  return {
    properties: unlessEmpty(
      node.propertyList.map(({ name, value }) => ({ name, value })).sort((a, b) => compareText(a.name, b.name)),
    ),
    references: unlessEmpty(node.references.toSorted((a, b) => compareText(a.role, b.role)).map(referenceJson)),
    ...depth > 0 ? { children: unlessEmpty(children.map(childJson)) } : { childTotal: children.length || undefined },
  };
}

function referenceJson({ role, model, id, resolve, target, broken }: Reference): object {
  const known = target ? { name: target.name, concept: target.concept, ...placeOf(target) } : { resolve };
  return { role, target: { model, node: id, ...known, resolved: broken ? false : undefined } };
}

export function row(...cells: (string | number)[]): string {
  return `${inertStart(cells.map((cell) => printable(String(cell))).join("\t"))}\n`;
}

export function referenceCell(reference: string, { refsAsUrls }: RowStyle): string {
  return refsAsUrls ? formatNodeUrl(reference) : reference;
}

function conceptCell(concept: string, { fullConcept }: RowStyle): string {
  return fullConcept ? concept : shortName(concept);
}

function nodeCells({ name, subject, concept, reference }: Brief, style: RowStyle): string[] {
  const title = name ?? (subject === undefined ? UNNAMED : `<for ${subject}>`);
  return [title, conceptCell(concept!, style), referenceCell(reference!, style)];
}

/** A node that a search found. `lead` is the first cells, by default its type. */
export function foundRow(node: Node, style: RowStyle, lead: string[] = [typeOf(node)]): string {
  const cells = (node: Node): string[] => nodeCells(briefOf(node), style);
  return row(...lead, ...cells(node), ...node.parent ? ["parent", ...cells(node.parent)] : []);
}

export function* listRows(entry: ListEntry, style: RowStyle, indent: string = ""): Generator<string> {
  const { type, name = UNNAMED, reference, role, children = [], childTotal, summary } = entry;
  const cells = entry.concept === undefined ? [name, ...reference ? [reference] : []] : nodeCells(entry, style);
  yield indent + row(type, ...role ? [role] : [], ...cells);
  for (const child of children) yield* listRows(child, style, `${indent}  `);
  if (childTotal) {
    yield `${indent}  # truncated: showing ${children.length} of ${childTotal} children; pass --limit 0 for all\n`;
  }
  for (const { key, count, concepts } of summary?.groups ?? []) {
    const dominant = concepts ? [concepts.map((concept) => conceptCell(concept, style)).join(", ")] : [];
    yield `${indent}  ${
      row(summary!.by, summary!.by === "concept" ? conceptCell(key, style) : key, count, ...dominant)
    }`;
  }
}

export function noteRows(notes: readonly string[] = []): string[] {
  return notes.map((note) => row(`# ${note}`));
}
