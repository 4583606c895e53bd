// Merges three versions of one model file, in memory.
import type { FeatureEntry } from "../tree/entries.ts";
import { escapeText } from "../tree/output.ts";
import { readLoneFile } from "../tree/read.ts";
import { type ModelTree, newModel, TreeError, type TreeNode, visitNodes } from "../tree/tree.ts";
import { writeModel } from "../tree/write.ts";
import { type Clash, Referee } from "./clashes.ts";
import { type Hunk, superpose } from "./markers.ts";
import { mergeHead } from "./merge_head.ts";
import { mergeNodes } from "./merge_nodes.ts";
import { type MergeConflict, type MergedFile, Unmergeable } from "./merge_report.ts";
import { Histories } from "./node_history.ts";
import { listTest } from "./rivals.ts";
import { mapVersions, VERSIONS, type Versions } from "./sides.ts";
import { respell, spellingsOf } from "./spellings.ts";

/** Throws `Unmergeable`. `isList` is asked about a role that got a child from each side, if the files cannot tell. */
export function mergeModel(files: Versions<Uint8Array>, isList?: (role: FeatureEntry) => boolean): MergedFile {
  try {
    return mergeTrees(readVersions(files), isList);
  } catch (error) {
    if (!(error instanceof TreeError)) throw error;
    const { file, location, message } = error;
    throw new Unmergeable(location ? `${file}, line ${location.line}: ${message}` : message);
  }
}

function readVersions(files: Versions<Uint8Array>): Versions<ModelTree> {
  const [ours, theirs] = [readLoneFile("ours", files.ours), readLoneFile("theirs", files.theirs)];
  // Git gives an empty base for a file that both sides added.
  const base = files.base.length > 0
    ? readLoneFile("base", files.base)
    : { ...newModel({ ...ours.reference, text: "" }, "base"), layout: ours.layout };
  const trees = { base, ours, theirs };
  for (const version of VERSIONS) {
    const tree = trees[version], { id } = tree.reference;
    if (tree.layout !== ours.layout) throw new Unmergeable(`${version} and ours are different kinds of model file`);
    if (id === ours.reference.id) continue;
    // A local reference stays local under another model ID. Only the text of the model's own is written.
    const own = tree.reference = { ...tree.reference, id: ours.reference.id };
    visitNodes(tree.roots, ({ references }) => {
      for (const reference of references) if (reference.model?.id === id) reference.model = own;
    });
  }
  return trees;
}

function mergeTrees(trees: Versions<ModelTree>, ask?: (role: FeatureEntry) => boolean): MergedFile {
  const histories = new Histories(trees), isList = listTest(histories, ask);
  const spellings = mapVersions(trees, ({ roots }) => spellingsOf(roots));
  const [forOurs, forTheirs] = [new Referee("ours"), new Referee("theirs")];
  const ours = mergeNodes(histories, forOurs, isList);
  const theirs = forOurs.clashes.length > 0 ? mergeNodes(histories, forTheirs, isList) : ours;
  const outcomes = [...new Set([...ours, ...theirs])];
  respell(outcomes, spellings);
  const write = (roots: TreeNode[], referee: Referee): Uint8Array => {
    const [bytes] = writeModel({ ...mergeHead(trees, spellings, outcomes, referee), roots }, outcomes).values();
    return bytes;
  };
  const bytes = write(ours, forOurs);
  if (forOurs.clashes.length === 0) return { bytes, conflicts: [] };

  const [a, b] = [bytes, write(theirs, forTheirs)].map((each) => new TextDecoder().decode(each));
  const lineEnd = a.endsWith("\r\n") ? "\r\n" : "\n";
  const [[declaration, ...linesA], [, ...linesB]] = [a, b].map((text) => text.trimEnd().split(lineEnd));
  const { lines, hunks } = superpose(linesA, linesB);
  const text = [declaration, ...lines, "", ""].join(lineEnd);
  return { bytes: new TextEncoder().encode(text), conflicts: locate(forOurs.clashes, hunks) };
}

/** Gives each clash the line of its first markers. */
function locate(clashes: Clash[], hunks: Hunk[]): MergeConflict[] {
  // If both outcomes are the same, there is nothing to decide.
  if (hunks.length === 0) return [];
  const holders = new Map<string, Hunk>();
  for (const hunk of hunks.toReversed()) for (const id of hunk.nodes) holders.set(id, hunk);
  const [fields, children] = [true, false].map((isField) =>
    Map.groupBy(hunks.filter(({ nodes }) => nodes.length === 0 === isField), ({ owner }) => owner)
  );
  return clashes.map(({ kind, message, node, inField }) => {
    const id = escapeText(node), own = fields.get(id);
    const field = inField && own && own.length > 1 ? own.shift() : own?.[0];
    const hunk = (inField ? field : undefined) ?? holders.get(id) ?? children.get(id)?.[0] ?? field ?? hunks[0];
    return { kind, line: hunk.line + 1, message };
  }).sort((a, b) => a.line - b.line);
}
