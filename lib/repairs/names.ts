// Stale names beside IDs. Where the name fits something else, it may be the ID that is wrong.
import { plainHint } from "../project/hints.ts";
import type { Model } from "../project/model.ts";
import { quote } from "../text.ts";
import type { Case, Plan } from "./repair.ts";

/** Such as `Outer.Inner`, or a signature. */
const COMPUTED = /\w[.(]\S/;
const hintsByModel = new WeakMap<Model, Set<string>>();

export function planHint({ model, document, fault, value }: Case<"stale-hint">): Plan {
  const reference = document.referencesOf(fault.node!).find((each) => document.referencePlace(each).at === fault.at)!;
  const target = model.resolve(document, reference);
  if (typeof target === "string") return "its target is not at hand";
  const { model: home, conceptEntry } = target;
  if (!hintsByModel.has(home)) {
    hintsByModel.set(home, new Set(home.nodes.map((node) => `${node.conceptEntry?.id} ${plainHint(node)}`)));
  }
  if (hintsByModel.get(home)!.has(`${conceptEntry?.id} ${value}`)) {
    return "another node has that name, and may be meant";
  }
  if (COMPUTED.test(value) && !COMPUTED.test(fault.data.name)) return "its language may compute that text";
  return { action: `write resolve=${quote(fault.data.name)}`, respell: { value: fault.data.name } };
}

export function planName({ fault }: Case<"stale-name">): Plan {
  if (fault.data.declaredId) return "another declaration has that name, and may be meant";
  return { action: `write ${quote(fault.data.name, 160)}`, respell: { value: fault.data.name } };
}
