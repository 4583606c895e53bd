// Nodes without their notation: one line each.
import type { Node, Reference } from "../project/model.ts";
import { inertStart, printable, shortName, word } from "../text.ts";
import { MAX_MARGIN } from "./layout.ts";

/** A node and all below it, as printable lines. */
export function outline(root: Node, fullConcept: boolean = false): string[] {
  const depths = new Map<Node | undefined, number>();
  return descendantsOf(root).map((node) => {
    const depth = (depths.get(node.parent) ?? -1) + 1;
    depths.set(node, depth);
    const margin = depth * 2 > MAX_MARGIN ? `${" ".repeat(MAX_MARGIN)}(depth ${depth}) ` : "  ".repeat(depth);
    return inertStart(margin + printable(`${node.parent ? `${node.role}: ` : ""}${describe(node, fullConcept)}`));
  });
}

/** The concept, ID, property values and targets of one node. */
export function describe(node: Node, fullConcept: boolean = false): string {
  return [
    fullConcept ? node.concept : shortName(node.concept),
    node.id,
    ...node.propertyList.map(({ name, value }) => `${name}=${word(value)}`),
    ...node.references.map((reference) => `${reference.role}->${targetOf(reference)}`),
  ].join(" ");
}

/** Each node before its children. */
export function descendantsOf({ model, document, number }: Node): Node[] {
  return Array.from({ length: document.endOf(number) - number }, (_, at) => model.node(document, number + at));
}

function targetOf({ target, resolve, id, broken }: Reference): string {
  const name = target?.name ?? resolve;
  return `${name === undefined ? `#${word(id)}` : word(name)}${broken ? "(missing)" : ""}`;
}
