// From what a batch names to nodes and models. A model is opened only for a node that is to change.
import { decimalOf, formatNodeReference, readingsOfId, splitNodeReference } from "../../mps/id_spelling.ts";
import { BASE_CONCEPT, CORE_MODEL, NAMED_CONCEPT, PRIMITIVE_TYPES } from "../../mps/known_ids.ts";
import { type ModelReference, parseModelReference } from "../../mps/references.ts";
import { type Model, Node } from "../../project/model.ts";
import { Addresses, modelIdIn, noSuchNode } from "../../query/address.ts";
import { Notes } from "../../query/notes.ts";
import { onlyOne } from "../../query/query_error.ts";
import { count, quote } from "../../text.ts";
import { nameOf, type TreeNode, type TreeReference } from "../../tree/tree.ts";
import { hintFor, hintsIn } from "../draft/hints.ts";
import { EditError } from "../edit_error.ts";
import { type Forest, nameTreeNode } from "./forest.ts";
import type { EditTarget, ModelTarget, Position } from "./types.ts";

export type Pointer = Omit<TreeReference, "role">;

const CORE = parseModelReference(`${CORE_MODEL}(jetbrains.mps.lang.core.structure)`) as ModelReference;
/** The nodes of that model that nearly every declaration refers to. */
const CORE_NODES: Record<string, string> = {
  ...PRIMITIVE_TYPES,
  [readingsOfId(BASE_CONCEPT)[0]]: "BaseConcept",
  [readingsOfId(NAMED_CONCEPT)[0]]: "INamedConcept",
};

export class Locator {
  readonly aliases = new Map<string, TreeNode>();
  private readonly addresses: Addresses;
  private readonly modelsByText = new Map<string, readonly Model[]>();
  private readonly absentByText = new Map<string, { reference: ModelReference; importers: Model[] }>();

  constructor(private readonly forest: Forest) {
    const { project } = forest.draft;
    this.addresses = new Addresses(project, new Notes(project));
  }

  bind(alias: string | null | undefined, node: TreeNode): void {
    const name = alias?.replace(/^\$/, "");
    if (name === undefined) return;
    if (name === "" || name.includes("/")) throw invalid(`the alias ${quote(alias!)} is empty or holds a "/"`);
    if (this.aliases.has(name)) throw invalid(`the alias ${quote(name)} is already bound`);
    this.aliases.set(name, node);
  }

  model(target: ModelTarget): Model {
    const text = typeof target === "string" ? target : "model" in target ? target.model : target.modelTarget;
    const [model, ...copies] = this.modelsNamed(text);
    if (copies.length === 0) return model ?? this.addresses.models(text)[0];
    const paths = [model, ...copies].map(({ path }) => path);
    throw new EditError("AMBIGUOUS_TARGET", `${quote(text, 200)} is stored several times; give one path:`, paths);
  }

  /** A node that is to change. */
  node(target: EditTarget): TreeNode {
    const node = this.find(target);
    return node instanceof Node ? this.forest.nodesOf(node.model).get(node.fileId)! : node;
  }

  /** A node that is only read: that of a tree if its model is open. */
  find(target: EditTarget): TreeNode | Node {
    const [head, tail] = split(target);
    if (head.startsWith("$")) return this.descend(this.aliased(head.slice(1)), tail);
    const found = this.modelsNamed(head).flatMap((model) => this.findIn(model, tail) ?? []);
    if (found.length > 1) this.model(head);
    if (found.length > 0) return found[0] instanceof Node ? found[0] : this.alive(found[0]);
    const model = this.model(head), root = this.rootNamed(model, tail);
    if (root) return root;
    throw noSuchNode(model, tail);
  }

  /** Whether it names an alias that no operation has bound so far. */
  isUnbound(target: EditTarget): boolean {
    const [head] = split(target);
    return head.startsWith("$") && !this.aliases.has(head.slice(1));
  }

  /** What a reference from a model to a node holds. The node's model need not be at hand. */
  pointer(target: EditTarget, from: Model, givenHint?: string): Pointer {
    const [head, tail] = split(target);
    if (!head.startsWith("$") && this.modelsNamed(head).length === 0) {
      return this.pointerAway(head, tail, from, givenHint);
    }
    return this.pointerTo(this.find(target), from);
  }

  pointerTo(node: TreeNode | Node, from: Model): Pointer {
    const [model, id] = node instanceof Node ? [node.model, node.fileId] : [this.forest.modelOf(node)!, node.id];
    return { model: model.identity, id, hint: hintFor(node, model, from) };
  }

  child(parent: TreeNode, role: string, position: Position): TreeNode {
    const fits = (child: TreeNode): boolean => child.role!.name === role;
    let skip = typeof position === "number" ? position : 0;
    const last = parent.children.findLast(fits);
    const child = position === "last" ? last : parent.children.find((child) => fits(child) && skip-- === 0);
    if (child && (position !== "only" || child === last)) return child;
    const children = parent.children.filter(fits);
    const has = `${nameTreeNode(parent)} has ${count(children.length, "child", "children")} in ${quote(role)}`;
    if (children.length > 0) throw invalid(`${has}; give first, last, or an index up to ${children.length - 1}`);
    const roles = [...new Set(parent.children.map((child) => child.role!.name))];
    throw new EditError("NODE_NOT_FOUND", has + (roles.length > 0 ? "; it has children in:" : ""), roles);
  }

  private modelsNamed(text: string): readonly Model[] {
    if (!this.modelsByText.has(text)) this.modelsByText.set(text, this.addresses.findModels(text));
    return this.modelsByText.get(text)!;
  }

  private findIn(model: Model, id: string): TreeNode | Node | undefined {
    // Opening a model that cannot be read tells why.
    const isOpen = this.forest.draft.isOpen(model) || !model.isComplete();
    for (const fileId of readingsOfId(id)) {
      const node = isOpen ? this.forest.nodesOf(model).get(fileId) : model.find(fileId);
      if (node) return node;
    }
  }

  /** By the name that it has at this point of the batch. */
  private rootNamed(model: Model, name: string): TreeNode | Node | undefined {
    const { draft } = this.forest;
    if (!draft.isOpen(model)) return this.addresses.findNode([model], name);
    const named = draft.tree(model).roots.filter((root) => nameOf(root) === name);
    return onlyOne(named, quote(name), ({ id }) => formatNodeReference(model.reference, decimalOf(id)));
  }

  private aliased(name: string): TreeNode {
    const node = this.aliases.get(name);
    if (node) return this.alive(node);
    const bound = [...this.aliases.keys()].slice(-20).map((alias) => `$${alias}`);
    const message = `no earlier operation has bound the alias ${quote(name)}${
      bound.length > 0 ? "; these are bound:" : ""
    }`;
    throw new EditError("NODE_NOT_FOUND", message, bound);
  }

  private alive(node: TreeNode): TreeNode {
    if (this.forest.modelOf(node)) return node;
    throw new EditError("NODE_NOT_FOUND", `operation ${this.forest.touched.get(node)} deleted ${nameTreeNode(node)}`);
  }

  private descend(node: TreeNode, path: string): TreeNode {
    for (const step of path === "" ? [] : path.split("/")) {
      const [, role, position = "only"] = /^([^[\]]+)(?:\[(first|last|only|\d+)\])?$/.exec(step) ?? [];
      if (!role) throw invalid(`the step ${quote(step)} is neither role nor role[first], [last], [only] or [index]`);
      node = this.child(node, role, /\d/.test(position) ? Number(position) : position as Position);
    }
    return node;
  }

  /** Of a model that is not at hand, the project's own references tell the name of a node and that it exists. */
  private pointerAway(text: string, id: string, from: Model, hint: string | undefined): Pointer {
    const { reference: model, importers } = this.absentModel(text);
    const readings = readingsOfId(id);
    const core = model.id === CORE.id &&
      Object.keys(CORE_NODES).find((key) => readings.includes(key) || CORE_NODES[key] === id);
    if (core) return { model, id: core, hint: CORE_NODES[core] };
    for (const importer of importers.includes(from) ? [from, ...importers] : importers) {
      const hints = hintsIn(importer), known = readings.find((id) => hints.has(`${model.id}/${id}`));
      if (known) return { model, id: known, hint: hints.get(`${model.id}/${known}`) };
    }
    // A name often reads as an ID too. It may be that of a root or of a node in one, so the choice is the user's.
    const namesakes = importers.flatMap((importer) => [...hintsIn(importer)])
      .filter(([key, name]) => name === id && key.startsWith(`${model.id}/`))
      .map(([key]) => `${model.name}/${decimalOf(key.slice(model.id.length + 1))}`);
    if (namesakes.length > 0) {
      const message = `${model.name} is not at hand, so give an ID; the project refers to these as ${quote(id)}:`;
      throw new EditError("NODE_NOT_FOUND", message, [...new Set(namesakes)]);
    }
    if (readings.length === 0) throw new EditError("NODE_NOT_FOUND", `${quote(id)} is no node ID`);
    this.forest.doubt(`${model.name} is not at hand, and nothing in the project shows that it has a node ${quote(id)}`);
    return { model, id: readings[0], hint };
  }

  private absentModel(text: string): { reference: ModelReference; importers: Model[] } {
    const known = this.absentByText.get(text);
    if (known) return known;
    const { models } = this.forest.draft.project;
    const id = text.includes(":") ? modelIdIn(text) : undefined;
    const imports = models.flatMap((model) => (model.header?.imports ?? []).map((entry) => ({ model, entry })));
    const distinct = [...new Map(imports.map(({ entry }) => [entry.modelId, entry])).values()];
    const references = [CORE, ...distinct.flatMap(({ reference }) => reference?.id === CORE.id ? [] : reference ?? [])];
    const fitting = references.filter((other) => other.id === id || other.name === text);
    const given = text.includes("(") ? parseModelReference(text) : "";
    // A known name beside an unknown ID is a mistyped reference.
    const isNew = typeof given === "object" &&
      ![...references, ...models].some(({ name }) => name === given.name && given.id.startsWith("r:"));
    if (fitting.length > 1) {
      throw new EditError("AMBIGUOUS_TARGET", `${quote(text)} fits several models:`, fitting.map(({ text }) => text));
    }
    const reference = fitting[0] ?? (isNew ? given : this.addresses.models(text)[0].identity!);
    const importers = imports.filter(({ entry }) => entry.modelId === reference.id).map(({ model }) => model);
    return this.absentByText.set(text, { reference, importers }).get(text)!;
  }
}

/** An alias with its `$` and a path, or a model and an ID. */
function split(target: EditTarget): [head: string, tail: string] {
  if (typeof target !== "string") {
    if ("base" in target) return split(`$${target.base.replace(/^\$/, "")}/${target.path}`);
    if ("nodeReference" in target) return split(target.nodeReference);
    return ["model" in target ? target.model : target.modelTarget, target.nodeId];
  }
  const [, alias, path = ""] = /^(\$[^/]*)(?:\/(.*))?$/s.exec(target) ?? [];
  const parts = alias ? [alias, path] as [string, string] : splitNodeReference(target);
  if (parts) return parts;
  throw invalid(
    `${quote(target, 200)} names no node; give MODEL/ID, MODEL/ROOT_NAME, {"model", "nodeId"}, or "$" and an alias`,
  );
}

function invalid(message: string): EditError {
  return new EditError("INVALID_REQUEST", message);
}
