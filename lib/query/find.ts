// The three searches.
import { readingsOfId } from "../mps/id_spelling.ts";
import type { Concept } from "../project/concept.ts";
import type { Model, Node } from "../project/model.ts";
import type { Project } from "../project/project.ts";
import { compareText, listOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { type Addresses, modelIdIn, type NodeAddress, splitAddress } from "./address.ts";
import { findConcept } from "./concept_names.ts";
import { rankName } from "./name_pattern.ts";
import type { Notes } from "./notes.ts";
import {
  type Area,
  areasOf,
  type FileTest,
  findInstances,
  findReferences,
  findUses,
  subtreeOf,
  type Usage,
} from "./scans.ts";
import type { Scope } from "./scope.ts";

export type { Usage };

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

const LANGUAGES_NAMED = 5;

export class Searches {
  constructor(
    private readonly project: Project,
    private readonly addresses: Addresses,
    private readonly notes: Notes,
  ) {}

  instances(name: string, options: FindOptions & { exact?: boolean }): Found<Node> {
    return this.search(options, (areasIn, notes) => {
      const areas = areasIn(), wanted = findConcept(this.project, name, this.notes.caveat());
      const doubtful = new Set<Concept>();
      const found = findInstances(this.project, areas, (concept) => {
        const verdict = options.exact ? concept.isSame(wanted) : concept.isA(wanted);
        if (verdict === undefined) doubtful.add(concept);
        return verdict === true;
      });
      notes.push(...describeDoubts(doubtful, wanted));
      return found;
    });
  }

  usages(address: NodeAddress, options: FindOptions): Found<Usage> {
    const { project, addresses } = this;
    const [modelText, id] = splitAddress(address);
    return this.search(options, (areasIn, notes) => {
      const models = addresses.findModels(modelText);
      const referrersOf = (modelIds: Set<string | undefined>): Area[] =>
        areasIn((file, model) => models.includes(model) || project.store.mayRefer(file, [...modelIds]));
      const node = addresses.findNode(models, id);
      if (node) {
        const modelIds = new Set([node.model.identity?.id]);
        return [
          ...findReferences(referrersOf(modelIds), modelIds, node.fileId, [node.model]),
          ...findUses(project, areasIn, node),
        ];
      }
      const modelIds = new Set(
        models.length > 0 ? models.map(({ identity }) => identity?.id) : this.importsOf(modelText),
      );
      const areas = referrersOf(modelIds);
      const found = readingsOfId(id).map((fileId) => findReferences(areas, modelIds, fileId, models))
        .find((usages) => usages.length > 0);
      // This throws, with the best words for what is missing.
      if (modelIds.size === 0 || (models.length > 0 && !found)) addresses.node(address);
      if (models.length > 0) {
        notes.push(`model ${quote(models[0].name, 200)} has no such node, so these references dangle`);
      } else if (!found) notes.push(`the model ${quote(modelText, 200)} is not on disk, so the node may not exist`);
      return found ?? [];
    });
  }

  /** The ID of the model in an address, if the usages of its nodes are references alone. It reads only what it must. */
  referredModel(address: NodeAddress): string | undefined {
    const [text] = splitAddress(address);
    const { id, name } = text.endsWith(")")
      ? { id: modelIdIn(text), name: text.slice(0, -1) }
      : this.addresses.findModels(text)[0]?.identity ?? {};
    return name?.endsWith(".structure") ? undefined : id;
  }

  /** The best matches first, then by name. */
  rootsByName(pattern: string, options: FindOptions): Found<Node> {
    return this.search(options, (areasIn, _notes, scope) => {
      if (scope.type === "node") throw new UsageError("a node holds no roots; the scope must be a module or a model");
      return areasIn().flatMap(({ model, document }) =>
        document.roots.flatMap((root) => {
          const name = document.nameOf(root);
          const rank = name === undefined ? undefined : rankName(pattern, name);
          return rank === undefined ? [] : { node: model.node(document, root), name: name!, rank };
        })
      ).sort((a, b) => a.rank - b.rank || compareText(a.name, b.name)).map(({ node }) => node);
    });
  }

  /** The IDs that a model which is not at hand goes by. */
  private importsOf(model: string): string[] {
    const id = model.includes(":") ? modelIdIn(model) : undefined;
    if (id !== undefined) return [id];
    const imports = this.project.models.flatMap((each: Model) => each.load("head")).flatMap(({ imports }) => imports);
    return [...Map.groupBy(imports, ({ modelId }) => modelId)]
      .flatMap(([id, [first]]) => first.reference?.name === model ? id : []);
  }

  private search<Match>(
    { scope: segments = [], limit = 100 }: FindOptions,
    find: (areasIn: (isWanted?: FileTest) => Area[], notes: string[], scope: Scope) => Match[],
  ): Found<Match> {
    const scope = this.addresses.scope(segments);
    const models = this.addresses.modelsIn(scope);
    const notes: string[] = [];
    const matches = find(
      (isWanted) => scope.type === "node" ? [subtreeOf(scope.node)] : areasOf(models, isWanted),
      notes,
      scope,
    );
    return {
      matches: matches.slice(0, limit || Infinity),
      limit,
      truncated: limit > 0 && matches.length > limit,
      notes: [...this.notes.of(scope, models), ...notes],
    };
  }
}

/** Names the languages at which the inheritance of some concepts could not be followed. */
function describeDoubts(concepts: Set<Concept>, wanted: Concept): string[] {
  for (const concept of concepts) for (const parent of concept.parents) concepts.add(parent);
  const blind = [...concepts].filter((concept) => !concept.isKnown && concept.mayExtend(wanted));
  const languages = [...new Set(blind.map(({ languageName }) => languageName))].sort();
  if (languages.length === 0) return [];
  const named = languages.slice(0, LANGUAGES_NAMED).map((language) => language || "one without a name");
  if (languages.length > LANGUAGES_NAMED) named.push(`${languages.length - LANGUAGES_NAMED} more`);
  const list = listOf(named, "and");
  return [`subconcepts may be missed where inheritance passes through languages that are not on disk: ${list}`];
}
