// What each operation does to the trees. All that follows from it for other nodes and files is left to `aftermath.ts`.
import { realPath } from "../../files/file_system.ts";
import { type Model, Node } from "../../project/model.ts";
import { quote } from "../../text.ts";
import type { FeatureEntry } from "../../tree/entries.ts";
import { newNode, type TreeNode, visitNodes } from "../../tree/tree.ts";
import { plainHint } from "../../project/hints.ts";
import { EditError } from "../edit_error.ts";
import { copyOf, giveDeclaredId, treeOf } from "./copies.ts";
import { type Forest, nameTreeNode, type Slot } from "./forest.ts";
import type { Locator, Pointer } from "./locator.ts";
import type { EditTarget, NodeSpec, Operation, Position, PropertyValue, Subtree } from "./types.ts";
import { Values } from "./values.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A subtree whose names are resolved, though nothing has been moved yet. */
interface Plan {
  node: TreeNode;
  children: [FeatureEntry, Plan][];
}

/** What the plans of one operation leave to do. */
interface Pending {
  model: Model;
  moves: Set<TreeNode>;
  aliases: [string | null | undefined, TreeNode][];
  /** References that may lead to the operation's own nodes. */
  references: (() => void)[];
}

/** Of a subtree that `get node` has printed. */
interface Origin {
  /** Where its references lead unless they say so. */
  model: string;
  /** By their printed IDs, the new nodes. */
  nodes: Map<unknown, TreeNode>;
}

type PrintedSpec = NodeSpec & { op?: string; model?: string; id?: unknown; file?: unknown; childTotal?: number };

export class Operations {
  private readonly values: Values;

  constructor(
    private readonly forest: Forest,
    private readonly locator: Locator,
    private readonly vocabulary: Vocabulary,
  ) {
    this.values = new Values(vocabulary);
  }

  apply(operation: Operation): void {
    const { forest, locator } = this;
    if (operation.op === "addRoot" || operation.op === "copyAsRoot" || operation.op === "moveAsRoot") {
      return this.put(subtreeOf(operation), { model: locator.model(operation.model) }, aliasOf(operation));
    }
    const target = locator.node(operation.op === "moveAsChild" ? operation.into : operation.target);
    const model = forest.modelOf(target)!;
    switch (operation.op) {
      case "setProperty":
        return this.setProperty(target, operation.name, operation.value, model);
      case "setReference": {
        const { role, to } = operation;
        return this.setReference(target, role, to ? locator.pointer(to, model) : undefined, model);
      }
      case "addChild":
      case "copyAsChild":
      case "moveAsChild":
        return this.put(subtreeOf(operation), this.slotIn(target, operation, model), aliasOf(operation));
      case "delete":
      case "deleteChild": {
        const node = operation.op === "delete" ? target : this.childIn(target, operation, model);
        forest.detach(node);
        return forest.drop(node);
      }
      case "replace":
        return this.put(operation.with, target, operation.as);
      case "wrap":
        return this.put(operation, target, undefined, operation);
      case "unwrap": {
        const keep = locator.node(operation.keep);
        if (keep !== target && forest.isWithin(target, keep)) return this.put({ move: operation.keep }, target);
        throw invalid(`keep must lie below the target, and ${nameTreeNode(keep)} is not below ${nameTreeNode(target)}`);
      }
    }
  }

  private setProperty(node: TreeNode, name: string, given: PropertyValue | undefined, model: Model): void {
    const { entry: role } = this.vocabulary.role(node.concept, "property", name, model);
    const value = given === undefined || given === null
      ? undefined
      : this.values.stored(node.concept, name, String(given), model);
    const { renamed } = this.forest, before = plainHint(node);
    setIn(node.properties, role, value === undefined ? undefined : { role, value });
    if (this.forest.modelOf(node) && plainHint(node) !== before && !renamed.has(node)) renamed.set(node, before);
    this.forest.touch(node);
  }

  private setReference(node: TreeNode, name: string, pointer: Pointer | undefined, model: Model): void {
    const { entry: role } = this.vocabulary.role(node.concept, "reference", name, model);
    const reference = pointer && { role, ...pointer };
    setIn(node.references, role, reference);
    if (reference) this.forest.aimed.add(reference);
    this.forest.touch(node);
  }

  private slotIn(
    parent: TreeNode,
    { role, position }: { role: string; position?: Position | null },
    model: Model,
  ): Slot {
    return { model, parent, role: this.vocabulary.role(parent.concept, "child", role, model).entry, position };
  }

  private childIn(
    parent: TreeNode,
    { role, position }: { role: string; position?: Position | null },
    model: Model,
  ): TreeNode {
    // A child in a role that its parent has lost can be deleted too.
    const isStored = parent.children.some((child) => child.role!.name === role);
    return this.locator.child(
      parent,
      isStored ? role : this.slotIn(parent, { role }, model).role!.name,
      position ?? "only",
    );
  }

  /** Puts a subtree in a slot or in the place of a node. That node is deleted, unless it is wrapped or a leaf. */
  private put(
    subtree: Subtree,
    where: Slot | TreeNode,
    alias?: string | null,
    wrapping?: { role: string; position?: Position | null },
  ): void {
    const { forest } = this;
    const [old, slot] = "concept" in where
      ? [where, { model: forest.modelOf(where)!, parent: forest.parentOf(where) }]
      : [undefined, where];
    const { model, parent } = slot;
    const pending: Pending = { model, moves: new Set(wrapping && [old!]), aliases: [], references: [] };
    const plan = this.plan(subtree, pending);
    const inner = wrapping && this.slotIn(plan.node, wrapping, model);
    for (const node of pending.moves) {
      if (node !== old && forest.isWithin(node, parent)) throw invalid(`${nameTreeNode(node)} cannot move into itself`);
    }
    for (const node of pending.moves) if (node !== old) forest.detach(node);
    if (!old) forest.insert(plan.node, slot);
    else if (plan.node !== old) forest.swap(old, plan.node);
    this.fill(plan, model);
    if (inner) forest.insert(old!, inner);
    if (old && !pending.moves.has(old)) forest.drop(old);
    for (const [name, node] of [[alias, plan.node] as const, ...pending.aliases]) this.locator.bind(name, node);
    for (const set of pending.references) set();
  }

  private fill({ node: parent, children }: Plan, model: Model): void {
    for (const [role, plan] of children) {
      this.forest.insert(plan.node, { model, parent, role });
      this.fill(plan, model);
    }
  }

  private plan(subtree: Subtree, pending: Pending, outer?: Origin): Plan {
    const { model, moves } = pending;
    if ("copy" in subtree && subtree.copy) return { node: this.copy(subtree.copy, model), children: [] };
    if ("move" in subtree && subtree.move) {
      const node = this.locator.node(subtree.move);
      if (moves.size === moves.add(node).size) throw invalid(`${nameTreeNode(node)} is moved twice`);
      return { node, children: [] };
    }
    const spec = subtree as PrintedSpec;
    if (spec.childTotal) throw invalid("this spec lacks its children, since get node printed it with --depth");
    const node = newNode(this.forest.freshId(model), this.vocabulary.concept(spec.concept, model));
    const origin = this.originOf(spec, outer, model);
    if (spec.id !== undefined) origin.nodes.set(spec.id, node);
    refuseRepeats(spec.properties?.map(({ name }) => name), "property");
    refuseRepeats(spec.references?.map(({ role }) => role), "reference");
    for (const { name, value } of spec.properties ?? []) this.setProperty(node, name, value, model);
    giveDeclaredId(node);
    for (const reference of spec.references ?? []) {
      const printed = "target" in reference ? reference.target : undefined;
      const to = printed
        ? { model: printed.model ?? origin.model, nodeId: printed.node }
        : (reference as { to: EditTarget }).to;
      const hint = printed?.resolve ?? printed?.name;
      const isLocal = printed && !printed.model;
      const set = (): void => {
        const inner = isLocal && origin.nodes.get(printed.node);
        const pointer = inner ? this.locator.pointerTo(inner, model) : this.locator.pointer(to, model, hint);
        this.setReference(node, reference.role, pointer, model);
      };
      if (isLocal || this.locator.isUnbound(to)) pending.references.push(set);
      else set();
    }
    pending.aliases.push([spec.as, node]);
    const children = (spec.children ?? []).map((child): Plan["children"][0] => [
      this.slotIn(node, child, model).role!,
      this.plan(child, pending, origin),
    ]);
    return { node, children };
  }

  /** In `addRoot`, the key `model` names the new model, so there only `file` tells the old one. */
  private originOf({ op, model, id, file }: PrintedSpec, outer: Origin | undefined, destination: Model): Origin {
    const stated = op === "addRoot" ? undefined : model;
    if (outer && !stated && (outer.nodes.size > 0 || id === undefined)) return outer;
    const holder = typeof file === "string" ? this.forest.draft.project.modelHolding(realPath(file)) : undefined;
    return { model: stated ?? holder?.target.path ?? outer?.model ?? destination.target.path, nodes: new Map() };
  }

  private copy(target: EditTarget, model: Model): TreeNode {
    const { forest } = this;
    forest.nodesOf(model);
    const source = this.locator.find(target);
    const freshId = (): string => forest.freshId(model);
    if (source instanceof Node) return copyOf(treeOf(source), source.model.identity!, model.identity!, freshId);
    // References within the source may still have the address or name from before a move or rename.
    visitNodes([source], ({ references }) => {
      for (const reference of references) forest.follow(reference);
    });
    return copyOf(source, forest.modelOf(source)!.identity!, model.identity!, freshId);
  }
}

function subtreeOf(operation: Extract<Operation, { op: `${string}${"Root" | "Child"}` }>): Subtree {
  if (operation.op === "moveAsChild" || operation.op === "moveAsRoot") return { move: operation.target };
  return "source" in operation ? { copy: operation.source } : operation as NodeSpec;
}

/** That of a spec is bound with the spec. */
function aliasOf(operation: Operation): string | null | undefined {
  return "source" in operation ? operation.as : undefined;
}

/** Changes an entry in its place, appends it, or takes it out. */
function setIn<Item extends { role: FeatureEntry }>(
  items: Item[],
  { key }: FeatureEntry,
  item: Item | undefined,
): void {
  const at = items.findIndex(({ role }) => role.key === key);
  if (at < 0) items.push(...item ? [item] : []);
  else if (item) items[at] = Object.assign(item, { role: items[at].role });
  else items.splice(at, 1);
}

function refuseRepeats(names: string[] = [], kind: string): void {
  const repeated = names.find((name, at) => names.indexOf(name) < at);
  if (repeated !== undefined) throw invalid(`the ${kind} ${quote(repeated)} is given twice`);
}

function invalid(message: string): EditError {
  return new EditError("INVALID_REQUEST", message);
}
