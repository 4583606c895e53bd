// `list`: a bounded tree of modules, models and nodes.
import { baseName } from "../paths.ts";
import type { Model, Node } from "../project/model.ts";
import type { ModuleKind } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import { subjectOf } from "../render/subject.ts";
import { compareText, listOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import type { Notes } from "./notes.ts";
import type { Scope } from "./scope.ts";

/** What to list below a target. */
export interface ListOptions {
  /** Levels below the target, from 0 to 8; by default 1. */
  depth?: number;
  /** Children shown on each level; by default 50, and 0 for all. */
  limit?: number;
  /** Count the target's children in groups instead of listing them. */
  summary?: boolean;
  /** Only the children of a node in this role. */
  role?: string;
}

/** The project, a module, a model or a node, with what lies below it. */
export interface ListEntry {
  type: "project" | "repository" | "module" | "model" | "root" | "node";
  name?: string;
  /** What a root without a name is for, such as the concept of an editor. */
  subject?: string;
  moduleKind?: ModuleKind;
  role?: string;
  concept?: string;
  id?: string;
  reference?: string;
  /** Of a node, its file; of a model, its file or folder. */
  file?: string;
  line?: number;
  fileId?: string;
  children?: ListEntry[];
  /** Present where `children` is cut short. */
  childTotal?: number;
  summary?: ListSummary;
  /** On the outermost entry: why the answer may be short. */
  notes?: string[];
}

/** Counts by role for a node, by concept for a model, of roots for a module, and by kind of module above that. */
export interface ListSummary {
  by: "role" | "concept" | "model" | "kind";
  groups: { key: string; count: number; concepts?: string[] }[];
}

const MAX_DEPTH = 8;
const DOMINANT_CONCEPTS = 3;

export function list(project: Project, scope: Scope, options: ListOptions, notes: Notes): ListEntry {
  const lister = new Lister(project);
  const entry = lister.list(scope, options);
  const drawnOn = scope.type === "node"
    ? [scope.node.model]
    : scope.type === "project"
    ? project.models
    : [...lister.visited];
  const all = [...notes.of(scope, drawnOn), ...lister.notes];
  return all.length > 0 ? { ...entry, notes: all } : entry;
}

class Lister {
  /** The models that the answer draws on. */
  readonly visited: Set<Model> = new Set();
  readonly notes: string[] = [];

  constructor(private readonly project: Project) {}

  list(scope: Scope, { depth, limit = 50, summary, role }: ListOptions): ListEntry {
    if (summary && depth !== undefined) throw new UsageError("a summary has no depth");
    if (depth !== undefined && !(depth >= 0 && depth <= MAX_DEPTH)) {
      throw new UsageError(`the depth must be from 0 to ${MAX_DEPTH}`);
    }
    if (role !== undefined && scope.type !== "node") throw new UsageError("only a node has children in a role");
    const children = (): Scope[] =>
      this.childrenOf(scope).filter((child) =>
        role === undefined || (child.type === "node" && child.node.role === role)
      );
    if (role !== undefined && scope.type === "node" && children().length === 0) {
      const roles = [...new Set(scope.node.children.map((child) => quote(child.role!)))];
      this.notes.push(
        `no child has the role ${quote(role)}${
          roles.length > 0 ? `; the roles in use are ${listOf(roles, "and")}` : ""
        }`,
      );
    }
    if (summary) return { ...this.describe(scope), summary: this.summarize(scope, children()) };
    return this.toTree(scope, children, depth ?? 1, limit || Infinity);
  }

  private toTree(scope: Scope, childrenOf: () => Scope[], depth: number, limit: number): ListEntry {
    const entry = this.describe(scope);
    const children = depth > 0 ? childrenOf() : [];
    if (children.length === 0) return entry;
    entry.children = children.slice(0, limit).map((child) =>
      this.toTree(child, () => this.childrenOf(child), depth - 1, limit)
    );
    if (children.length > limit) entry.childTotal = children.length;
    return entry;
  }

  private describe(scope: Scope): ListEntry {
    switch (scope.type) {
      case "project":
      case "repository":
        return { type: scope.type, name: baseName(this.project.root ?? "") };
      case "module":
        return {
          type: "module",
          name: scope.module.name,
          moduleKind: scope.module.kind,
          reference: scope.module.reference,
        };
      case "model": {
        this.visited.add(scope.model);
        const { name, reference, path } = scope.model;
        return { type: "model", name, reference, file: path };
      }
      case "node": {
        const { name, role, concept, id, reference, file, line, fileId } = scope.node;
        const type = role === undefined ? "root" : "node", subject = subjectOf(scope.node);
        return {
          type,
          ...name !== undefined && { name },
          ...subject !== undefined && { subject },
          ...role && { role },
          concept,
          id,
          reference,
          file,
          line,
          fileId,
        };
      }
    }
  }

  private childrenOf(scope: Scope): Scope[] {
    const toNode = (node: Node): Scope => ({ type: "node", node });
    if (scope.type === "node") return scope.node.children.map(toNode);
    if (scope.type === "model") {
      return sortByName(scope.model.roots, ({ name }) => name ?? "").map(toNode);
    }
    const toModels = (models: readonly Model[]): Scope[] =>
      sortByName(models, ({ name }) => name).map((model) => ({ type: "model", model }));
    if (scope.type === "module") return toModels(this.project.modelsOf(scope.module));
    const { modules } = scope.type === "project" ? this.project : this.project.everything;
    return [
      ...sortByName(modules, ({ name }) => name).map((module): Scope => ({ type: "module", module })),
      ...toModels(this.project.models.filter(({ module }) => !module)),
    ];
  }

  private summarize(scope: Scope, children: Scope[]): ListSummary {
    const nodes = children.flatMap((child) => child.type === "node" ? child.node : []);
    if (scope.type === "model") return { by: "concept", groups: tally(nodes.map(({ concept }) => concept)) };
    if (scope.type === "node") {
      const groups = tally(nodes.map(({ role }) => role!)).map((group) => {
        const concepts = tally(nodes.filter(({ role }) => role === group.key).map(({ concept }) => concept));
        return { ...group, concepts: concepts.slice(0, DOMINANT_CONCEPTS).map(({ key }) => key) };
      });
      return { by: "role", groups };
    }
    if (scope.type === "module") {
      const groups = children.map((child) => ({
        key: this.describe(child).name!,
        count: this.childrenOf(child).length,
      }));
      return { by: "model", groups };
    }
    return {
      by: "kind",
      groups: tally(children.map((child) => child.type === "module" ? child.module.kind : child.type)),
    };
  }
}

function sortByName<Item>(items: readonly Item[], nameOf: (item: Item) => string): Item[] {
  return items.map((item) => ({ item, name: nameOf(item) })).sort((a, b) => compareText(a.name, b.name)).map((
    { item },
  ) => item);
}

/** Each distinct key with its count, the commonest first. */
function tally(keys: string[]): { key: string; count: number }[] {
  return [...Map.groupBy(keys, (key) => key)].map(([key, { length }]) => ({ key, count: length }))
    .sort((a, b) => b.count - a.count || compareText(a.key, b.key));
}
