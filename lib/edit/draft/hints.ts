// The hints of new references, and of old ones after a rename.
import { plainHint } from "../../project/hints.ts";
import type { Model, Node } from "../../project/model.ts";
import type { TreeNode } from "../../tree/tree.ts";

const hintsByModel = new WeakMap<Model, Map<string, string | undefined>>();

/** The targets of a model's references, as `modelId/fileId`, with their hints. */
export function hintsIn(model: Model): ReadonlyMap<string, string | undefined> {
  let hints = hintsByModel.get(model);
  if (hints) return hints;
  hintsByModel.set(model, hints = new Map());
  for (const document of model.load()) {
    for (let at = 0; at < document.referenceCount; at++) {
      const key = `${document.referenceImport(at)?.modelId ?? model.identity?.id}/${document.targetIdOf(at)}`;
      hints.set(key, hints.get(key) ?? document.hintOf(at));
    }
  }
  return hints;
}

/**
 * The hint for a reference from a model to a node. Languages compute some, such as `Outer.Inner` or that of a
 * constructor, so an existing reference's hint is taken where it does not contradict the node's name.
 */
export function hintFor(node: Node | TreeNode, home: Model, from: Model): string | undefined {
  const plain = plainHint(node);
  const key = `${home.identity?.id}/${"fileId" in node ? node.fileId : node.id}`;
  const isRoot = "fileId" in node ? !node.parent : !node.role;
  const known = isRoot && plain !== undefined ? undefined : hintsIn(from).get(key) ?? hintsIn(home).get(key);
  return plain === undefined || known?.endsWith(`.${plain}`) ? known : plain;
}

/** A hint once its target has another name. */
export function renamedHint(
  hint: string | undefined,
  before: string | undefined,
  after: string | undefined,
): string | undefined {
  return before && after && hint?.endsWith(`.${before}`) && hint !== after
    ? hint.slice(0, -before.length) + after
    : after;
}

/** A computed hint once an ancestor of its target has another name. `own` is the target's plain hint. */
export function renamedQualifier(
  hint: string | undefined,
  own: string | undefined,
  before: string | undefined,
  after: string | undefined,
): string | undefined {
  if (!hint || !after || (own !== undefined && !hint.endsWith(`.${own}`))) return hint;
  const tail = own === undefined ? "" : `.${own}`;
  return hint.slice(0, hint.length - tail.length).split(".").map((part) => part === before ? after : part).join(".") +
    tail;
}
