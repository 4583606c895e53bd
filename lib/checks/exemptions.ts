// The places where nodes break their language's rules on purpose.
import { EntryRow, NodeRow, NONE } from "../read/file_index.ts";
import { Kind } from "../mps/grammar.ts";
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
  const hosts = new Uint8Array(entries.length);
  for (let entry = 0; entry < entries.length; entry += EntryRow.width) {
    const isConcept = entries[entry + EntryRow.kind] === Kind.concept;
    const isHost = isConcept
      ? HOSTS.has(languages[entries[entry + EntryRow.owner]])
      : entryHasId(view, entry, IDS.attributes);
    hosts[entry] = Number(isHost);
  }
  if (hosts.includes(1)) markBelow(nodes, hosts, exempt);
  return exempt;
}

/** Marks the nodes whose concept or role is one of the marked entries, and their descendants. */
function markBelow(nodes: Int32Array, entries: Uint8Array, marks: Uint8Array): void {
  const { parent: PARENT, concept: CONCEPT, role: ROLE, width: NODE } = NodeRow;
  for (let row = 0, node = 0; row < nodes.length; row += NODE, node++) {
    const parent = nodes[row + PARENT], concept = nodes[row + CONCEPT], role = nodes[row + ROLE];
    marks[node] = (parent === NONE ? 0 : marks[parent / NODE]) | (concept === NONE ? 0 : entries[concept]) |
      (role === NONE ? 0 : entries[role]);
  }
}
