import { checkOptions, demand, LIBRARY_DEMANDS, PATH, TEXT, TEXTS } from "../demands.ts";
import { type LibraryOptions, makeProject } from "../project/open.ts";
import { lazy } from "../lazy.ts";
import type { Project } from "../project/project.ts";
import type { Model, Node } from "../project/model.ts";
import { UsageError } from "../usage_error.ts";
import { Addresses, type NodeAddress } from "./address.ts";
import { findConcept } from "./concept_names.ts";
import type { ConceptInfo } from "./describe_concept.ts";
import { Diagnosis, type ModuleDiagnosis, type ProjectDiagnosis } from "./diagnose.ts";
import { type FindOptions, type Found, Searches, type Usage } from "./find.ts";
import { freshIds, type NodeId } from "./ids.ts";
import { list, type ListEntry, type ListOptions } from "./list.ts";
import { Notes } from "./notes.ts";
import type { RenderOptions } from "./render_node.ts";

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
export function openProject(root?: string, options: LibraryOptions = {}): Queries {
  if (root !== undefined) demand("the project root", root, PATH);
  checkOptions(options, LIBRARY_DEMANDS);
  return new Queries(makeProject({ ...options, projectRoot: root }));
}

/**
 * The queries of a project, which read its models as far as they need them. What has been read is kept, so open the
 * project anew after an edit. A name that fits nothing, or several things, throws a `QueryError`.
 */
export class Queries {
  /** @internal */
  readonly project: Project;
  /** @internal These two answer at once, reading on this thread. */
  readonly addresses: Addresses;
  /** @internal */
  readonly searches: Searches;
  readonly #notes: Notes;

  /** @internal */
  constructor(project: Project) {
    this.project = project;
    this.#notes = new Notes(project);
    this.addresses = new Addresses(project, this.#notes);
    this.searches = new Searches(project, this.addresses, this.#notes);
  }

  /** What could not be read so far. */
  notes(): string[] {
    return this.#notes.soFar();
  }

  /** The tree below a module, model or node; without segments, below the project. */
  async list(segments: readonly string[] = [], options: ListOptions = {}): Promise<ListEntry> {
    demand("the segments", segments, TEXTS);
    checkLimit(options.limit);
    await this.project.libraries.prepare();
    const scope = this.addresses.scope(segments);
    if (scope.type === "project" && (options.depth ?? 1) > 2) await this.project.loadOwn();
    return list(this.project, scope, options, this.#notes);
  }

  /** A model by its name, reference or path. */
  async getModel(model: string): Promise<Model> {
    demand("the model", model, TEXT);
    await this.project.libraries.prepare();
    return this.addresses.models(model)[0];
  }

  getNode(address: NodeAddress): Promise<Node> {
    return this.project.libraries.prepare().then(() => this.addresses.node(address));
  }

  /** A node as lines of text, in the notation of its language. */
  async renderNode(address: NodeAddress, options: RenderOptions = {}): Promise<string> {
    const { renderNode } = await lazy<typeof import("./render_node.ts")>("./render_node.ts", import.meta);
    return renderNode(this.project, await this.getNode(address), options, this.#notes);
  }

  /** A concept with its ancestors and features, by a name as for {@link findInstances}. */
  async getConcept(name: string): Promise<ConceptInfo> {
    demand("the concept", name, TEXT);
    const { describeConcept } = await lazy<typeof import("./describe_concept.ts")>(
      "./describe_concept.ts",
      import.meta,
    );
    await this.project.libraries.prepare();
    const info = await describeConcept(this.project, findConcept(this.project, name, this.#notes.caveat()));
    return { ...info, notes: [...info.notes, ...this.notes()] };
  }

  /** Random node IDs that a model does not use. */
  async generateIds(model: string, count: number): Promise<NodeId[]> {
    demand("the model", model, TEXT);
    await this.project.libraries.prepare();
    return freshIds(this.addresses.models(model), count);
  }

  /** Nodes of a concept and, unless `exact` is set, of its subconcepts. */
  async findInstances(concept: string, options: FindOptions & { exact?: boolean } = {}): Promise<Found<Node>> {
    demand("the concept", concept, TEXT);
    await this.#prepare(options);
    return this.searches.instances(concept, options);
  }

  /**
   * References to a node, which may have been deleted or lie in a library that is not at hand. For the declaration of a
   * concept, feature or enumeration member, also the nodes that use it.
   */
  async findUsages(address: NodeAddress, options: FindOptions = {}): Promise<Found<Usage>> {
    await this.#prepare(options, () => this.searches.referredModel(address));
    return this.searches.usages(address, options);
  }

  /** Roots whose name fits a pattern, the best first. */
  async findRootsByName(pattern: string, options: FindOptions = {}): Promise<Found<Node>> {
    demand("the pattern", pattern, TEXT);
    await this.#prepare(options);
    return this.searches.rootsByName(pattern, options);
  }

  /** Which of the project's modules MPS could load, as far as files show. */
  async diagnoseProject(): Promise<ProjectDiagnosis> {
    await this.project.libraries.prepare();
    return new Diagnosis(this.project).ofProject(this.notes());
  }

  /** The same for any module, by its name or reference. */
  async diagnoseModule(module: string): Promise<ModuleDiagnosis> {
    demand("the module", module, TEXT);
    await this.project.libraries.prepare();
    return new Diagnosis(this.project).ofModule(module, this.addresses.findModule(module, false), this.notes());
  }

  async #prepare({ scope = [], limit }: FindOptions, referredModel?: () => string | undefined): Promise<void> {
    demand("scope", scope, TEXTS);
    checkLimit(limit);
    await this.project.libraries.prepare();
    const { project, addresses } = this, options = { referringTo: referredModel?.() };
    return scope.length === 0
      ? project.loadOwn(options)
      : project.load(addresses.modelsIn(addresses.scope(scope)), options);
  }
}

function checkLimit(limit: number = 0): void {
  if (!(Number.isInteger(limit) && limit >= 0)) throw new UsageError("the limit must be a whole number");
}
