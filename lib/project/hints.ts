// The `resolve` attribute of a reference: the name by which MPS finds its target again.
import { NAME_PROPERTY, RESOLVE_INFO_PROPERTY, STRUCTURE } from "../mps/known_ids.ts";
import type { Document } from "../read/document.ts";
import type { TreeNode } from "../tree/tree.ts";
import type { Model, Node } from "./model.ts";

/** The properties that give a node's hint, the strongest first. */
const HINT_PROPERTIES = [RESOLVE_INFO_PROPERTY, STRUCTURE.role, NAME_PROPERTY];

export function valueIn(node: Node | TreeNode, id: string): string | undefined {
  return "valueIn" in node ? node.valueIn(id) : node.properties.find(({ role }) => role.id === id)?.value;
}

/** The hint that a node's own properties give. Its language may compute another. */
export function plainHint(node: Node | TreeNode): string | undefined {
  for (const id of HINT_PROPERTIES) {
    const value = valueIn(node, id);
    if (value !== undefined) return value;
  }
}

/** Finds the nodes of a model by their plain hint. It makes objects only of those that it is asked for. */
export function lookUpHints(model: Model): (hint: string) => Node[] {
  const candidates = new Map<string | undefined, [Document, number][]>(), found = new Map<string, Node[]>();
  for (const document of model.load()) {
    for (let property = 0; property < document.propertyCount; property++) {
      if (!HINT_PROPERTIES.includes(document.propertyRole(property)?.id ?? "")) continue;
      const value = document.propertyValue(property), owner = document.propertyOwner(property);
      if (!candidates.get(value)?.push([document, owner])) candidates.set(value, [[document, owner]]);
    }
  }
  const find = (hint: string): Node[] =>
    [...new Set(candidates.get(hint)?.map((place) => model.node(...place)))].filter((node) => plainHint(node) === hint);
  return (hint) => found.get(hint) ?? found.set(hint, find(hint)).get(hint)!;
}
