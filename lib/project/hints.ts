// The `resolve` attribute of a reference: the name by which MPS finds its target again.
import { NAME_PROPERTY, RESOLVE_INFO_PROPERTY, STRUCTURE } from "../mps/known_ids.ts";
import type { TreeNode } from "../tree/tree.ts";
import type { Node } from "./model.ts";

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
