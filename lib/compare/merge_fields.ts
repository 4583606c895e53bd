// Merges the concept, properties, references and user objects of one node.
import { printable, quote } from "../text.ts";
import { nameOf, newNode, type TreeNode, type TreeReference } from "../tree/tree.ts";
import type { Referee } from "./clashes.ts";
import { describeNode, describeTarget, targetKey } from "./fields.ts";
import type { Histories, History } from "./node_history.ts";
import { mergeByKey } from "./order.ts";
import { changedSide, mapVersions, type Side, SIDES, type Versions } from "./sides.ts";

/** Both sides have the node. The result has no role and no children. */
export function mergeFields(history: History, histories: Histories, referee: Referee): TreeNode {
  const { id } = history, ours = history.ours!;
  const nodes = { base: history.base ?? newNode(id, ours.concept), ours, theirs: history.theirs! };
  const choose = (values: Versions<string | undefined>, field: string, show: (side: Side) => string): Side =>
    referee.choose(values, id, () => `${printable(field)} of ${describeNode(history.base ?? ours)}`, show);
  const chooseValue = <Item extends { value?: string }>(items: Versions<Item | undefined>, field: string) => {
    const values = mapVersions(items, (item) => item?.value);
    return items[choose(values, field, (side) => quote(values[side]!))];
  };
  const chooseReference = (references: Versions<TreeReference | undefined>): TreeReference | undefined => {
    const targets = mapVersions(references, (reference) => reference && targetKey(reference));
    const field = `the reference ${(references.ours ?? references.theirs)!.role.name}`;
    if (targets.ours !== targets.theirs) {
      const areAlike = references.ours?.hint === references.theirs?.hint;
      return references[choose(targets, field, (side) => describeTarget(references[side]!, areAlike))];
    }
    // MPS renews a hint as it saves, so two of them for one target are no clash.
    const hints = mapVersions(references, (reference) => reference?.hint);
    const name = nameOfTarget(references.ours!, histories);
    const fresh = changedSide(hints) ?? SIDES.find((side) => name !== undefined && hints[side] === name);
    return references[fresh ?? ((hints.ours ?? "") < (hints.theirs ?? "") ? "theirs" : "ours")];
  };

  const concepts = mapVersions(history, (node) => node?.concept.key);
  const { concept } = nodes[choose(concepts, "the concept", (side) => printable(nodes[side].concept.name))];
  return {
    ...newNode(id, concept),
    properties: mergeByKey(
      mapVersions(nodes, (node) => node.properties),
      ({ role }) => role.key,
      (items) => chooseValue(items, `the property ${(items.ours ?? items.theirs)!.role.name}`),
    ),
    references: mergeByKey(mapVersions(nodes, (node) => node.references), ({ role }) => role.key, chooseReference),
    userObjects: mergeByKey(
      mapVersions(nodes, (node) => node.userObjects),
      ({ key }) => key,
      (items, key) => chooseValue(items, `the user object ${key}`),
    ),
  };
}

function nameOfTarget({ model, id }: TreeReference, { trees, byId }: Histories): string | undefined {
  const target = model?.id === trees.ours.reference.id ? byId.get(id) : undefined;
  const names = target && mapVersions(target, (node) => node && nameOf(node));
  const side = names && changedSide(names);
  return side && names[side];
}
