// A model is merged once for each side, with every clash decided for that side. The markers go where the two differ.
import type { ConflictKind } from "./merge_report.ts";
import { changedSide, otherSide, type Side, type Versions } from "./sides.ts";

export interface Clash {
  kind: ConflictKind;
  message: string;
  /** The ID of the node that it is about, or "" for the head of the file. */
  node: string;
  /** Whether it is about a line of that node, and not about the node's place. */
  inField: boolean;
}

/** Decides the clashes of one such merge, and lists them. */
export class Referee {
  readonly clashes: Clash[] = [];

  constructor(readonly preferred: Side) {}

  /** The side whose value a field gets. Undefined stands for no value. The rest is asked for only in a clash. */
  choose(values: Versions<string | undefined>, node: string, field: () => string, show: (side: Side) => string): Side {
    const side = changedSide(values);
    if (side) return side;
    this.clashes.push({ ...describeClash(values, field(), show), node, inField: true });
    return this.preferred;
  }
}

export function describeClash(
  values: Versions<unknown>,
  field: string,
  show: (side: Side) => string,
): Pick<Clash, "kind" | "message"> {
  const setter = values.ours === undefined ? "theirs" : values.theirs === undefined ? "ours" : undefined;
  if (!setter) {
    return { kind: "two-values", message: `${field} is ${show("ours")} in ours and ${show("theirs")} in theirs` };
  }
  const message = `${field} is changed to ${show(setter)} in ${setter} and removed in ${otherSide(setter)}`;
  return { kind: "changed-and-deleted", message };
}
