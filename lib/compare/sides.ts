// The three versions of a merge, and the rule for one value.

export type Side = "ours" | "theirs";
export type Version = "base" | Side;
export type Versions<Value> = Record<Version, Value>;

export const SIDES: readonly Side[] = ["ours", "theirs"];
export const VERSIONS: readonly Version[] = ["base", "ours", "theirs"];

export function otherSide(side: Side): Side {
  return side === "ours" ? "theirs" : "ours";
}

export function mapVersions<From, To>(from: Versions<From>, map: (value: From, version: Version) => To): Versions<To> {
  return { base: map(from.base, "base"), ours: map(from.ours, "ours"), theirs: map(from.theirs, "theirs") };
}

/** The side whose value stands, or undefined if both changed it in different ways. */
export function changedSide<Value>({ base, ours, theirs }: Versions<Value>): Side | undefined {
  return ours === theirs || theirs === base ? "ours" : ours === base ? "theirs" : undefined;
}

/** For what carries no meaning, such as blanks and the names beside IDs. */
export function newest<Value>(values: Versions<Value>): Value {
  return values[changedSide(values) ?? "ours"];
}

export function equalLists<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
