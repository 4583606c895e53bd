// Trees as lines that hold no index, and do not depend on the order in which a file has its features.
import { decimalOf } from "../mps/id_spelling.ts";
import type { ModelReference } from "../mps/references.ts";
import { compareText, inertStart, printable, quote, shortName, word } from "../text.ts";
import type { ModelTree, TreeNode, TreeReference } from "../tree/tree.ts";
import { factsOfHead } from "./facts.ts";

const DEEPEST_MARGIN = 60;

const byRole = (a: { role?: { name: string } }, b: typeof a): number => compareText(a.role!.name, b.role!.name);

/** A node and all below it. A node for which `note` has words gets those in place of its fields and children. */
export function* outlineTree(
  top: TreeNode,
  describeTarget: (reference: TreeReference) => string = ({ id, hint }) =>
    hint ? word(hint) : `#${word(decimalOf(id))}`,
  note?: (node: TreeNode) => string | undefined,
): Generator<string> {
  for (const pending: [TreeNode, number][] = [[top, 0]]; pending.length > 0;) {
    const [node, depth] = pending.pop()!, noted = note?.(node);
    const words = [shortName(node.concept.name), decimalOf(node.id)].concat(
      noted ?? [
        ...node.properties.toSorted(byRole).flatMap(({ role, value }) =>
          value === undefined ? [] : `${role.name}=${word(value)}`
        ),
        ...node.references.toSorted(byRole).map((reference) => `${reference.role.name}->${describeTarget(reference)}`),
        ...node.userObjects.map(({ key, value }) => `@${word(key)}=${word(value ?? "")}`),
      ],
    );
    const margin = "  ".repeat(Math.min(depth, DEEPEST_MARGIN)) + (depth > DEEPEST_MARGIN ? `(depth ${depth}) ` : "");
    yield inertStart(margin + printable(`${depth > 0 ? `${node.role!.name}: ` : ""}${words.join(" ")}`));
    if (!noted) { for (const child of node.children.toSorted(byRole).reverse()) pending.push([child, depth + 1]); }
  }
}

/** A whole file, for git to compare by lines. Targets have their IDs, so that no change of one is hidden. */
export function* outlineFile(tree: ModelTree): Generator<string> {
  const prefixOf = (model?: ModelReference): string => !model || model.id === tree.reference.id ? "" : `${model.name}/`;
  const describeTarget = ({ model, id, hint }: TreeReference): string =>
    `${hint ? word(hint) : ""}#${word(prefixOf(model) + decimalOf(id))}`;
  yield printable(`model ${tree.reference.text}`);
  yield* [...factsOfHead(tree).values()]
    .map(({ kind, name, value }) => `  ${kind} ${word(name)}${value === undefined ? "" : ` ${quote(value, Infinity)}`}`)
    .sort();
  for (const root of tree.roots) {
    yield "";
    yield* outlineTree(root, describeTarget);
  }
}
