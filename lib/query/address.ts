// From what a user names to the module, model or node that it means.
import { statIfPresent } from "../files/file_system.ts";
import type { Module } from "../files/modules.ts";
import { resolveTarget, roleOf, type Target } from "../files/targets.ts";
import { baseName, folderOf, withSlashes } from "../paths.ts";
import { readingsOfId, splitNodeReference } from "../mps/id_spelling.ts";
import { parseModelReference } from "../mps/references.ts";
import { nearNames } from "../near_names.ts";
import { quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { type Node, NodeView, type Views } from "../view/node.ts";
import type { StoredModel } from "../view/workspace.ts";
import { notFound, onlyOne, QueryError } from "./query_error.ts";
import type { Repository } from "./repository.ts";

/** A node reference, or a model (its name, reference or path) and a node ID in either spelling. */
export type NodeAddress = string | readonly [model: string, id: string];

export type Scope =
  | { type: "project" | "repository" }
  | { type: "module"; module: Module }
  | { type: "model"; model: StoredModel }
  | { type: "node"; node: Node };

export function splitAddress(address: NodeAddress): readonly [model: string, id: string] {
  const parts = typeof address === "string" ? splitNodeReference(address) : address;
  if (Array.isArray(parts) && parts.length === 2) return [String(parts[0]), String(parts[1])];
  throw new UsageError(
    `${quote(String(address), 200)} is no node reference; pass MODEL_REFERENCE/ID, or a model and an ID`,
  );
}

/** The model that a path leads to; a root file stands for its folder. */
export function modelTargetAt(text: string): Target | undefined {
  const path = withSlashes(text);
  if (!statIfPresent(path)) return undefined;
  const target = resolveTarget(roleOf(baseName(path)) === "root" ? folderOf(path) : path);
  return target.kind === "unknown" ? undefined : target;
}

/** The ID in a model reference, which may come without the name that the format asks for. */
export function modelIdIn(text: string): string | undefined {
  const parsed = parseModelReference(text.includes("(") ? text : `${text}(unnamed)`);
  return typeof parsed === "string" ? undefined : parsed.id;
}

export function moduleReference({ id, name }: Module): string {
  return `${id}(${name})`;
}

export class Addresses {
  constructor(private readonly repository: Repository, private readonly views: Views) {}

  /** The models that a name, reference or path fits: none, one, or the copies of one ID. */
  findModels(text: string, among: readonly StoredModel[] = this.views.workspace.models): readonly StoredModel[] {
    const named = among.filter(({ reference }) => reference?.name === text);
    if (named.length > 0) return this.ofOneId(named, text);
    const target = modelTargetAt(text);
    if (target) return [this.repository.modelAt(target)].filter((model) => among.includes(model));
    const id = modelIdIn(text);
    const copies = id === undefined ? [] : among.filter(({ reference }) => reference?.id === id);
    const rank = ({ reference }: StoredModel): number => reference?.text === text ? 0 : 1;
    if (copies.length > 0) return copies.sort((a, b) => rank(a) - rank(b));
    return this.ofOneId(among.filter(({ reference }) => reference?.name.split("@")[0] === text), text);
  }

  private ofOneId(models: StoredModel[], text: string): StoredModel[] {
    if (new Set(models.map(({ reference }) => reference?.id)).size > 1) this.onlyModel(models, text);
    return models;
  }

  private onlyModel(models: readonly StoredModel[], text: string): StoredModel | undefined {
    return onlyOne(models, quote(text, 200), (model) => `${this.views.model(model).reference} at ${model.target.path}`);
  }

  modelNotFound(text: string): QueryError {
    const names = this.views.workspace.models.flatMap(({ reference }) => reference?.name ?? []);
    return notFound(
      "MODEL_NOT_FOUND",
      `the project has no model ${quote(text, 200)}${this.repository.caveat()}`,
      nearNames(text, names),
    );
  }

  node(address: NodeAddress): Node {
    const [modelText, id] = splitAddress(address);
    const models = this.findModels(modelText);
    if (models.length === 0) throw this.modelNotFound(modelText);
    for (const key of readingsOfId(id)) {
      const [place, ...copies] = models.flatMap((model) => model.find(key, 0) ?? []);
      for (const { view } of copies) {
        this.repository.note(`another model with the same ID has the node too, in ${quote(view.file.path, Infinity)}`);
      }
      if (place) return this.views.node(place);
    }
    const name = quote(this.views.model(models[0]).name, 200);
    throw new QueryError("NODE_NOT_FOUND", `model ${name} has no node ${quote(id)}${this.repository.caveat(models)}`);
  }

  /** Follows segments from the project down: a module, a model, a root, then children. */
  scope(segments: readonly string[]): Scope {
    let scope: Scope = { type: "project" };
    for (const segment of segments) scope = this.step(scope, segment);
    return scope;
  }

  private step(scope: Scope, segment: string): Scope {
    switch (scope.type) {
      case "project":
      case "repository":
        return segment === "/" ? { type: "repository" } : this.fromTop(segment);
      case "module": {
        const models = this.repository.modelsByModule().get(scope.module) ?? [];
        const relative = /^\.[^./]/.test(segment) && !modelTargetAt(segment);
        const name = relative ? scope.module.name + segment : segment;
        const model = this.onlyModel(this.findModels(name, models), name);
        if (model) return { type: "model", model };
        throw missing(`module ${scope.module.name}`, name, models.map((model) => this.views.model(model).name));
      }
      case "model":
        return this.pickNode(this.views.model(scope.model).roots, segment, scope.model);
      case "node":
        return this.pickNode(scope.node.children, segment, NodeView.placeOf(scope.node).model);
    }
  }

  private fromTop(segment: string): Scope {
    const isPath = segment.includes("/") && modelTargetAt(segment);
    const isReference = segment.includes(":");
    const modules = isPath || isReference ? [] : this.repository.modules;
    const fitting = modules.filter((module) => module.name === segment || module.id === segment.split("(")[0]);
    const module = onlyOne(fitting, quote(segment, 200), moduleReference);
    if (module) return { type: "module", module };
    const model = this.onlyModel(this.findModels(segment), segment);
    if (model) return { type: "model", model };
    const address = splitNodeReference(segment);
    if (address && this.findModels(address[0]).length > 0) return { type: "node", node: this.node(address) };
    const names = [...modules, ...this.views.workspace.models.map((model) => this.views.model(model))];
    throw missing("the project", segment, names.map(({ name }) => name));
  }

  private pickNode(nodes: readonly Node[], segment: string, model: StoredModel): Scope {
    const named = nodes.filter(({ name }) => name === segment);
    const identified = readingsOfId(splitNodeReference(segment)?.[1] ?? segment)
      .flatMap((key) => model.find(key, 0) ?? []).map((place) => this.views.node(place));
    const node = onlyOne(named, quote(segment), ({ reference }) => reference) ??
      identified.find((node) => nodes.includes(node));
    if (node) return { type: "node", node };
    const holder = `the segment before it${this.repository.caveat([model])}`;
    throw missing(holder, segment, nodes.flatMap(({ name }) => name ?? []));
  }
}

function missing(holder: string, segment: string, names: string[]): QueryError {
  return notFound("TARGET_NOT_FOUND", `${quote(segment, 200)} is not in ${holder}`, nearNames(segment, names));
}
