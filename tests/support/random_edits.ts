// Random models, and random edits of them.
import * as fc from "fast-check";
import { newModel } from "../../lib/tree/tree.ts";
import { Editor, OWN, PEOPLE, PLACES } from "./merges.ts";

const step = fc.array(fc.noBias(fc.nat(1000)), { minLength: 5, maxLength: 5 });
export const steps = (maxLength) => fc.array(step, { maxLength, size: "max" });
const pick = (items, number) => items[number % items.length];
const LISTS = ["parts", "extras"];

/** The first letter of an ID tells whose the node is: o, t, or b for both. Below a node of one side, all is that side's. */
export const bases = steps(14).map((steps) => {
  const base = new Editor(newModel(OWN, "stock.mps")).add("b");
  steps.forEach(([a, b, c, d], at) => {
    const parent = pick([undefined, ...base.all.keys()], a), owner = /^[ot]/.exec(parent ?? "")?.[0] ?? pick("bot", b);
    base.add(`${owner}${at}`, parent, pick(LISTS, c));
    if (d % 3 === 0) base.refer(`${owner}${at}`, "sequel", "b");
  });
  return base;
});

/**
 * Edits a copy of the base for side o or t, and also gives the calls that did it. With `apart`, a side deletes and moves
 * only its own nodes, and on those of both it sets only its own features.
 */
export function edit(base, side, steps, apart = false) {
  const editor = base.copy(), calls = [];
  const call = (...words) => (calls.push(words), editor[words[0]](...words.slice(1)));
  const mine = side === "o" ? 0 : 1;
  steps.forEach(([kind, a, b, c, d], at) => {
    const { all } = editor, ids = [...all.keys()];
    const [usable, own] = [[side, "b"], [side]].map((owners) => ids.filter((id) => !apart || owners.includes(id[0])));
    const [node, other, owned] = [pick(usable, a), pick([...usable, undefined], b), pick(own, a)];
    const feature = (...names) => apart ? names[mine] : pick(names, c);
    const isBelow = (id) => id !== undefined && (id === owned || isBelow(all.get(id).parent?.id));
    // Among shared siblings, a file cannot tell which of two nodes was moved past the other.
    const isReordered = () => other?.[0] === "b" && base.all.get(owned)?.parent?.id === other;
    [
      () => node && call("set", node, feature("pages", "note"), pick([undefined, "1", "2", "<&>\n"], d)),
      () => node && call("refer", node, feature("sequel", "author"), other),
      () => node && call("refer", node, feature("sequel", "author"), "far", pick([PEOPLE, PLACES], d)),
      () => call("add", `${side}n${at}`, other, pick(LISTS, c), d % 4, pick(["Book", "Shelf", "Map"], a)),
      () => owned && call("delete", owned),
      () => owned && !isBelow(other) && !(apart && isReordered()) && call("move", owned, other, pick(LISTS, c), d % 4),
      () => !apart && node && all.get(node).parent && call("move", node, all.get(node).parent.id, "parts", d % 4),
    ][kind % 7]();
  });
  return { editor, calls };
}
