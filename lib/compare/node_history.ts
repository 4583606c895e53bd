// The three versions of each node, matched by ID.
import { quote } from "../text.ts";
import { type ModelTree, newNode, type TreeNode, visitNodes } from "../tree/tree.ts";
import { conceptEntry } from "../tree/entries.ts";
import { identicalFields, identicalTrees } from "./fields.ts";
import { Unmergeable } from "./merge_report.ts";
import { possiblyMoved } from "./order.ts";
import { type Side, SIDES, type Version, VERSIONS, type Versions } from "./sides.ts";

/** One node. A version that lacks it has no parent for it either. */
export interface History extends Versions<TreeNode | undefined> {
  id: string;
  parent: Versions<History | undefined>;
}

const NO_CONCEPT = conceptEntry({ id: "", name: "" }, "", "model");

export class Histories {
  /** Stands for the model, as the parent of its roots. */
  readonly top: History = newHistory("");
  readonly byId: Map<string, History> = new Map();
  /** The nodes that only one side has, or that the sides have under different parents or roles. */
  readonly disputed: History[] = [];
  /** The nodes that both sides have, with different fields. */
  readonly edited: Set<History> = new Set();
  /** The nodes that a side moved among their siblings. */
  readonly reordered: Record<Side, Set<History>> = { ours: new Set(), theirs: new Set() };
  /** The IDs of the roots that no side changed. The nodes below them get no history. */
  readonly untouched: Set<string> = new Set();

  constructor(readonly trees: Versions<ModelTree>) {
    const sides = SIDES.map((side) => new Map(trees[side].roots.map((root) => [root.id, root])));
    for (const root of trees.base.roots) {
      if (sides.every((roots) => roots.has(root.id) && identicalTrees(root, roots.get(root.id)!))) {
        this.untouched.add(root.id);
      }
    }
    for (const version of VERSIONS) this.add(version);
    for (const history of this.byId.values()) {
      const { ours, theirs } = history;
      if (!samePlace(history, "ours", "theirs")) this.disputed.push(history);
      if (ours && theirs && !identicalFields(ours, theirs)) this.edited.add(history);
      for (const side of SIDES) this.findReordered(history, side);
    }
  }

  childrenOf(parent: History, version: Version): History[] {
    return parent[version]?.children.map(({ id }) => this.byId.get(id)!) ?? [];
  }

  private add(version: Version): void {
    const { byId, top } = this;
    top[version] = { ...newNode("", NO_CONCEPT), children: this.trees[version].roots };
    const enter = (node: TreeNode, parent?: TreeNode): void => {
      let history = byId.get(node.id);
      if (!history) byId.set(node.id, history = newHistory(node.id));
      if (history[version]) throw new Unmergeable(`${version} has two nodes with the ID ${quote(node.id)}`);
      history[version] = node;
      history.parent[version] = parent ? byId.get(parent.id) : top;
    };
    for (const root of this.trees[version].roots) this.untouched.has(root.id) ? enter(root) : visitNodes([root], enter);
  }

  private findReordered(parent: History, side: Side): void {
    const [before, after] = [parent.base, parent[side]];
    if (!before || !after || after.children.length < 2 || sameChildren(before, after)) return;
    const was = Map.groupBy(before.children, ({ role }) => role!.key);
    for (const [key, children] of Map.groupBy(after.children, ({ role }) => role!.key)) {
      if (children[0].role!.unordered) continue;
      const [from, to] = [was.get(key) ?? [], children].map((nodes) => nodes.map(({ id }) => id));
      for (const id of possiblyMoved(from, to)) this.reordered[side].add(this.byId.get(id)!);
    }
  }
}

function newHistory(id: string): History {
  const parent = { base: undefined, ours: undefined, theirs: undefined };
  return { id, base: undefined, ours: undefined, theirs: undefined, parent };
}

export function samePlace(history: History, a: Version, b: Version): boolean {
  return history.parent[a] === history.parent[b] && history[a]?.role?.key === history[b]?.role?.key;
}

export function sameChildren({ children: a }: TreeNode, { children: b }: TreeNode): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at].id !== b[at].id) return false;
  return true;
}

/** Any version of it, to name it by. */
export function anyOf(history: History): TreeNode {
  return history.ours ?? history.theirs ?? history.base!;
}
