// Merges the concept, properties, references and user objects of one node.
import { printable, quote } from "../text.ts";
import type { FeatureEntry } from "../tree/entries.ts";
import { nameOf, newNode, type TreeNode, type TreeProperty, type TreeReference } from "../tree/tree.ts";
import type { Referee } from "./clashes.ts";
import { describeNode, describeTarget, targetKey } from "./fields.ts";
import type { Histories, History } from "./node_history.ts";
import { mergeByKey } from "./order.ts";
import { changedSide, mapVersions, type Side, SIDES, type Versions } from "./sides.ts";
import { slotsOf } from "./slots.ts";

/** Both sides have the node. The result has no role and no children. */
export function mergeFields(history: History, histories: Histories, referee: Referee): TreeNode {
  const { id } = history, ours = history.ours!;
  const nodes = { base: history.base ?? newNode(id, ours.concept), ours, theirs: history.theirs! };
  const choose = (values: Versions<string | undefined>, field: string, show: (side: Side) => string): Side =>
    referee.choose(values, id, () => `${printable(field)} of ${describeNode(history.base ?? ours)}`, show);
  /** The role counts as part of the value: where a side has changed it, nothing showed that the feature moved. */
  const chooseInRole = <Item extends { role: FeatureEntry }>(
    items: Versions<Item | undefined>,
    valueOf: (item: Item) => string | undefined,
    show: (item: Item) => string,
  ): Item | undefined => {
    const { kind, name, key } = (items.ours ?? items.theirs)!.role;
    const values = mapVersions(
      items,
      (item) => item && valueOf(item) !== undefined ? `${item.role.key} ${valueOf(item)}` : undefined,
    );
    const isOneRole = Object.values(items).every((item) => !item || item.role.key === key);
    const showSide = (side: Side): string => {
      const item = items[side]!, { owner, name } = item.role;
      return isOneRole ? show(item) : `${show(item)} (as ${printable(`${owner.name}.${name}`)})`;
    };
    return items[choose(values, `the ${kind} ${name}`, showSide)];
  };
  const chooseProperty = (properties: Versions<TreeProperty | undefined>): TreeProperty | undefined =>
    chooseInRole(properties, ({ value }) => value, ({ value }) => quote(value!));
  const chooseReference = (references: Versions<TreeReference | undefined>): TreeReference | undefined => {
    const { ours, theirs } = references;
    if (!ours || !theirs || ours.role.key !== theirs.role.key || targetKey(ours) !== targetKey(theirs)) {
      return chooseInRole(references, targetKey, (each) => describeTarget(each, ours?.hint === theirs?.hint));
    }
    // MPS renews a hint as it saves, so two of them for one target are no clash.
    const hints = mapVersions(references, (reference) => reference?.hint);
    const name = nameOfTarget(ours, histories);
    const fresh = changedSide(hints) ?? SIDES.find((side) => name !== undefined && hints[side] === name);
    return references[fresh ?? ((hints.ours ?? "") < (hints.theirs ?? "") ? "theirs" : "ours")];
  };

  // A feature that is declared anew keeps only its name. Apart from the old one, it would bring back a cleared value.
  const [propertySlot, referenceSlot] = (["properties", "references"] as const)
    .map((list) => slotsOf(Object.values(nodes), list, "id", "name"));
  const concepts = mapVersions(history, (node) => node?.concept.key);
  const { concept } = nodes[choose(concepts, "the concept", (side) => printable(nodes[side].concept.name))];
  return {
    ...newNode(id, concept),
    properties: mergeByKey(
      mapVersions(nodes, (node) => node.properties),
      ({ role }) => propertySlot(role),
      chooseProperty,
    ),
    references: mergeByKey(
      mapVersions(nodes, (node) => node.references),
      ({ role }) => referenceSlot(role),
      chooseReference,
    ),
    userObjects: mergeByKey(mapVersions(nodes, (node) => node.userObjects), ({ key }) => key, (items, key) => {
      const values = mapVersions(items, (item) => item?.value);
      return items[choose(values, `the user object ${key}`, (side) => quote(values[side]!))];
    }),
  };
}

function nameOfTarget({ model, id }: TreeReference, { trees, byId }: Histories): string | undefined {
  const target = model?.id === trees.ours.reference.id ? byId.get(id) : undefined;
  const names = target && mapVersions(target, (node) => node && nameOf(node));
  const side = names && changedSide(names);
  return side && names[side];
}
