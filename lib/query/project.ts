import { ReferenceRow } from "../read/file_index.ts";
import { languageModules } from "../files/modules.ts";
import { checkProjectRoot, findProjectRoot, noProjectAbove } from "../files/project.ts";
import { keyOfId } from "../mps/id_spelling.ts";
import { quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { type Model, type Node, NodeView, type Views } from "../view/node.ts";
import type { NodePlace, StoredModel } from "../view/workspace.ts";
import { Addresses, type NodeAddress, type Scope, splitAddress } from "./address.ts";
import type { Area } from "./find.ts";
import { freshIds, type NodeId } from "./ids.ts";
import type { ListEntry, ListOptions } from "./list.ts";
import { Repository } from "./repository.ts";

/** Where to search, and how much to return. */
export interface FindOptions {
  /** Segments that name a module, model or node, as for `list`. By default, the whole project. */
  scope?: readonly string[];
  /** By default 100; 0 for all. */
  limit?: number;
}

/** The outcome of a search. */
export interface Found<Match> {
  matches: Match[];
  limit: number;
  /** Whether there are more matches than the limit. */
  truncated: boolean;
  /** Why the answer may be short: a model that could not be read, or a language that is not on disk. */
  notes: string[];
}

/** A reference to a node: its role, and the node that holds it. */
export interface Usage {
  role: string;
  owner: Node;
}

/**
 * The models below a folder, read as far as queries need them. What it has read it keeps, so open the project
 * anew after an edit. A name that fits nothing, or several things, throws a `QueryError`.
 */
export interface Project {
  /** The tree below a module, model or node; without segments, below the project. */
  list(segments?: readonly string[], options?: ListOptions): Promise<ListEntry>;
  /** A model by its name, reference or path. */
  getModel(model: string): Promise<Model>;
  getNode(address: NodeAddress): Promise<Node>;
  /** Nodes of a concept and, unless `exact` is set, of its subconcepts. */
  findInstances(concept: string, options?: FindOptions & { exact?: boolean }): Promise<Found<Node>>;
  /** References to a node, which may lie in a library that is not on disk. */
  findUsages(address: NodeAddress, options?: FindOptions): Promise<Found<Usage>>;
  /** Roots whose name fits a pattern, the best first. */
  findRootsByName(pattern: string, options?: FindOptions): Promise<Found<Node>>;
  /** Random node IDs that a model does not use. */
  generateIds(model: string, count: number): Promise<NodeId[]>;
  /** What could not be read so far. */
  notes(): string[];
}

/**
 * Opens the project in a folder or, without one, in the nearest folder upward that holds `.mps`.
 *
 * ```ts
 * import { openProject } from "@mops/mops";
 *
 * const project = openProject("fixtures/bookshop");
 * const { matches } = await project.findInstances("Book");
 * for (const book of matches) console.log(book.name, book.file, book.line);
 * ```
 */
export function openProject(root?: string): Project {
  const folder = root === undefined ? findProjectRoot(".") : checkProjectRoot(root);
  if (folder === undefined) throw noProjectAbove(".");
  return new Queries(new Repository(folder));
}

export class Queries implements Project {
  constructor(private readonly repository: Repository) {}

  private async open(whole: boolean): Promise<[Addresses, Views]> {
    const views = await this.repository.load(whole);
    return [new Addresses(this.repository, views), views];
  }

  notes(): string[] {
    return this.repository.notes();
  }

  async list(segments: readonly string[] = [], options: ListOptions = {}): Promise<ListEntry> {
    checkLimit(options.limit);
    const fromTop = segments.every((segment) => segment === "/");
    const [addresses, views] = await this.open(fromTop && (options.depth ?? 1) > 2);
    const lister = new (await import("./list.ts")).Lister(this.repository, views);
    const scope = addresses.scope(segments);
    const entry = lister.list(scope, options);
    const drawnOn = scope.type === "node" ? this.modelsIn(scope, views) : [...lister.visited];
    const notes = [...this.repository.notes(fromTop ? undefined : drawnOn), ...lister.notes];
    return notes.length > 0 ? { ...entry, notes } : entry;
  }

  private async modelsNamed(model: string): Promise<[readonly StoredModel[], Views]> {
    const [addresses, views] = await this.open(false);
    const models = addresses.findModels(model);
    if (models.every(({ reference, isUnread }) => !reference && isUnread)) throw addresses.modelNotFound(model);
    return [models, views];
  }

  async getModel(model: string): Promise<Model> {
    const [[first], views] = await this.modelsNamed(model);
    return views.model(first);
  }

  async generateIds(model: string, count: number): Promise<NodeId[]> {
    return freshIds((await this.modelsNamed(model))[0], count);
  }

  async getNode(address: NodeAddress): Promise<Node> {
    return (await this.open(false))[0].node(address);
  }

  async findInstances(concept: string, options: FindOptions & { exact?: boolean } = {}): Promise<Found<Node>> {
    const [search, { Concepts, InstanceTest }, { Languages }] = await Promise.all([
      this.search(options),
      import("./concepts.ts"),
      import("../view/languages.ts"),
    ]);
    const { find, views, areas } = search;
    const concepts = new Concepts(
      views.workspace,
      new Languages(views.workspace, languageModules(this.repository.descriptors)),
    );
    const test = new InstanceTest(concepts.named(concept, this.repository.caveat()), options.exact ?? false);
    return search.answer(find.findInstances(areas, concepts, test), (place) => views.node(place), test.notes());
  }

  async findUsages(address: NodeAddress, options: FindOptions = {}): Promise<Found<Usage>> {
    const [modelText, id] = splitAddress(address);
    const { find, addresses, views, areas, answer } = await this.search(options);
    const toUsage = ([place, row]: [NodePlace, number]): Usage => {
      const role = place.view.entryName(place.view.index.references[row + ReferenceRow.role]) ?? "<unknown>";
      return { role, owner: views.node(place) };
    };
    if (addresses.findModels(modelText).length === 0) {
      const usages = find.findLibraryUsages(areas, find.areasOf(views.workspace.models), modelText, id);
      if (!usages) throw addresses.modelNotFound(modelText);
      return answer(
        usages,
        toUsage,
        usages.length > 0 ? [] : [`the model ${quote(modelText, 200)} is not on disk, so the node may not exist`],
      );
    }
    const node = addresses.node(address);
    const { model } = NodeView.placeOf(node);
    const modelIds = new Set(model.reference ? [model.reference.id] : []);
    return answer(find.findUsages(areas, modelIds, keyOfId(node.fileId)!, model), toUsage);
  }

  async findRootsByName(pattern: string, options: FindOptions = {}): Promise<Found<Node>> {
    const { find, views, areas, scope, answer } = await this.search(options);
    if (scope.type === "node") throw new UsageError("a node holds no roots; the scope must be a module or a model");
    return answer(find.findRoots(areas, pattern), (place) => views.node(place));
  }

  private async search({ scope: segments = [], limit = 100 }: FindOptions): Promise<Search> {
    checkLimit(limit);
    const [[addresses, views], find] = await Promise.all([this.open(true), import("./find.ts")]);
    const scope = addresses.scope(segments);
    const models = this.modelsIn(scope, views);
    const areas = scope.type === "node" ? [find.subtreeOf(NodeView.placeOf(scope.node))] : find.areasOf(models);
    const answer: Search["answer"] = (hits, toMatch, notes = []) => ({
      matches: hits.slice(0, limit || Infinity).map(toMatch),
      limit,
      truncated: limit > 0 && hits.length > limit,
      notes: [...this.repository.notes(models), ...notes],
    });
    return { find, addresses, views, scope, areas, answer };
  }

  private modelsIn(scope: Scope, views: Views): readonly StoredModel[] {
    if (scope.type === "module") return this.repository.modelsByModule().get(scope.module) ?? [];
    if (scope.type === "model") return [scope.model];
    return scope.type === "node" ? [NodeView.placeOf(scope.node).model] : views.workspace.models;
  }
}

interface Search {
  find: typeof import("./find.ts");
  addresses: Addresses;
  views: Views;
  scope: Scope;
  areas: Area[];
  answer<Hit, Match>(hits: Hit[], toMatch: (hit: Hit) => Match, notes?: string[]): Found<Match>;
}

function checkLimit(limit: number = 0): void {
  if (!(Number.isInteger(limit) && limit >= 0)) throw new UsageError("the limit must be a whole number");
}
