// Which roles in the versions of one node may be the same feature, though the registries list them apart.
import type { FeatureEntry } from "../tree/entries.ts";
import type { TreeNode } from "../tree/tree.ts";

/** Equal for the roles that may be one feature. */
export type SlotOf = (role: FeatureEntry) => string;

/** Roles share a slot if they agree in one of the traits, unless a version of the node has two of them. */
export function slotsOf(
  nodes: (TreeNode | undefined)[],
  list: "properties" | "references" | "children",
  ...traits: ("id" | "name")[]
): SlotOf {
  const versions = nodes.map((node) => [...new Set(node?.[list].map(({ role }) => role!))]);
  const slots = new Map<string, string>(), slotOf: SlotOf = ({ key }) => slots.get(key) ?? key;
  for (const trait of traits) {
    for (const alike of Map.groupBy(versions.flat(), (role) => role[trait]).values()) {
      const joined = new Set(alike.map(slotOf)), [slot] = joined;
      if (joined.size === 1) continue;
      const members = versions.map((roles) => roles.filter((role) => joined.has(slotOf(role))));
      if (members.some((roles) => roles.some(({ key }) => key !== roles[0].key))) continue;
      for (const { key } of members.flat()) slots.set(key, slot);
    }
  }
  return slotOf;
}
