export type Limit = "size" | "depth" | "attributes" | "findings";

/** Bytes of a file, nested elements, attributes of an element, and findings in a target. */
export const LIMITS: Readonly<Record<Limit, number>> = {
  size: 512 * 2 ** 20,
  depth: 10_000,
  attributes: 256,
  findings: 100_000,
};
