// From nodes to `<node>` elements.
import { count, quote } from "../text.ts";
import { LIMITS } from "../xml/limits.ts";
import { markup, Unwritable, type XmlOutput } from "./output.ts";
import type { Registry } from "./registry.ts";
import type { TreeNode, TreeReference } from "./tree.ts";

const NODE = markup("<node"), PROPERTY = markup("<property"), REF = markup("<ref"), USER_OBJECT = markup("<uo");
const CONCEPT = markup(' concept="'), FIRST_ROLE = markup(' role="'), K = markup(' k="');
const [ID, ROLE, VALUE, LOCAL, TO, RESOLVE, V] = "id role value node to resolve v"
  .split(" ").map((name) => markup(`" ${name}="`));
const COLON = markup(":"), OPEN = markup('">'), EMPTY = markup('" />'), CLOSE = markup("</node>");

/** How a file spells what its nodes refer to. */
export interface Spelling {
  modelId: string;
  rows: Registry["rows"];
  /** By model ID. */
  importIndices: Map<string, string>;
}

export function writeRoot(output: XmlOutput, root: TreeNode, spelling: Spelling): void {
  // Undefined stands for the end tag of the innermost open node.
  const pending: (TreeNode | undefined)[] = [root];
  for (let depth = 1; pending.length > 0;) {
    const node = pending.pop();
    if (node === undefined) output.line(--depth, CLOSE);
    else if (writeNode(output, node, depth, spelling)) {
      if (++depth > LIMITS.depth) {
        throw new Unwritable(`elements would be nested over ${count(LIMITS.depth, "level")} deep`);
      }
      pending.push(undefined);
      for (let at = node.children.length - 1; at >= 0; at--) pending.push(node.children[at]);
    }
  }
}

/** Writes all but the children and the end tag. Returns whether the element is open. */
function writeNode(output: XmlOutput, node: TreeNode, depth: number, spelling: Spelling): boolean {
  const { properties, references, userObjects, children } = node;
  const { rows } = spelling;
  output.line(depth, NODE);
  output.index(CONCEPT, rows.get(node.concept)!.index);
  output.value(ID, node.id);
  if (depth > 1) {
    if (!node.role) throw new Unwritable(`the child ${quote(node.id)} has no role`);
    output.index(ROLE, rows.get(node.role)!.index);
  }
  const open = properties.length + references.length + userObjects.length + children.length > 0;
  output.put(open ? OPEN : EMPTY);
  for (const { role, value } of properties) {
    output.line(depth + 1, PROPERTY);
    output.index(FIRST_ROLE, rows.get(role)!.index);
    if (value !== undefined) output.value(VALUE, value);
    output.put(EMPTY);
  }
  for (const reference of references) writeReference(output, reference, depth + 1, spelling);
  for (const { key, value } of userObjects) {
    output.line(depth + 1, USER_OBJECT);
    output.value(K, key);
    if (value !== undefined) output.value(V, value);
    output.put(EMPTY);
  }
  return open;
}

function writeReference(output: XmlOutput, reference: TreeReference, depth: number, spelling: Spelling): void {
  const { role, model, id, hint } = reference;
  output.line(depth, REF);
  output.index(FIRST_ROLE, spelling.rows.get(role)!.index);
  if (model?.id === spelling.modelId) output.value(LOCAL, id);
  else {
    output.value(TO, model ? spelling.importIndices.get(model.id)! : "");
    output.value(COLON, id);
  }
  if (hint !== undefined) output.value(RESOLVE, hint);
  output.put(EMPTY);
}
