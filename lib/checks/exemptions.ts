// The places where nodes break their language's rules on purpose.
import { EntryRow, NodeRow, NONE } from "../index/file_index.ts";
import { entryHasId, IDS } from "../view/declarations.ts";
import type { FileView } from "../view/file_view.ts";

/** Below a node of these languages stand fragments, placeholders, or faults that a test expects. */
const HOSTS = new Set([
  "b401a680-8325-4110-8fd3-84331ff25bef", // jetbrains.mps.lang.generator
  "3a13115c-633c-4c5c-bbcc-75c4219e9555", // jetbrains.mps.lang.quotation
  "d4615e3b-d671-4ba9-af01-2b78369b0ba7", // jetbrains.mps.lang.pattern
  "8585453e-6bfb-4d80-98de-b16074f1d86c", // jetbrains.mps.lang.test
]);

/** For each node of a file, 1 if it is exempt. */
export function findExempt(view: FileView): Uint8Array {
  const { nodes, entries, languages, model } = view.index;
  const exempt = new Uint8Array(nodes.length / NodeRow.width);
  if (model?.name.endsWith("@generator")) return exempt.fill(1);
  const hosts = languages.map((language) => HOSTS.has(language));
  for (let row = 0, node = 0; row < nodes.length; row += NodeRow.width, node++) {
    const parent = nodes[row + NodeRow.parent];
    const concept = nodes[row + NodeRow.concept];
    const isExempt = (parent !== NONE && exempt[parent / NodeRow.width] === 1) ||
      (concept !== NONE && hosts[entries[concept + EntryRow.owner]]) ||
      entryHasId(view, nodes[row + NodeRow.role], IDS.attributes);
    if (isExempt) exempt[node] = 1;
  }
  return exempt;
}
