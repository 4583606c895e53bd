// Children that the two sides put under one parent, and that cannot both stay.
import { ATTRIBUTE_ROLE, STRUCTURE } from "../mps/known_ids.ts";
import { printable } from "../text.ts";
import type { FeatureEntry } from "../tree/entries.ts";
import { nameOf, type TreeNode, visitNodes } from "../tree/tree.ts";
import { describeNode, fieldsKey, targetKey } from "./fields.ts";
import type { ConflictKind } from "./merge_report.ts";
import { anyOf, type Histories, type History } from "./node_history.ts";
import { type Side, SIDES, VERSIONS } from "./sides.ts";
import { slotsOf } from "./slots.ts";

export interface Rivals {
  kind: ConflictKind;
  nodes: History[];
  message: string;
}

const { links, properties, implements: implemented, extendsInterfaces, members } = STRUCTURE;
const KNOWN_LISTS: string[] = [ATTRIBUTE_ROLE, links, properties, implemented, extendsInterfaces, members];

/** A file does not say how many children a role takes. It is a list if some node has two in it, or if `ask` says so. */
export function listTest({ trees }: Histories, ask?: (role: FeatureEntry) => boolean): (role: FeatureEntry) => boolean {
  let lists: Set<string> | undefined;
  const findLists = (): Set<string> => {
    const found = new Set<string>(), lastParent = new Map<FeatureEntry | undefined, TreeNode>();
    for (const version of VERSIONS) {
      visitNodes(trees[version].roots, (node) => {
        for (const { role } of node.children) {
          if (lastParent.get(role) === node) found.add(role!.key);
          else lastParent.set(role, node);
        }
      });
    }
    return found;
  };
  return (role) =>
    role.unordered || KNOWN_LISTS.includes(role.id) || (lists ??= findLists()).has(role.key) || !!ask?.(role);
}

export function findRivals(
  histories: Histories,
  sideOf: (node: History) => Side,
  isList: (role: FeatureEntry) => boolean,
): Rivals[] {
  const rivals: Rivals[] = [];
  const placed = histories.disputed.filter((node) => node[sideOf(node)]);
  for (const [parent, children] of Map.groupBy(placed, (node) => node.parent[sideOf(node)]!)) {
    if (!parent.ours || !parent.theirs) continue;
    const roleOf = (node: History): FeatureEntry | undefined => node[sideOf(node)]!.role;
    const slotOf = parent === histories.top ? undefined : slotsOf([parent.ours, parent.theirs], "children", "id");
    for (const nodes of Map.groupBy(children, (node) => slotOf?.(roleOf(node)!)).values()) {
      const [ours, theirs] = SIDES.map((side) => nodes.filter((node) => sideOf(node) === side));
      if (ours.length === 0 || theirs.length === 0) continue;
      const role = roleOf(ours[0]), isOneRole = role?.key === roleOf(theirs[0])?.key;
      const place = role ? `${printable(role.name)} of ${describeNode(anyOf(parent))}` : "the file";
      if (role ? isOneRole && isList(role) : histories.trees.ours.layout !== "root") {
        for (const twins of findTwins(ours, theirs)) {
          const message = `both sides add ${describeNode(anyOf(twins[0]))} to ${place}, under different IDs`;
          rivals.push({ kind: "added-twice", nodes: twins, message });
        }
        continue;
      }
      const [one, other] = [ours, theirs].map(([node]) => describeNode(anyOf(node)));
      const limit = !isOneRole
        ? "the sides have that role from different concepts"
        : role
        ? "nothing shows that it takes several"
        : "it holds one root";
      const message = `${place} gets ${one} in ours and ${other} in theirs, and ${limit}`;
      rivals.push({ kind: "two-children", nodes, message });
    }
  }
  return rivals;
}

/** The same thing, added on both sides: as when both ran one migration, or made the same repair. */
function findTwins(ours: History[], theirs: History[]): History[][] {
  const keysOf = (nodes: History[]): [string, History][] =>
    nodes.filter((node) => !node.base && !(node.ours && node.theirs) && !isBlank(anyOf(node)))
      .map((node) => [contentKey(anyOf(node)), node]);
  const known = new Map(keysOf(ours));
  return keysOf(theirs).flatMap(([key, node]) => known.has(key) ? [[known.get(key)!, node]] : []);
}

/** Such as an empty line. */
function isBlank({ properties, references, children }: TreeNode): boolean {
  return properties.length + references.length + children.length === 0;
}

/** A root goes by its name. Other nodes, such as overloaded methods, may share one. */
function contentKey(top: TreeNode): string {
  if (!top.role && nameOf(top)) return `${top.concept.key} ${nameOf(top)}`;
  const nodes: TreeNode[] = [];
  visitNodes([top], (node) => nodes.push(node));
  const numbers = new Map(nodes.map(({ id }, at) => [id, String(at)]));
  return nodes.map((node) =>
    `${node.role?.key} ${node.children.length} ${fieldsKey(node, (to) => numbers.get(to.id) ?? targetKey(to))}`
  ).join();
}
