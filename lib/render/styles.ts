// The styles of a cell that bear on text: punctuation, new lines and indentation.
import type { Node } from "../project/model.ts";
import { Style } from "./box.ts";
import { STYLE } from "./editor_ids.ts";
import type { Evaluator } from "./evaluate.ts";

/** It sets or clears one bit, if all its conditions hold. */
export interface StyleRule {
  bit: number;
  isSet: boolean;
  /** Gives the value in place of `isSet`. */
  query?: Node;
  conditions: Node[];
}

const BITS = new Map<string | undefined, number>(
  Object.entries(Style).map(([name, bit]) => [STYLE[name as keyof typeof Style], bit]),
);

/** The rules of a cell or inline style, with those of its style classes. The first for a bit wins. */
export function styleRulesOf(owner: Node | undefined): StyleRule[] {
  const rules: StyleRule[] = [];
  const met = new Set<Node>();
  const pending: { node: Node | undefined; conditions: Node[] }[] = [{ node: owner, conditions: [] }];
  while (pending.length > 0) {
    const { node, conditions } = pending.pop()!;
    if (!node || met.has(node)) continue;
    met.add(node);
    const id = node.conceptEntry?.id, bit = BITS.get(id);
    if (bit) {
      const [query] = node.childrenIn(STYLE.query);
      rules.push({ bit, isSet: node.valueIn(STYLE.flag) === "true", query, conditions });
    } else if (id === STYLE.apply || id === STYLE.applyIf) {
      const applied = node.childrenIn(STYLE.applied)[0]?.targetIn(STYLE.referred);
      pending.push({ node: applied, conditions: [...conditions, ...node.childrenIn(STYLE.applyQuery)] });
    } else {
      const parent = node.targetIn(STYLE.parent) ?? node.targetIn(STYLE.oldParent);
      for (const each of [parent, ...node.childrenIn(STYLE.items)]) pending.push({ node: each, conditions });
    }
  }
  return rules;
}

/** A rule that cannot be decided is left out, unless that would run the items of a list into one line. */
export function styleOf(rules: StyleRule[], node: Node, evaluator: Evaluator, initial: number = 0): number {
  return rules.reduceRight((style, { bit, isSet, query, conditions }) => {
    if (!conditions.every((condition) => evaluator.decide(condition, node))) return style;
    const value = query ? evaluator.decide(query, node) ?? (bit === Style.newLineChildren || undefined) : isSet;
    return value === undefined ? style : value ? style | bit : style & ~bit;
  }, initial);
}
