// The nodes of the open models, with what trees do not hold: parents, models and a table of IDs.
import { encodeId } from "../../mps/id_spelling.ts";
import type { Model } from "../../project/model.ts";
import type { Document } from "../../read/document.ts";
import { quote, shortName } from "../../text.ts";
import type { FeatureEntry } from "../../tree/entries.ts";
import { nameOf, type TreeNode, type TreeReference, visitNodes } from "../../tree/tree.ts";
import type { Draft } from "../draft/draft.ts";
import { plainHint } from "../../project/hints.ts";
import { renamedHint, renamedQualifier } from "../draft/hints.ts";
import { EditError } from "../edit_error.ts";
import type { Position } from "./types.ts";

/** Where a node is put: among the roots of a model, or among the children of a parent. */
export interface Slot {
  model: Model;
  parent?: TreeNode;
  role?: FeatureEntry;
  position?: Position | null;
}

export class Forest {
  /** The operation at hand. */
  operation = -1;
  /** The last operation that made, changed, moved or deleted each node. */
  readonly touched = new Map<TreeNode, number>();
  /** The nodes that are new in their model. */
  readonly arrived = new Set<TreeNode>();
  /** The nodes that have got another parent or model. */
  readonly moved = new Set<TreeNode>();
  /** The models that nodes have left for another. */
  readonly left = new Set<Model>();
  /** The hint that each renamed node had before the batch. */
  readonly renamed = new Map<TreeNode, string | undefined>();
  /** The references that have got another target, or whose target has moved. */
  readonly aimed = new Set<TreeReference>();
  readonly warnings: string[] = [];
  /** What could not be checked, with the first operation that met it. */
  readonly doubts = new Map<string, number>();
  /** The last operation that changed a structure model. */
  lastRedeclaration: number | undefined;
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

  /**
   * Opens the project's other models that have a certain file. Only those that `mayFit` are read whole. One that cannot
   * be saved is left as it is, and the check of the batch tells whether that breaks it.
   */
  async openWhere(mayFit: (model: Model) => boolean, fits: (document: Document) => boolean): Promise<void> {
    const { draft, draft: { project } } = this;
    const candidates = project.models.filter((model) => !draft.isOpen(model) && mayFit(model));
    await project.load(candidates);
    for (const model of candidates.filter((model) => model.load().some(fits))) {
      try {
        this.nodesOf(model);
      } catch (error) {
        if (!(error instanceof EditError)) throw error;
        this.warnings.push(`${model.name} uses what the batch changes, but cannot be updated: ${error.message}`);
      }
    }
  }

  doubt(message: string, operation: number = this.operation): void {
    if (!this.doubts.has(message)) this.doubts.set(message, operation);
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
    if (!this.modelOf(node)?.isStructure) return;
    this.lastRedeclaration = this.operation;
    this.structureVersion++;
  }

  /** Takes a node out of its parent or its model's roots. It must be put elsewhere, or dropped. */
  detach(node: TreeNode): void {
    const siblings = this.siblingsOf(node), parent = this.parentOf(node);
    siblings.splice(siblings.indexOf(node), 1);
    if (parent) this.touch(parent);
    this.places.get(node)!.parent = undefined;
  }

  insert(node: TreeNode, { model, parent, role, position: given }: Slot): void {
    const position = given ?? "last";
    this.nodesOf(model);
    const siblings = parent?.children ?? this.draft.tree(model).roots;
    const at = position === "last" ? -1 : indexOf(siblings, role!, typeof position === "number" ? position : 0);
    if (position === "only" && at >= 0) {
      throw new EditError("INVALID_REQUEST", `${nameTreeNode(parent!)} already has a child in ${quote(role!.name)}`);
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

  /** The node that has or had this address, wherever it is now, if that model is open. */
  nodeAt(modelId: string, id: string): TreeNode | undefined {
    return this.idsByModelId.get(modelId)?.get(id);
  }

  /** Lets a reference follow its target to another model or name. */
  follow(reference: TreeReference): void {
    const target = reference.model && this.nodeAt(reference.model.id, reference.id);
    const model = target && this.modelOf(target)?.identity;
    if (!model) return;
    reference.hint = this.hintNow(target, reference.hint);
    if (model.id === reference.model!.id && target.id === reference.id) return;
    Object.assign(reference, { model, id: target.id });
    this.aimed.add(reference);
  }

  /** The hint of a reference to a node, after the renames so far. */
  hintNow(target: TreeNode, hint: string | undefined): string | undefined {
    const { renamed } = this;
    if (renamed.size === 0) return hint;
    const own = plainHint(target);
    if (renamed.has(target)) hint = renamedHint(hint, renamed.get(target), own);
    if (hint === own) return hint;
    for (let above = this.parentOf(target); above; above = this.parentOf(above)) {
      if (renamed.has(above)) hint = renamedQualifier(hint, own, renamed.get(above), plainHint(above));
    }
    return hint;
  }

  private siblingsOf(node: TreeNode): TreeNode[] {
    return this.parentOf(node)?.children ?? this.draft.tree(this.modelOf(node)!).roots;
  }

  private settle(node: TreeNode, model: Model, parent: TreeNode | undefined, role: FeatureEntry | undefined): void {
    node.role = parent && role;
    if (this.modelOf(node)) this.moved.add(node);
    if (this.modelOf(node) !== model) visitNodes([node], (each, above) => this.arrive(each, model, above));
    this.places.get(node)!.parent = parent;
    this.touch(node);
    if (parent) this.touch(parent);
  }

  private arrive(node: TreeNode, model: Model, parent: TreeNode | undefined): void {
    const ids = this.nodesOf(model), from = this.modelOf(node), holder = ids.get(node.id);
    if (from) {
      this.left.add(from);
      this.moved.add(node);
    }
    if (holder && holder !== node && this.places.has(holder)) {
      const id = this.freshId(model);
      this.warnings.push(`${model.name} already had the ID of ${nameTreeNode(node)}, which is now ${quote(id)}`);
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

export function nameTreeNode(node: TreeNode): string {
  const name = nameOf(node);
  return `${shortName(node.concept.name)} ${name === undefined ? "" : `${quote(name)} `}(${node.id})`;
}
