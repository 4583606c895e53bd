import { demand, TEXT } from "../demands.ts";
import { decimalOf, encodeId, keyOfId, parseDecimalId, whyInvalidId } from "../mps/id_spelling.ts";
import type { Model } from "../project/model.ts";
import { quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";

const MAX_IDS = 1_000_000;

/** The two spellings of a node ID. */
export interface NodeId {
  /** As in node references: decimal, or a foreign ID with its `~`. */
  id: string;
  /** As in the XML. */
  fileId: string;
}

/**
 * Gives both spellings of a node ID. An ID of digits alone is read as decimal.
 *
 * ```ts
 * import { convertId } from "@mops/mops";
 *
 * convertId("64"); // { id: "64", fileId: "10" }
 * ```
 */
export function convertId(text: string): NodeId {
  // A number cannot hold the 19 digits of an ID.
  demand("the ID", text, TEXT);
  const decimal = parseDecimalId(text);
  const fileId = decimal === undefined ? text : encodeId(decimal);
  if (!keyOfId(fileId)) throw new UsageError(`${quote(text)} is no node ID: ${whyInvalidId(text)}`);
  return { id: decimalOf(fileId), fileId };
}

export function freshIds(models: readonly Model[], count: number): NodeId[] {
  if (!(Number.isInteger(count) && count >= 0 && count <= MAX_IDS)) {
    throw new UsageError(`the number of IDs must be from 0 to ${MAX_IDS}`);
  }
  const fresh = new Set<string>();
  while (fresh.size < count) {
    for (const bits of crypto.getRandomValues(new BigUint64Array(Math.min(count - fresh.size, 8192)))) {
      // Positive as a Java long, like the IDs that MPS draws, and never mistakable for a decimal one.
      const fileId = encodeId(bits >> 1n);
      if (/\D/.test(fileId) && !models.some((model) => model.find(fileId))) fresh.add(fileId);
    }
  }
  return [...fresh].map((fileId) => ({ id: decimalOf(fileId), fileId }));
}
