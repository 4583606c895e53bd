// The places where nodes break their language's rules on purpose.
import { ATTRIBUTE_ROLE } from "../mps/known_ids.ts";
import type { Document } from "../read/document.ts";

/** Below a node of these languages stand fragments, placeholders, or faults that a test expects. */
const HOSTS = new Set([
  "b401a680-8325-4110-8fd3-84331ff25bef", // jetbrains.mps.lang.generator
  "3a13115c-633c-4c5c-bbcc-75c4219e9555", // jetbrains.mps.lang.quotation
  "d4615e3b-d671-4ba9-af01-2b78369b0ba7", // jetbrains.mps.lang.pattern
  "8585453e-6bfb-4d80-98de-b16074f1d86c", // jetbrains.mps.lang.test
]);

/** For each node of a file, 1 if it is exempt. */
export function findExempt(document: Document): Uint8Array {
  if (document.index.model?.name.endsWith("@generator")) return new Uint8Array(document.nodeCount).fill(1);
  return document.markSubtrees(HOSTS, BigInt(ATTRIBUTE_ROLE));
}
