// Builds the merged roots.
import { printable } from "../text.ts";
import type { FeatureEntry } from "../tree/entries.ts";
import type { TreeNode } from "../tree/tree.ts";
import type { Referee } from "./clashes.ts";
import { describeNode } from "./fields.ts";
import { mergeFields } from "./merge_fields.ts";
import { Places } from "./merge_places.ts";
import { anyOf, type Histories, type History, sameChildren } from "./node_history.ts";
import { mergeOrder } from "./order.ts";
import { mapVersions } from "./sides.ts";

export function mergeNodes(
  histories: Histories,
  referee: Referee,
  isList: (role: FeatureEntry) => boolean,
): TreeNode[] {
  const fields = new Map([...histories.edited].map((node) => [node, mergeFields(node, histories, referee)]));
  const places = new Places(histories, fields, referee, isList);
  const unsettled = new Set(histories.disputed.flatMap(({ parent }) => [parent.ours, parent.theirs]));
  const roleOf = (node: History): FeatureEntry | undefined => node[places.sideOf(node)]!.role;

  const childrenOf = (parent: History): History[] => {
    const { ours, theirs } = parent;
    const isChild = (node: History): boolean => places.parentOf(node) === parent;
    if (!ours || !theirs) return histories.childrenOf(parent, ours ? "ours" : "theirs").filter(isChild);
    if (!unsettled.has(parent) && sameChildren(ours, theirs)) return histories.childrenOf(parent, "ours");
    const lists = mapVersions(parent, (_, version) => histories.childrenOf(parent, version));
    // Only the order within a role means something. That of all children says how the roles take turns.
    const { order } = mergeOrder(lists, new Set([...lists.ours, ...lists.theirs].filter(isChild)));
    const queues = new Map<string | undefined, History[]>();
    for (const [key, members] of Map.groupBy(order, (node) => roleOf(node)?.key)) {
      const role = roleOf(members[0]), matters = role !== undefined && !role.unordered;
      const inRole = mapVersions(lists, (list, version) => list.filter((node) => node[version]!.role?.key === key));
      const merged = mergeOrder(inRole, new Set(members), matters ? referee.preferred : "ours");
      queues.set(key, merged.order.reverse());
      if (!merged.clash || !matters) continue;
      const message = `the sides put ${printable(role.name)} of ${describeNode(anyOf(parent))} in different orders`;
      referee.clashes.push({ kind: "two-places", message, node: parent.id, inField: false });
    }
    return order.map((node) => queues.get(roleOf(node)?.key)!.pop()!);
  };

  const roots: TreeNode[] = [];
  const parents = [histories.top], lists = [roots];
  for (let parent; (parent = parents.pop());) {
    const siblings = lists.pop()!;
    for (const node of childrenOf(parent)) {
      if (histories.untouched.has(node.id)) {
        siblings.push(node.ours!);
        continue;
      }
      const { id, concept, properties, references, userObjects } = fields.get(node) ?? anyOf(node);
      const children: TreeNode[] = [];
      siblings.push({ id, concept, role: roleOf(node), properties, references, userObjects, children });
      if (!node.ours?.children.length && !node.theirs?.children.length) continue;
      parents.push(node);
      lists.push(children);
    }
  }
  return roots;
}
