// The places where nodes break their language's rules on purpose.
import { Kind } from "../mps/grammar.ts";
import { ATTRIBUTE_ROLE } from "../mps/known_ids.ts";
import type { Document } from "../read/document.ts";
import { entriesWithId, halvesOf, markConcepts, markSubtrees } from "../read/passes.ts";

/** Below a node of these languages stand fragments, placeholders, or faults that a test expects. */
const HOSTS = new Set([
  "b401a680-8325-4110-8fd3-84331ff25bef", // jetbrains.mps.lang.generator
  "3a13115c-633c-4c5c-bbcc-75c4219e9555", // jetbrains.mps.lang.quotation
  "d4615e3b-d671-4ba9-af01-2b78369b0ba7", // jetbrains.mps.lang.pattern
  "8585453e-6bfb-4d80-98de-b16074f1d86c", // jetbrains.mps.lang.test
]);

const ATTRIBUTE = halvesOf(ATTRIBUTE_ROLE);

type Exempt = ReturnType<typeof markSubtrees>;

const known = new WeakMap<Document, Exempt>();

/** The nodes of a file that are exempt. */
export function findExempt(document: Document): Exempt {
  const { index, nodeCount: count } = document;
  if (index.model?.name.endsWith("@generator")) return { marks: new Uint8Array(count).fill(1), count };
  if (known.has(document)) return known.get(document)!;
  const entries = markConcepts(index, (language) => HOSTS.has(language));
  for (const number of entriesWithId(index, Kind.childEntry, ATTRIBUTE)) entries[number] = 1;
  return known.set(document, markSubtrees(index, entries)).get(document)!;
}
