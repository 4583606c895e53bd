// The `resolve` attribute of a reference: the name by which MPS finds its target again.
import { NAME_PROPERTY, RESOLVE_INFO_PROPERTY, STRUCTURE } from "../mps/known_ids.ts";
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

/** Those that set a property which may give a hint. Most set none. */
export function nodesWithHint(model: Model): Set<Node> {
  const nodes = new Set<Node>();
  for (const document of model.load()) {
    for (let property = 0; property < document.propertyCount; property++) {
      const id = document.propertyRole(property)?.id;
      if (id !== undefined && HINT_PROPERTIES.includes(id)) {
        nodes.add(model.node(document, document.propertyOwner(property)));
      }
    }
  }
  return nodes;
}
