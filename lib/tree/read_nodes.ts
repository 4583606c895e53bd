// From `<node>` elements to nodes.
import { Kind } from "../mps/grammar.ts";
import type { ModelReference } from "../mps/references.ts";
import { quote } from "../text.ts";
import type { Attribute } from "../xml/names.ts";
import { attributeNamed, type Cursor } from "./cursor.ts";
import type { FeatureEntry } from "./entries.ts";
import type { IndexTables } from "./read_indices.ts";
import { newNode, type TreeNode, type TreeReference } from "./tree.ts";

const [CONCEPT, ID, ROLE, VALUE, NODE, TO, RESOLVE, K, V] = "concept id role value node to resolve k v"
  .split(" ").map(attributeNamed);

/** Reads the root at the cursor, with all below it. */
export function readRoot(cursor: Cursor, tables: IndexTables, model: ModelReference): TreeNode {
  if (cursor.has(ROLE)) throw cursor.refuse("saving would lose the role of this root");
  const root = newNode(cursor.value(ID), tables.concept.at(CONCEPT));
  const above: TreeNode[] = [];
  for (let node = cursor.empty ? undefined : root; node !== undefined;) {
    const kind = cursor.next(Kind.node);
    if (kind === undefined) node = above.pop();
    else if (kind === Kind.node) {
      const concept = tables.concept.at(CONCEPT);
      const child = newNode(cursor.value(ID), concept, tables.child.at(roleOf(cursor)));
      node.children = appended(node.children, child);
      if (cursor.empty) continue;
      above.push(node);
      node = child;
    } else {
      if (kind === Kind.property) {
        const role = once(cursor, tables.property.at(roleOf(cursor)), node.properties);
        node.properties = appended(node.properties, { role, value: cursor.optional(VALUE) });
      } else if (kind === Kind.ref) {
        const role = once(cursor, tables.reference.at(roleOf(cursor)), node.references);
        node.references = appended(node.references, readReference(cursor, tables, role, model));
      } else node.userObjects.push({ key: cursor.value(K), value: cursor.optional(V) });
      cursor.leave();
    }
  }
  return root;
}

/** Most lists hold one item, and a first `push` would make room for 17. */
function appended<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item];
  list.push(item);
  return list;
}

function roleOf(cursor: Cursor): Attribute {
  if (!cursor.has(ROLE)) throw cursor.refuse("this element lacks its role attribute");
  return ROLE;
}

function once(cursor: Cursor, role: FeatureEntry, earlier: { role: FeatureEntry }[]): FeatureEntry {
  for (const { role: other } of earlier) {
    if (other.id === role.id && other.key === role.key) {
      throw cursor.refuse(`the ${role.kind} ${quote(role.name)} is set twice in one node, and MPS keeps only one`);
    }
  }
  return role;
}

function readReference(cursor: Cursor, tables: IndexTables, role: FeatureEntry, own: ModelReference): TreeReference {
  const id = cursor.optional(NODE), to = cursor.optional(TO), hint = cursor.optional(RESOLVE);
  if ((id === undefined) === (to === undefined)) throw cursor.refuse("<ref> must have exactly one of node and to");
  if (to === undefined) return { role, model: own, id: id!, hint };
  const colon = to.indexOf(":");
  if (colon < 0) throw cursor.refuse(`the target ${quote(to)} lacks the ":" between import index and node ID`);
  return {
    role,
    model: colon === 0 ? undefined : tables.import.get(to.slice(0, colon)),
    id: to.slice(colon + 1),
    hint,
  };
}
