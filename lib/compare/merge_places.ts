// Decides which nodes the result has, and under which parent. Each disputed node starts where the side that changed
// it put it. While the whole is no sound tree, the nodes at fault are given to the preferred side, whose tree is one.
import { printable } from "../text.ts";
import type { FeatureEntry } from "../tree/entries.ts";
import type { TreeNode, TreeReference } from "../tree/tree.ts";
import type { Referee } from "./clashes.ts";
import { describeNode, sameFields, targetKey } from "./fields.ts";
import type { ConflictKind } from "./merge_report.ts";
import { anyOf, type Histories, type History, samePlace } from "./node_history.ts";
import { findRivals } from "./rivals.ts";
import { otherSide, type Side, SIDES } from "./sides.ts";

export class Places {
  private readonly sides = new Map<History, Side>();
  /** The nodes of the clashes so far. What follows from those is not reported again. */
  private readonly settled = new Set<History>();
  private moves = 0;

  /** `fields` holds the merged fields of edited nodes, and gets those of nodes whose references must go. */
  constructor(
    private readonly histories: Histories,
    private readonly fields: Map<History, TreeNode>,
    private readonly referee: Referee,
    private readonly isList: (role: FeatureEntry) => boolean,
  ) {
    const { disputed } = histories;
    for (const node of disputed) this.sides.set(node, samePlace(node, "base", "ours") ? "theirs" : "ours");
    for (const node of disputed) this.checkBothChanged(node);
    for (let before = -1; before !== this.moves;) {
      before = this.moves;
      for (const node of disputed) this.checkParent(node);
      if (before === this.moves) this.checkCircles();
      if (before === this.moves) this.checkRivals();
      if (before === this.moves) { for (const node of [...disputed, ...histories.edited]) this.checkReferences(node); }
    }
  }

  /** The side whose place the node has. If that side lacks it, so does the result. */
  sideOf(node: History): Side {
    return this.sides.get(node) ?? "ours";
  }

  parentOf(node: History): History | undefined {
    return node.parent[this.sideOf(node)];
  }

  private has(node: History): boolean {
    return node[this.sideOf(node)] !== undefined;
  }

  private get deleted(): string {
    return this.histories.trees.ours.layout === "root" ? "deleted or moved to another file" : "deleted";
  }

  private report(kind: ConflictKind, nodes: History[], message: string): void {
    if (nodes.some((node) => this.settled.has(node))) return;
    this.referee.clashes.push({ kind, message, node: nodes[0].id, inField: false });
  }

  private yield(node: History): void {
    const { preferred } = this.referee;
    if (!this.sides.has(node)) return;
    if (this.sides.get(node) !== preferred) this.moves++;
    this.sides.set(node, preferred);
    this.settled.add(node);
  }

  /** A deletion is kept or undone as a whole. */
  private yieldDeleted(node: History): void {
    if (this.settled.has(node)) return;
    const keeper = node.ours ? "ours" : "theirs";
    const isGone = (each: History): boolean => !each[otherSide(keeper)] && !each.base === !node.base;
    let top = node;
    while (isGone(top.parent[keeper]!)) top = top.parent[keeper]!;
    const gone = [top];
    for (const each of gone) {
      this.yield(each);
      for (const child of this.histories.childrenOf(each, keeper)) if (isGone(child)) gone.push(child);
    }
  }

  private checkBothChanged(node: History): void {
    const isMoved = (side: Side): boolean => !samePlace(node, "base", side) || this.histories.reordered[side].has(node);
    const name = (): string => describeNode(node.base ?? anyOf(node));
    if (node.ours && node.theirs) {
      if (!SIDES.every(isMoved)) return;
      const [ours, theirs] = SIDES.map((side) => this.describePlace(node, side));
      this.report("two-places", [node], `${name()} is put ${ours} in ours and ${theirs} in theirs`);
      return this.yield(node);
    }
    const keeper = node.ours ? "ours" : "theirs";
    if (!node.base || (!isMoved(keeper) && sameFields(node.base, node[keeper]!))) return;
    const change = isMoved(keeper) ? "moved" : "changed";
    const message = `${name()} is ${change} in ${keeper} and ${this.deleted} in ${otherSide(keeper)}`;
    this.report("changed-and-deleted", [node], message);
    this.yieldDeleted(node);
  }

  private describePlace(node: History, side: Side): string {
    const role = node[side]!.role;
    return role ? `into ${printable(role.name)} of ${describeNode(anyOf(node.parent[side]!))}` : "among the roots";
  }

  private checkParent(node: History): void {
    const parent = this.parentOf(node), side = this.sideOf(node);
    if (!parent || this.has(parent)) return;
    const gets = `${describeNode(anyOf(parent))} gets the child ${describeNode(anyOf(node))} in ${side}`;
    this.report("changed-and-deleted", [parent, node], `${gets}, and is ${this.deleted} in ${otherSide(side)}`);
    this.yieldDeleted(parent);
    this.yield(node);
  }

  private checkCircles(): void {
    const passed = new Set([this.histories.top]);
    for (const start of this.histories.disputed) {
      const path: History[] = [];
      let node: History | undefined = start;
      for (; node && !passed.has(node); node = this.parentOf(node)) passed.add(path[path.push(node) - 1]);
      if (!node || !path.includes(node)) continue;
      const moved = path.slice(path.indexOf(node)).filter((each) => this.sides.has(each));
      const [ours, theirs] = SIDES.map((side) =>
        describeNode(anyOf(moved.find((each) => this.sideOf(each) === side)!))
      );
      this.report("circle-of-moves", moved, `ours moves ${ours} below ${theirs}, and theirs does the opposite`);
      return moved.forEach((each) => this.yield(each));
    }
  }

  private checkRivals(): void {
    for (const { kind, nodes, message } of findRivals(this.histories, (node) => this.sideOf(node), this.isList)) {
      this.report(kind, nodes, message);
      for (const node of nodes) this.yield(node);
    }
  }

  /** A target that no version has lies in another root file, or was missing before. */
  private checkReferences(node: History): void {
    if (!this.has(node)) return;
    const { byId, trees } = this.histories, { preferred, clashes } = this.referee;
    for (const reference of (this.fields.get(node) ?? anyOf(node)).references) {
      const target = reference.model?.id === trees.ours.reference.id ? byId.get(reference.id) : undefined;
      if (!target || this.has(target) || (!target.ours && !target.theirs)) continue;
      const deleter = target.ours ? "theirs" : "ours";
      const isInRole = ({ role }: TreeReference): boolean => role.key === reference.role.key;
      const former = node[deleter]?.references.find(isInRole);
      if (former && targetKey(former) === targetKey(reference)) continue;
      if (!this.settled.has(node) && !this.settled.has(target)) {
        const from = `the reference ${printable(reference.role.name)} of ${describeNode(anyOf(node))}`;
        const to = `${describeNode(anyOf(target))} in ${otherSide(deleter)}, which is ${this.deleted} in ${deleter}`;
        clashes.push({ kind: "reference-to-deleted", message: `${from} leads to ${to}`, node: node.id, inField: true });
      }
      if (deleter !== preferred) this.yieldDeleted(target);
      else {
        const fields = this.fields.get(node) ?? anyOf(node);
        const references = fields.references.flatMap((each) => isInRole(each) ? former ?? [] : each);
        this.fields.set(node, { ...fields, references });
        this.moves++;
      }
    }
  }
}
