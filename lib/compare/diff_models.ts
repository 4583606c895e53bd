// The changes of models whose nodes have been paired.
import { decimalOf, formatNodeReference } from "../mps/id_spelling.ts";
import { nameOf, type TreeNode } from "../tree/tree.ts";
import type { ModelDiff, NodeChange, NodePlace, NodeSummary } from "./diff_report.ts";
import { changeOf, compareFacts, compareValue, factsOfHead, factsOfNodes } from "./facts.ts";
import { identicalFields } from "./fields.ts";
import { type ComparedFile, type Located, type ModelPair, ModelPairs } from "./model_pairs.ts";
import { sameChildren } from "./node_history.ts";
import { unmoved } from "./order.ts";
import { type SlotOf, slotsOf } from "./slots.ts";
import type { Both } from "./stored_versions.ts";
import { outlineTree } from "./tree_outline.ts";

/** The versions of the node that each change is about. */
export type Subjects = Map<NodeChange, Both<Located | undefined>>;

export function diffModels(files: Both<ComparedFile[]>, limit: number): { models: ModelDiff[]; subjects: Subjects } {
  const { pairs, follows } = new ModelPairs(files), subjects: Subjects = new Map();

  const diffRoots = (pair: ModelPair): ModelDiff["roots"] => {
    const roots = new Map<Located, NodeChange[]>(), reordered = new Set<Located>();
    const report = (
      root: Located,
      nodes: Both<Located | undefined>,
      kind: NodeChange["change"],
      rest: object,
    ): void => {
      const subject = nodes.after ?? nodes.before!;
      const change = { change: kind, node: summarize(subject), within: namedAncestor(subject), ...rest };
      (roots.get(root) ?? roots.set(root, []).get(root)!).push(change);
      subjects.set(change, nodes);
    };
    const reportDeleted = (root: Located, before: Located): void =>
      report(root, { before, after: undefined }, "deleted", {
        from: placeOf(before),
        ...subtreeOf(before, limit, "away"),
      });

    for (const after of pair.after?.nodes ?? []) {
      const { twin: before, parent, root } = after, nodes = { before, after };
      if (!before) {
        if (!parent || parent.twin) {
          report(root, nodes, "added", { to: placeOf(after), ...subtreeOf(after, limit, "here") });
        }
        continue;
      }
      if (parent ? !hasStayed(after) || reordered.has(after) : before.parent || before.model !== pair.before) {
        report(root, nodes, "moved", { from: placeOf(before), to: placeOf(after) });
      }
      if (!identicalFields(before.node, after.node)) {
        const facts = factsOfNodes({ before: before.node, after: after.node });
        const fields = compareFacts(facts.before, facts.after, follows);
        if (fields.length > 0) report(root, nodes, "changed", { fields });
      }
      for (const child of before.children) if (!child.twin) reportDeleted(root, child);
      if (!sameChildren(before.node, after.node)) { for (const child of findReordered(after)) reordered.add(child); }
    }
    for (const before of pair.before?.nodes ?? []) if (!before.parent && !before.twin) reportDeleted(before, before);
    return [...roots].map(([root, changes]) => ({ root: summarize(root), changes }));
  };

  const models = pairs.flatMap((pair): ModelDiff[] => {
    const { before, after } = pair, { reference, path } = after ?? before!;
    // Root files alone are only a part of their model.
    const change = before?.head || after?.head ? changeOf(before?.head, after?.head) : "changed";
    const fields = [
      ...compareValue("model reference", before?.reference.text, after?.reference.text),
      ...before?.key === after?.key ? [] : compareValue("path", before?.path, after?.path),
      ...after?.head ? compareFacts(before?.head ? factsOfHead(before.head) : new Map(), factsOfHead(after.head)) : [],
    ];
    const roots = diffRoots(pair);
    const isSame = change === "changed" && fields.length + roots.length === 0;
    return isSame ? [] : [{ change, name: reference.name, reference: reference.text, path, fields, roots }];
  });
  return { models, subjects };
}

/** By parent, since a list may be long. */
const childSlots = new WeakMap<Located, SlotOf>();

/** Whether a child is under the same parent, in the same role. */
function hasStayed({ node, parent, twin }: Located): boolean {
  if (!twin?.parent || twin.parent !== parent!.twin) return false;
  const [was, is] = [twin.node.role!, node.role!];
  if (was.key === is.key) return true;
  const slotOf = childSlots.get(parent!) ?? slotsOf([twin.parent.node, parent!.node], "children", "id");
  childSlots.set(parent!, slotOf);
  return slotOf(was) === slotOf(is);
}

/** The fewest children whose moves explain the new order within each role. */
function findReordered({ children, twin }: Located): Located[] {
  const stayed = children.filter((child) => hasStayed(child) && !child.node.role!.unordered);
  const formerOrder = twin!.children.map(({ twin }) => twin!);
  return [...Map.groupBy(stayed, ({ node }) => node.role!.key).values()].flatMap((inRole) => {
    const kept = unmoved(formerOrder, inRole);
    return inRole.filter((child) => !kept.has(child));
  });
}

function subtreeOf(top: Located, limit: number, direction: "here" | "away"): Pick<NodeChange, "nodes" | "outline"> {
  const [own, moved] = [[top], new Set<TreeNode>()];
  for (const { children } of own) for (const child of children) child.twin ? moved.add(child.node) : own.push(child);
  const outline: string[] = [];
  for (const line of outlineTree(top.node, undefined, (node) => moved.has(node) ? `(moved ${direction})` : undefined)) {
    if (outline.push(line) === limit) break;
  }
  const more = own.length + moved.size - outline.length;
  return { nodes: own.length, outline: more > 0 ? [...outline, `… ${more} more`] : outline };
}

function summarize({ node, parent, model }: Located): NodeSummary {
  const [name, id] = [nameOf(node), decimalOf(node.id)];
  const subject = parent || name ? undefined : node.references.find(({ hint }) => hint)?.hint;
  return { concept: node.concept.name, name, subject, id, reference: formatNodeReference(model.reference.text, id) };
}

function placeOf({ node, parent, root, index, model: { reference: { name: model } } }: Located): NodePlace {
  return parent ? { model, root: summarize(root), parent: summarize(parent), role: node.role!.name, index } : { model };
}

function namedAncestor({ parent }: Located): NodeSummary | undefined {
  while (parent?.parent && !nameOf(parent.node)) parent = parent.parent;
  return parent?.parent && summarize(parent);
}
