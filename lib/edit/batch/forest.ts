// The nodes of the open models, with what trees do not hold: parents, models and a table of IDs.
import { encodeId } from "../../mps/id_spelling.ts";
import type { Model } from "../../project/model.ts";
import { quote, shortName } from "../../text.ts";
import type { FeatureEntry } from "../../tree/entries.ts";
import { nameOf, type TreeNode, type TreeReference, visitNodes } from "../../tree/tree.ts";
import type { Draft } from "../draft/draft.ts";
import { EditError } from "../edit_error.ts";
import type { Position } from "./types.ts";

/** Where a node is put: among the roots of a model, or among the children of a parent. */
export interface Slot {
  model: Model;
  parent?: TreeNode;
  role?: FeatureEntry;
  position?: Position;
}

export class Forest {
  /** The operation at hand. */
  operation = -1;
  /** The last operation that made, changed, moved or deleted each node. */
  readonly touched = new Map<TreeNode, number>();
  /** The nodes that are new in their model. */
  readonly arrived = new Set<TreeNode>();
  /** By model, the IDs of the nodes that left it. */
  readonly left = new Map<Model, Set<string>>();
  readonly warnings: string[] = [];
  /** Counts the changes to structure models. */
  structureVersion = 0;
  /** A deleted node has no place. */
  private readonly places = new Map<TreeNode, { model: Model; parent: TreeNode | undefined }>();
  /** A node stays listed in each model where it has been, so its old address still leads to it. */
  private readonly ids = new Map<Model, Map<string, TreeNode>>();
  private readonly idsByModelId = new Map<string, Map<string, TreeNode>>();
  /** As in MPS, IDs count up from a random start. It is far from both ends of the positive longs. */
  private counter = (crypto.getRandomValues(new BigUint64Array(1))[0] >> 2n) + (1n << 61n);

  constructor(readonly draft: Draft) {}

  /** The nodes of a model by ID, which opens it. Of a repeated ID, MPS lets the first keep it. */
  nodesOf(model: Model): Map<string, TreeNode> {
    const known = this.ids.get(model);
    if (known) return known;
    const ids = new Map<string, TreeNode>();
    visitNodes(this.draft.tree(model).roots, (node, parent) => {
      if (!ids.has(node.id)) ids.set(node.id, node);
      this.places.set(node, { model, parent });
    });
    this.ids.set(model, ids);
    this.idsByModelId.set(model.identity!.id, ids);
    return ids;
  }

  /** Undefined for a node that is deleted or not yet placed. */
  modelOf(node: TreeNode): Model | undefined {
    return this.places.get(node)?.model;
  }

  parentOf(node: TreeNode): TreeNode | undefined {
    return this.places.get(node)?.parent;
  }

  /** Whether a node is another or lies below it. */
  isWithin(ancestor: TreeNode, node: TreeNode | undefined): boolean {
    while (node && node !== ancestor) node = this.parentOf(node);
    return node !== undefined;
  }

  freshId(model: Model): string {
    const ids = this.nodesOf(model);
    let id;
    do id = encodeId(this.counter++); while (ids.has(id) || !/\D/.test(id));
    return id;
  }

  touch(node: TreeNode): void {
    this.touched.set(node, this.operation);
    if (this.modelOf(node)?.name.endsWith(".structure")) this.structureVersion++;
  }

  /** Takes a node out of its parent or its model's roots. It must be put elsewhere, or dropped. */
  detach(node: TreeNode): void {
    const siblings = this.siblingsOf(node), parent = this.parentOf(node);
    siblings.splice(siblings.indexOf(node), 1);
    if (parent) this.touch(parent);
    this.places.get(node)!.parent = undefined;
  }

  insert(node: TreeNode, { model, parent, role, position = "last" }: Slot): void {
    this.nodesOf(model);
    const siblings = parent?.children ?? this.draft.tree(model).roots;
    const at = position === "last" ? -1 : indexOf(siblings, role!, typeof position === "number" ? position : 0);
    if (position === "only" && at >= 0) {
      throw new EditError("INVALID_REQUEST", `${describe(parent!)} already has a child in ${quote(role!.name)}`);
    }
    siblings.splice(at < 0 ? siblings.length : at, 0, node);
    this.settle(node, model, parent, role);
  }

  /** Puts a node in the place of another, which is then detached. */
  swap(old: TreeNode, node: TreeNode): void {
    const siblings = this.siblingsOf(old), place = this.places.get(old)!;
    siblings[siblings.indexOf(old)] = node;
    this.settle(node, place.model, place.parent, old.role);
    place.parent = undefined;
  }

  /** Ends a detached subtree. */
  drop(node: TreeNode): void {
    visitNodes([node], (each) => {
      this.touch(each);
      this.places.delete(each);
    });
  }

  /** The node that a reference leads to, wherever it is now, if its model is open. */
  targetOf({ model, id }: TreeReference): TreeNode | undefined {
    return model && this.idsByModelId.get(model.id)?.get(id);
  }

  /** Lets a reference follow its target to another model. Returns whether it changed. */
  redirect(reference: TreeReference): boolean {
    const target = this.targetOf(reference), model = target && this.modelOf(target)?.identity;
    if (!model || (model.id === reference.model!.id && target.id === reference.id)) return false;
    Object.assign(reference, { model, id: target.id });
    return true;
  }

  private siblingsOf(node: TreeNode): TreeNode[] {
    return this.parentOf(node)?.children ?? this.draft.tree(this.modelOf(node)!).roots;
  }

  private settle(node: TreeNode, model: Model, parent: TreeNode | undefined, role: FeatureEntry | undefined): void {
    node.role = parent && role;
    if (this.modelOf(node) !== model) visitNodes([node], (each, above) => this.arrive(each, model, above));
    this.places.get(node)!.parent = parent;
    this.touch(node);
    if (parent) this.touch(parent);
  }

  private arrive(node: TreeNode, model: Model, parent: TreeNode | undefined): void {
    const ids = this.nodesOf(model), from = this.modelOf(node), holder = ids.get(node.id);
    if (from) this.left.set(from, (this.left.get(from) ?? new Set<string>()).add(node.id));
    if (holder && holder !== node && this.places.has(holder)) {
      const id = this.freshId(model);
      this.warnings.push(`${model.name} already had the ID of ${describe(node)}, which is now ${quote(id)}`);
      node.id = id;
    }
    ids.set(node.id, node);
    this.places.set(node, { model, parent });
    this.arrived.add(node);
    this.touch(node);
  }
}

/** Where the child with this number in a role stands among all children, or -1. */
function indexOf(children: TreeNode[], { key }: FeatureEntry, number: number): number {
  return children.findIndex(({ role }) => role!.key === key && number-- === 0);
}

export function describe(node: TreeNode): string {
  const name = nameOf(node);
  return `${shortName(node.concept.name)} ${name === undefined ? "" : `${quote(name)} `}(${node.id})`;
}
