// From what a user names to the module, model or node that it means.
import { statIfPresent } from "../files/file_system.ts";
import { resolveTarget, roleOf, type Target } from "../files/targets.ts";
import { readingsOfId, splitNodeReference } from "../mps/id_spelling.ts";
import { parseModelReference } from "../mps/references.ts";
import { nearNames } from "../near_names.ts";
import { baseName, folderOf, withSlashes } from "../paths.ts";
import type { Model, Node } from "../project/model.ts";
import type { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import { subjectOf } from "../render/subject.ts";
import { quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import type { Notes } from "./notes.ts";
import { notFound, onlyOne, type QueryError } from "./query_error.ts";
import type { Scope } from "./scope.ts";

/** A node reference, or a model (its name, reference or path) and a node ID in either spelling or a root's name. */
export type NodeAddress = string | readonly [model: string, id: string];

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

/** What the project itself has comes first; libraries are asked only where it has nothing of that name. */
export class Addresses {
  constructor(private readonly project: Project, private readonly notes: Notes) {}

  /** The models that a name, reference or path fits: none, one, or the copies of one ID. */
  findModels(text: string): readonly Model[] {
    const { project } = this;
    const id = text.includes(":") && !modelTargetAt(text) ? modelIdIn(text) : undefined;
    const own = this.findAmong(text, project.models, true);
    if (own.length > 0) return own;
    const likely = this.inLibraries(id, id === undefined ? text : /([^(/]*)\)$/.exec(text)?.[1]);
    if (likely.length > 0) return likely;
    if (id === undefined) return this.findAmong(text, project.everything.models);
    const found = project.findModels(id);
    return found.length > 0 ? found : project.everything.models.filter(({ identity }) => identity?.id === id);
  }

  /** Where a name leads, without opening every jar. */
  private inLibraries(id: string | undefined, name: string | undefined): readonly Model[] {
    const fits = ({ identity }: Model): boolean => id === undefined ? identity?.name === name : identity?.id === id;
    const model = name && this.project.libraries.findModelNamed(name, undefined, fits);
    return model ? this.project.findModels(model.identity!.id) : [];
  }

  private findAmong(text: string, among: readonly Model[], orOutside: boolean = false): readonly Model[] {
    const target = modelTargetAt(text);
    const named = target && text.includes("/") ? [] : among.filter(({ identity }) => identity?.name === text);
    if (named.length > 0) return this.ofOneId(named, text);
    if (target) {
      const model = this.project.modelAt(target);
      if (orOutside) this.notes.visit(model);
      return orOutside || among.includes(model) ? [model] : [];
    }
    const id = modelIdIn(text);
    const copies = id === undefined ? [] : among.filter(({ identity }) => identity?.id === id);
    const rank = ({ identity }: Model): number => identity?.text === text ? 0 : 1;
    if (copies.length > 0) return copies.sort((a, b) => rank(a) - rank(b));
    return this.ofOneId(among.filter(({ identity }) => identity?.name.split("@")[0] === text), text);
  }

  private ofOneId(models: Model[], text: string): Model[] {
    if (new Set(models.map(({ identity }) => identity?.id)).size > 1) onlyModel(models, text);
    return models;
  }

  /** Like {@link findModels}, but it throws where there is none. */
  models(text: string): readonly Model[] {
    const models = this.findModels(text);
    if (models.some(({ identity, isUnread }) => identity || !isUnread)) return models;
    const names = this.project.models.flatMap(({ identity }) => identity?.name ?? []);
    const message = `the project has no model ${quote(text, 200)}${this.notes.caveat()}`;
    throw notFound("MODEL_NOT_FOUND", message, nearNames(text, names));
  }

  findNode(models: readonly Model[], id: string): Node | undefined {
    for (const fileId of readingsOfId(id)) {
      const [node, ...copies] = models.flatMap((model) => model.find(fileId) ?? []);
      for (const { file } of copies) {
        this.notes.add(`another model with the same ID has the node too, in ${quote(file, Infinity)}`);
      }
      if (node) return node;
    }
    const named = models[0]?.roots.filter(({ name }) => name === id) ?? [];
    return onlyOne(named, quote(id), ({ reference }) => reference);
  }

  node(address: NodeAddress): Node {
    const [modelText, id] = splitAddress(address);
    const models = this.models(modelText);
    const node = this.findNode(models, id);
    if (node) return node;
    throw noSuchNode(models[0], id, this.notes.caveat(models));
  }

  /** By name, ID or reference. Where the text may name a model, that wins over the modules of libraries. */
  findModule(text: string, mayBeModel: boolean = true): Module | undefined {
    const pick = (modules: readonly Module[]): Module | undefined => {
      const fitting = modules.filter(({ name, id }) => name === text || (id !== "" && id === text.split("(")[0]));
      return onlyOne(fitting, quote(text, 200), ({ reference, file }) => `${reference} at ${this.project.show(file)}`);
    };
    const { project } = this;
    const own = pick(project.modules);
    if (own || (mayBeModel && this.findAmong(text, project.models).length > 0)) return own;
    return pick(project.libraries.modulesNamed(text).flatMap(({ id }) => project.findModules(id))) ??
      (mayBeModel && this.inLibraries(undefined, text).length > 0 ? undefined : pick(project.everything.modules));
  }

  /** Follows segments from the project down: a module, a model, a root, then children. */
  scope(segments: readonly string[]): Scope {
    return segments.reduce((scope: Scope, segment) => this.step(scope, segment), { type: "project" });
  }

  modelsIn(scope: Scope): readonly Model[] {
    if (scope.type === "module") return this.project.modelsOf(scope.module);
    if (scope.type === "model" || scope.type === "node") {
      return [scope.type === "node" ? scope.node.model : scope.model];
    }
    return scope.type === "project" ? this.project.models : this.project.everything.models;
  }

  private step(scope: Scope, segment: string): Scope {
    switch (scope.type) {
      case "project":
      case "repository":
        return segment === "/" ? { type: "repository" } : this.fromTop(segment);
      case "module": {
        const models = this.project.modelsOf(scope.module);
        const name = /^\.[^./]/.test(segment) && !modelTargetAt(segment) ? scope.module.name + segment : segment;
        const model = onlyModel(this.findAmong(name, models), name);
        if (model) return { type: "model", model };
        throw missing(`module ${scope.module.name}`, name, models.map(({ name }) => name));
      }
      case "model":
        return this.pickNode(scope.model.roots, segment, scope.model);
      case "node":
        return this.pickNode(scope.node.children, segment, scope.node.model);
    }
  }

  private fromTop(segment: string): Scope {
    const mayBeModule = !segment.includes(":") && !(segment.includes("/") && modelTargetAt(segment));
    const module = mayBeModule && this.findModule(segment);
    if (module) return { type: "module", module };
    const address = splitNodeReference(segment);
    const isNode = address && !modelTargetAt(segment) && this.findModels(address[0]).length > 0;
    if (isNode) return { type: "node", node: this.node(address) };
    const model = onlyModel(this.findModels(segment), segment);
    if (model) return { type: "model", model };
    const { modules, models } = this.project;
    throw missing(`the project${this.notes.caveat()}`, segment, [...modules, ...models].map(({ name }) => name));
  }

  private pickNode(nodes: readonly Node[], segment: string, model: Model): Scope {
    const identified = readingsOfId(splitNodeReference(segment)?.[1] ?? segment).map((id) => model.find(id));
    const subject = /^<for (.*)>$/.exec(segment)?.[1];
    const named = nodes.filter((node) => node.name === segment || (subject && subjectOf(node) === subject));
    const node = onlyOne(named, quote(segment), ({ reference }) => reference) ??
      identified.find((node) => nodes.includes(node!));
    if (node) return { type: "node", node };
    throw missing(
      `the segment before it${this.notes.caveat([model])}`,
      segment,
      nodes.flatMap(({ name }) => name ?? []),
    );
  }
}

export function noSuchNode(model: Model, id: string, caveat: string = ""): QueryError {
  const near = nearNames(id, model.roots.flatMap(({ name }) => name ?? [])).filter((name) => name !== id);
  return notFound("NODE_NOT_FOUND", `model ${quote(model.name, 200)} has no node ${quote(id)}${caveat}`, near);
}

function onlyModel(models: readonly Model[], text: string): Model | undefined {
  return onlyOne(models, quote(text, 200), ({ reference, path }) => `${reference} at ${path}`);
}

function missing(holder: string, segment: string, names: string[]): QueryError {
  return notFound("TARGET_NOT_FOUND", `${quote(segment, 200)} is not in ${holder}`, nearNames(segment, names));
}
