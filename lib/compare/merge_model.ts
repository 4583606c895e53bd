// Merges three versions of one model file, in memory.
import type { FeatureEntry } from "../tree/entries.ts";
import { escapeText } from "../tree/output.ts";
import { readLoneFile } from "../tree/read.ts";
import { type ModelTree, newModel, TreeError, type TreeNode } from "../tree/tree.ts";
import { writeModel } from "../tree/write.ts";
import { type Clash, Referee } from "./clashes.ts";
import { type Hunk, superpose } from "./markers.ts";
import { mergeHead } from "./merge_head.ts";
import { mergeNodes } from "./merge_nodes.ts";
import { type MergeConflict, type MergedFile, Unmergeable } from "./merge_report.ts";
import { followDeclarations } from "./moved_declarations.ts";
import { followFile, settleDoubts } from "./moved_file.ts";
import { Histories } from "./node_history.ts";
import { listTest } from "./rivals.ts";
import { VERSIONS, type Versions } from "./sides.ts";
import { respell } from "./spellings.ts";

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
    if (trees[version].layout === ours.layout) continue;
    throw new Unmergeable(`${version} and ours are different kinds of model file`);
  }
  return trees;
}

function mergeTrees(trees: Versions<ModelTree>, ask?: (role: FeatureEntry) => boolean): MergedFile {
  const doubts = followFile(trees), { spellings, formerRoles } = followDeclarations(trees);
  const histories = new Histories(trees);
  // The checkout may have a moved role at either place.
  const isList = listTest(histories, ask && ((role) => ask(role) || ask(formerRoles.get(role.key) ?? role)));
  const mergeFor = (referee: Referee): TreeNode[] => {
    const roots = mergeNodes(histories, referee, isList);
    if (doubts) settleDoubts(roots, doubts, trees, referee);
    return roots;
  };
  const [forOurs, forTheirs] = [new Referee("ours"), new Referee("theirs")];
  const ours = mergeFor(forOurs), theirs = forOurs.clashes.length > 0 ? mergeFor(forTheirs) : ours;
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
