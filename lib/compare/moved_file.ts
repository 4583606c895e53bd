// Versions of a file that belong to different models: a side gave the model a new ID, or moved a root file to another.
// What a local reference means then depends on its version, and on whether its target went along with the file.
import { printable } from "../text.ts";
import { type ModelTree, type TreeNode, type TreeReference, visitNodes } from "../tree/tree.ts";
import type { Referee } from "./clashes.ts";
import { describeNode, describeTarget } from "./fields.ts";
import { changedSide, mapVersions, otherSide, type Side, SIDES, VERSIONS, type Versions } from "./sides.ts";

/** Targets in other root files, of which nothing shows whether they went along with this one. */
export interface Doubts {
  mover: Side;
  /** The ID of the model that the file left. */
  former: string;
  targets: Set<string>;
}

/** Gives all versions one model ID, and to each reference the model that its target has after the merge. */
export function followFile(trees: Versions<ModelTree>): Doubts | undefined {
  const ids = mapVersions(trees, ({ reference }) => reference.id);
  if (ids.base === ids.ours && ids.ours === ids.theirs) return undefined;
  const mover = ids.ours === ids.theirs ? "ours" : changedSide(mapVersions(trees, ({ reference }) => reference.text));
  // If the sides clash over the model, this is the ID of neither, so that each target is right whichever is kept.
  const home = mover ? ids[mover] : `${ids.ours} ${ids.theirs}`;
  const { along, doubts } = mover ? weighTargets(trees, mover) : { along: localInBoth(trees), doubts: undefined };
  for (const version of VERSIONS.filter((version) => ids[version] !== home)) {
    const tree = trees[version], inFile = nodeIds(tree);
    const own = tree.reference = { ...tree.reference, id: home };
    tree.imports = tree.imports.filter(({ model }) => model.id !== home);
    for (const reference of referencesInto(tree, ids[version])) {
      if (tree.layout !== "root" || inFile.has(reference.id) || along.has(reference.id)) reference.model = own;
    }
  }
  return doubts;
}

/** Only the references of a side that moved the file show what became of the other roots. */
function weighTargets(trees: Versions<ModelTree>, mover: Side): { along: Set<string>; doubts: Doubts | undefined } {
  const { base } = trees, [former, home] = [base.reference.id, trees[mover].reference.id];
  const movers = SIDES.map((side) => trees[side]).filter(({ reference }) => reference.id === home);
  const [stayed, local] = [former, home].map((model) => new Set(movers.flatMap((tree) => targetsIn(tree, model))));
  const wasThere = new Set(targetsIn(base, home));
  const along = new Set(targetsIn(base, former).filter((id) => local.has(id) && !stayed.has(id) && !wasThere.has(id)));
  // If the former model lives on and nothing else left it, a target there is like one in any other model.
  const hasLeftAlone = stayed.size > 0 && along.size === 0;
  if (hasLeftAlone || movers.length > 1 || base.layout !== "root") return { along, doubts: undefined };
  const targets = new Set(targetsIn(trees[otherSide(mover)], former).filter((id) => !along.has(id) && !stayed.has(id)));
  return { along, doubts: { mover, former, targets } };
}

function localInBoth(trees: Versions<ModelTree>): Set<string> {
  const [ours, theirs] = SIDES.map((side) => new Set(targetsIn(trees[side], trees[side].reference.id)));
  return new Set([...ours].filter((id) => theirs.has(id)));
}

/** Lists a clash for each merged reference in doubt. The mover's side of it takes the target along. */
export function settleDoubts(roots: TreeNode[], doubts: Doubts, trees: Versions<ModelTree>, referee: Referee): void {
  const { mover, former, targets } = doubts, home = trees[mover].reference;
  visitNodes(roots, (node) => {
    node.references = node.references.map((reference) => {
      if (reference.model?.id !== former || !targets.has(reference.id)) return reference;
      const from = `the reference ${printable(reference.role.name)} of ${describeNode(node)}`;
      const model = printable(home.name === reference.model.name ? home.text : home.name);
      const message = `${from} leads to ${describeTarget(reference, true)} in ${otherSide(mover)}, and nothing shows ` +
        `whether that went along with this file to ${model} in ${mover}`;
      referee.clashes.push({ kind: "two-models", message, node: node.id, inField: true });
      return referee.preferred === mover ? { ...reference, model: home } : reference;
    });
  });
}

function nodeIds({ roots }: ModelTree): Set<string> {
  const ids = new Set<string>();
  visitNodes(roots, ({ id }) => ids.add(id));
  return ids;
}

function referencesInto({ roots }: ModelTree, model: string): TreeReference[] {
  const found: TreeReference[] = [];
  visitNodes(roots, ({ references }) => found.push(...references.filter((each) => each.model?.id === model)));
  return found;
}

/** The IDs of the targets in that model, without the file's own nodes. */
function targetsIn(tree: ModelTree, model: string): string[] {
  const own = model === tree.reference.id ? nodeIds(tree) : undefined;
  return referencesInto(tree, model).map(({ id }) => id).filter((id) => !own?.has(id));
}
