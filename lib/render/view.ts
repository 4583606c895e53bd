// One node as its editor sees it, and the steps by which boxes are made without recursion.
import { ATTRIBUTE_ROLE } from "../mps/known_ids.ts";
import type { Concept } from "../project/concept.ts";
import type { Node } from "../project/model.ts";
import type { Box } from "./box.ts";
import { CORE } from "./editor_ids.ts";

/** Makes a box. In place of calling another step it yields that, and gets its box back. */
export type RenderStep = Generator<RenderStep, Box | undefined, Box | undefined>;

export function complete(first: RenderStep): Box | undefined {
  let box: Box | undefined;
  for (const steps = [first]; steps.length > 0;) {
    const next = steps.at(-1)!.next(box);
    box = next.done ? next.value : undefined;
    if (next.done) steps.pop();
    else steps.push(next.value);
  }
  return box;
}

export class View {
  /** The IDs of the features whose content has been shown, and the attributes that have. */
  readonly shown: Set<string | Node> = new Set();
  /** By the ID of their link, with the commented-out ones in their places. */
  readonly children: Map<string, Node[]> = new Map();
  /** By the ID of the property or reference that they annotate; the node's own under "". */
  readonly attributes: Map<string, Node[]> = new Map();
  /** The editors that are left for a cell that asks for the next one. */
  editors: Node[] = [];
  /** The place of a cell that would show children by code. Those that no other cell shows go there. */
  rest?: Box[];

  /** `attributed` is what the node annotates, if it is an attribute. */
  constructor(readonly node: Node, readonly concept: Concept | undefined, readonly attributed?: Box) {
    for (const child of node.children) {
      const role = child.roleEntry?.id ?? "";
      const link = role === ATTRIBUTE_ROLE ? featureNamedBy(child, CORE.childLink) : role;
      const key = link ?? featureNamedBy(child, CORE.property) ?? featureNamedBy(child, CORE.referenceLink) ?? "";
      const map = link === undefined ? this.attributes : this.children;
      map.get(key)?.push(child) ?? map.set(key, [child]);
    }
  }
}

/** An attribute spells a feature as `language/concept/feature`. */
function featureNamedBy(attribute: Node, property: string): string | undefined {
  return attribute.valueIn(property)?.split("/").at(-1);
}
