// What a change can have broken elsewhere. It may name too much, which costs time, but never too little.
import type { Subject } from "../checks/check.ts";
import { plainHint } from "../project/hints.ts";
import type { Concept } from "../project/concept.ts";
import { Model, type Node } from "../project/model.ts";
import { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import type { Document } from "../read/document.ts";

/** Without an earlier or a later state, all of it counts as changed. */
export interface SubjectChange<Kind extends Subject = Subject> {
  before?: Kind;
  after?: Kind;
}

/** Node IDs, or all of them. */
type Nodes = ReadonlySet<string> | "all";

export class Impact {
  /** By model ID: the nodes that are gone, or that have changed in a way that a reference to them can see. */
  private readonly targets = new Map<string, Nodes>();
  /** By the ID of a structure model: the roots that have changed in any way. */
  private readonly declarations = new Map<string, Nodes>();
  /** The IDs of the modules that offer less than they did, or something else. */
  private readonly modules = new Set<string>();
  /** The IDs of the modules whose own models must be checked again. */
  private readonly holders = new Set<string>();
  private readonly languages = new Set<string>();
  /** Of the models and modules that came or went. An unknown ID is a mistyped one if exactly one of them has its name. */
  private readonly modelNames = new Set<string>();
  private readonly moduleNames = new Set<string>();
  private readonly isNamesake = new Map<string, boolean>();
  private concernsDescriptors = false;
  private mayChangeAncestry = false;

  constructor(private readonly project: Project, changes: SubjectChange[]) {
    for (const change of changes) {
      const subject = change.before ?? change.after;
      if (subject instanceof Model) this.addModel(change as SubjectChange<Model>);
      else if (subject instanceof Module) this.addModule(change as SubjectChange<Module>);
      this.concernsDescriptors ||= !(subject instanceof Model) ||
        (subject.name.endsWith("@generator") && this.targets.size > 0);
    }
  }

  private addModel({ before, after }: SubjectChange<Model>): void {
    const isSame = before && after && before.identity?.id === after.identity?.id && before.name === after.name &&
      before.module?.id === after.module?.id && before.isComplete() && after.isComplete();
    const devkitsOf = ({ header }: Model): string[] =>
      (header?.moduleUses ?? []).filter(({ kind }) => kind !== "language").map(({ id }) => id);
    for (const { identity, module, name, isStructure } of [before, after].filter((model) => model !== undefined)) {
      if (!identity) continue;
      if (!isSame) this.modelNames.add(name);
      const roots = !isStructure ? new Set<string>() : isSame ? changedRoots(before, after) : "all";
      const nodes = isSame ? new Set(changedNodes(before, after)) : "all";
      if (nodes === "all" || nodes.size > 0) this.targets.set(identity.id, nodes);
      if (roots === "all" || roots.size > 0) {
        this.declarations.set(identity.id, roots);
        this.languages.add(module!.id);
        this.mayChangeAncestry ||= roots === "all" ||
          [...roots].some((id) => !isSubset(parentsOf(before!.find(id)), parentsOf(after!.find(id))));
      }
      if (isSame) break;
    }
    // What one model uses, the others of its module may see.
    if (before?.module && !isSubset(devkitsOf(before), after ? devkitsOf(after) : [])) {
      this.holders.add(before.module.id);
    }
  }

  private addModule({ before, after }: SubjectChange<Module>): void {
    const offers = (
      { id, name, languageVersion, dependencies, accessoryModels, modelRoots, fault }: Module,
    ): string[] => [
      `${id} ${name} ${languageVersion} ${fault?.code} ${modelRoots.map(({ path }) => path)}`,
      ...dependencies.map(({ kind, id, isExported }) => `${kind} ${id} ${isExported}`),
      ...accessoryModels,
    ];
    const versions = (module: Module): string[] => module.languageVersions.map(({ id, version }) => `${id} ${version}`);
    const offersLess = !before || !after || after.kind === "devkit" || !isSubset(offers(before), offers(after));
    for (const { id, name } of [before, after].filter((module) => module !== undefined)) {
      if (offersLess) this.modules.add(id);
      if (offersLess) this.moduleNames.add(name);
      if (offersLess || !isSubset(versions(after!), versions(before!))) this.holders.add(id);
    }
  }

  /** Those of the candidates that may have gained a fault. */
  async among(candidates: readonly Subject[]): Promise<Subject[]> {
    const { project, targets, modules, holders } = this;
    const descriptors = this.concernsDescriptors ? candidates.filter((subject) => !(subject instanceof Model)) : [];
    if (targets.size + this.declarations.size + modules.size + holders.size === 0) return descriptors;
    this.spread();
    const models = candidates.filter((subject) => subject instanceof Model);
    const affected = new Set(models.filter((model) => this.isInAffectedModule(model) || this.hasTouchedConcept(model)));
    if (this.mayChangeAncestry) { for (const { identity } of affected) if (identity) targets.set(identity.id, "all"); }
    // What a declaration says concerns its instances and other declarations, but no editor or method that refers to it.
    const seenBy = (model: Model): Map<string, Nodes>[] => model.isStructure ? [targets, this.declarations] : [targets];
    const importers = models.filter((model) =>
      !affected.has(model) && seenBy(model).some((changed) => model.imports((id) => changed.has(id)))
    );
    await project.load([...affected, ...importers]);
    const referring = importers.filter((model) =>
      model.imports((id) => targets.get(id) === "all") ||
      seenBy(model).some((changed) => model.load().some((document) => refersTo(document, changed)))
    );
    const namesakes = this.modelNames.size > 0 ? models.filter((model) => this.importsNamesake(model)) : [];
    return [...new Set([...descriptors, ...affected, ...referring, ...namesakes])];
  }

  /** To the modules that pass a changed one on, and to the languages that build on a changed one. */
  private spread(): void {
    const { modules, holders, languages, project } = this;
    const all = project.checkout.modules;
    for (const id of modules) {
      for (const module of all) {
        const links = module.dependencies.filter((dependency) => dependency.id === id);
        if (links.length > 0 || module.language?.id === id) holders.add(module.id);
        if (links.some(({ kind, isExported }) => isExported || kind !== "dependency")) modules.add(module.id);
      }
    }
    if (languages.size === 0) return;
    const structures = project.checkout.models.filter(({ isStructure }) => isStructure);
    const ids = new Set(this.declarations.keys());
    for (let size = 0; size < (size = ids.size);) {
      for (const model of structures.filter((model) => model.imports((id) => ids.has(id)))) {
        ids.add(model.identity!.id);
        languages.add(model.module!.id);
      }
    }
  }

  /** To parse every import would be slow, so an ID goes by the name beside its first one. */
  private importsNamesake(model: Model): boolean {
    const { isNamesake, modelNames, targets } = this;
    return model.load("imports").some((document) =>
      document.index.imports.some((id) => {
        if (!isNamesake.has(id)) {
          const name = document.imports.find(({ modelId }) => modelId === id)?.reference?.name ?? "";
          isNamesake.set(id, !targets.has(id) && modelNames.has(name));
        }
        return isNamesake.get(id);
      })
    );
  }

  private isInAffectedModule(model: Model): boolean {
    if (model.module && this.holders.has(model.module.id)) return true;
    return this.modules.size > 0 &&
      model.load("head").some(({ moduleUses }) =>
        moduleUses.some(({ id, name }) => this.modules.has(id) || this.moduleNames.has(name))
      );
  }

  private hasTouchedConcept(model: Model): boolean {
    const { languages, project: { concepts } } = this;
    if (languages.size === 0) return false;
    const declared = languages.has(model.module?.id ?? "") && concepts.languageOf(model.module!);
    if (declared && declared.structure === model && declared.concepts.some(this.isTouched)) return true;
    return model.load("head").some((document) =>
      document.index.languages.some((id) => languages.has(id)) &&
      document.entries.some((entry) =>
        entry.kind === "concept" && languages.has(entry.language) && this.isTouched(concepts.of(entry, model))
      )
    );
  }

  private readonly touched = new Map<Concept, boolean>();

  private readonly isTouched = (concept: Concept): boolean => {
    const isChanged = (root: Node | undefined): boolean =>
      !!root && has(this.declarations.get(root.model.identity!.id), root.fileId);
    const judge = (): boolean =>
      !concept.isKnown || concept.lineage().some(({ declaration }) => isChanged(declaration)) ||
      concept.allFeatures.some(({ kind, type }) =>
        kind === "property" && isChanged((type() as { declaration?: Node }).declaration)
      );
    return this.touched.get(concept) ?? this.touched.set(concept, judge()).get(concept)!;
  };
}

function refersTo(document: Document, changed: Map<string, Nodes>): boolean {
  for (let reference = 0; reference < document.referenceCount; reference++) {
    const nodes = changed.get(document.referenceImport(reference)?.modelId ?? "");
    if (nodes && has(nodes, document.targetIdOf(reference))) return true;
  }
  return false;
}

function has(nodes: Nodes | undefined, id: string): boolean {
  return nodes === "all" || (nodes?.has(id) ?? false);
}

function isSubset(part: string[], whole: string[]): boolean {
  const all = new Set(whole);
  return part.every((item) => all.has(item));
}

function changedNodes(before: Model, after: Model): string[] {
  const unchanged = new Set(after.load());
  const differs = (node: Node, twin: Node | undefined): boolean =>
    !twin || node.conceptEntry?.id !== twin.conceptEntry?.id || plainHint(node) !== plainHint(twin);
  return before.nodes.filter((node) => !unchanged.has(node.document) && differs(node, after.twinOf(node)))
    .map(({ fileId }) => fileId);
}

/** A root that is new counts too, since nodes may have been waiting for its concept. */
function changedRoots(before: Model, after: Model): Set<string> {
  const [old, current] = [before, after].map(({ roots }) =>
    new Map(roots.map((root) => [root.fileId, contentOf(root)]))
  );
  return new Set([...old.keys(), ...current.keys()].filter((id) => old.get(id) !== current.get(id)));
}

function contentOf({ document, number }: Node): string {
  const parts = [];
  for (let node = number, end = document.endOf(number); node < end; node++) {
    parts.push(
      document.parentOf(node) < 0 || document.parentOf(node) - number,
      document.conceptOf(node)?.id,
      document.roleOf(node)?.id,
      document.idOf(node),
    );
    for (const each of document.propertiesOf(node)) {
      parts.push(document.propertyRole(each)?.id, document.propertyValue(each));
    }
    for (const each of document.referencesOf(node)) {
      parts.push(document.referenceRole(each)?.id, document.referenceImport(each)?.modelId, document.targetIdOf(each));
    }
  }
  return parts.join("\0");
}

/** The targets of a declaration's own references and of those of its `implements` or `extends` list. */
function parentsOf(root: Node | undefined): string[] {
  const holders = root ? [root, ...root.children.filter((child) => plainHint(child) === undefined)] : [];
  return holders.flatMap(({ document, number }) =>
    document.referencesOf(number).map((each) => document.targetIdOf(each))
  );
}
