// What a node holds besides its children, and when two versions of that are the same.
import { decimalOf } from "../mps/id_spelling.ts";
import { printable, quote, shortName } from "../text.ts";
import { nameOf, type TreeNode, type TreeReference } from "../tree/tree.ts";

export const DYNAMIC = "^";

/** The `resolve` hint only repeats the target's name, unless the reference is dynamic. */
export function targetKey({ model, id, hint }: TreeReference): string {
  return `${model?.id ?? ""} ${id}${id === DYNAMIC ? ` ${hint}` : ""}`;
}

/** Whether all is the same, down to hints and order. This is the quick test that most nodes pass. */
export function identicalFields(a: TreeNode, b: TreeNode): boolean {
  const { properties, references, userObjects } = a;
  if (
    a.concept.key !== b.concept.key || properties.length !== b.properties.length ||
    references.length !== b.references.length || userObjects.length !== b.userObjects.length
  ) return false;
  for (let at = 0; at < properties.length; at++) {
    const x = properties[at], y = b.properties[at];
    if (x.value !== y.value || x.role.key !== y.role.key) return false;
  }
  for (let at = 0; at < references.length; at++) {
    const x = references[at], y = b.references[at];
    if (x.id !== y.id || x.hint !== y.hint || x.model?.id !== y.model?.id || x.role.key !== y.role.key) return false;
  }
  for (let at = 0; at < userObjects.length; at++) {
    if (userObjects[at].key !== b.userObjects[at].key || userObjects[at].value !== b.userObjects[at].value) {
      return false;
    }
  }
  return true;
}

export function identicalTrees(before: TreeNode, after: TreeNode): boolean {
  for (const pending = [before, after]; pending.length > 0;) {
    const b = pending.pop()!, a = pending.pop()!;
    if (a.id !== b.id || a.role?.key !== b.role?.key || a.children.length !== b.children.length) return false;
    if (!identicalFields(a, b)) return false;
    for (let at = 0; at < a.children.length; at++) pending.push(a.children[at], b.children[at]);
  }
  return true;
}

/** Equal for two nodes whose fields mean the same. */
export function fieldsKey(node: TreeNode, keyOfTarget: (reference: TreeReference) => string = targetKey): string {
  return JSON.stringify([
    node.concept.key,
    node.properties.flatMap(({ role, value }) => value === undefined ? [] : `${role.key} ${value}`).sort(),
    node.references.map((reference) => `${reference.role.key} ${keyOfTarget(reference)}`).sort(),
    node.userObjects.map(({ key, value }) => JSON.stringify([key, value])).sort(),
  ]);
}

export function sameFields(a: TreeNode, b: TreeNode): boolean {
  return identicalFields(a, b) || fieldsKey(a) === fieldsKey(b);
}

/** `Book "Emma"`, or `Book 1234` without a name. */
export function describeNode(node: TreeNode): string {
  const name = nameOf(node);
  return `${printable(shortName(node.concept.name))} ${
    name === undefined ? printable(decimalOf(node.id)) : quote(name)
  }`;
}

export function describeTarget({ model, id, hint }: TreeReference, inFull: boolean): string {
  if (!inFull && hint !== undefined) return quote(hint);
  return `${hint === undefined ? "" : `${quote(hint)} `}${printable(`${model?.name ?? ""}/${decimalOf(id)}`)}`;
}
