import type { Changes } from "../files/overlay.ts";
import { type LoadOptions, Store } from "../files/store.ts";
import { realTarget, type Target } from "../files/targets.ts";
import { findUpward } from "../files/upward.ts";
import { folderOf, isWithin } from "../paths.ts";
import type { Entry } from "../read/entries.ts";
import { isBinaryModel } from "../read/file_index.ts";
import { Concepts } from "./concepts.ts";
import { Inventory } from "./inventory.ts";
import { Libraries, type LibraryFolder } from "./libraries.ts";
import { LibraryDoubts } from "./library_doubts.ts";
import { Model, type Surroundings } from "./model.ts";
import type { Module } from "./module.ts";
import type { ModuleList } from "./module_list.ts";
import type { Settings } from "./settings.ts";
import { ShownPaths } from "./shown_paths.ts";
import { Visibility } from "./visibility.ts";
import type { Variables } from "./xml_settings.ts";

export interface ProjectOptions {
  /** As the user gave it. Without one, the project has only the models that are asked for by path. */
  root?: string;
  store?: Store;
  variables?: Variables;
  /** With any, await `libraries.prepare()` first, as `loadProject` does. */
  libraries?: readonly LibraryFolder[];
  /** What its `mops.json` states. */
  settings?: Settings;
  /** The real roots of the further projects that are read with it, whose libraries and excludes it has too. */
  joined?: readonly string[];
  /** Takes a real path. What it leaves out is known only where there is no other copy. */
  excludes?(path: string): boolean;
}

const NONE: readonly never[] = [];

/** Of the copies of one ID, only those of the lowest rank count. */
const Rank = { together: 0, own: 1, listed: 2, library: 3, unlisted: 4, inNoModule: 5, excluded: 6 };

/**
 * The modules that `.mps/modules.xml` lists or, without it, those below the root, with their models and concepts.
 * The other modules of the same checkout are known too, but are searched only once something is not found without them.
 * After those come its libraries.
 */
export class Project implements Surroundings {
  /** Its real path. */
  readonly root: string | undefined;
  /** That of its git checkout, or else its root. */
  private readonly top: string | undefined;
  readonly store: Store;
  readonly concepts: Concepts = new Concepts(this);
  readonly libraries: Libraries;
  readonly doubts: LibraryDoubts = new LibraryDoubts(this);
  readonly visibility: Visibility = new Visibility(this);
  /** Its own, without those of the rest of the checkout. */
  readonly modules: readonly Module[];
  private ownModels?: readonly Model[];
  private readonly own: ReadonlySet<Module>;
  private readonly inventory: Inventory;
  private readonly paths: ShownPaths;
  private hasCheckout = false;
  /** How many of the inventory's entries the tables below reflect. */
  private indexed = 0;
  /** One for each of the inventory's targets, and by real path also those that were asked for and lie elsewhere. */
  private readonly found: Model[] = [];
  private readonly byPath = new Map<string, Model>();
  private readonly modulesByRoot = new Map<string, Module>();
  private readonly listsByFile = new Map<string, ModuleList[]>();
  private readonly names = new Map<Entry, string>();
  private modulesById = new Map<string, Module[]>();
  private modelsById?: Map<string | undefined, Model[]>;
  private modelsByName?: Map<string, Model[]>;
  private modulesByName?: Map<string, Module[]>;
  private modelsByModule?: Map<Module | undefined, Model[]>;

  /** `modules` go with an inventory that may have been searched beyond the root. */
  constructor(readonly options: ProjectOptions = {}, inventory?: Inventory, modules?: readonly Module[]) {
    const { root, store = new Store(), variables = {}, libraries = [] } = options;
    this.store = store;
    this.root = root === undefined ? undefined : store.files.realPath(root);
    this.top = this.root && (findUpward(this.root, ".git") ?? this.root);
    this.paths = new ShownPaths(root === undefined ? undefined : { given: root, real: this.root! });
    this.inventory = inventory ?? new Inventory(store, variables, this.top);
    this.libraries = new Libraries(this, libraries, variables);
    if (this.root !== undefined) this.search(this.root);
    this.modules = modules ?? this.inventory.modules.filter((module) => this.isOwn(module));
    this.own = new Set(this.modules);
  }

  /** The project as it would be with some files changed. What they leave alone is read once for both. */
  with(changes: Changes): Project {
    const options = { ...this.options, store: this.store.with(changes) };
    // New contents of models' files change nothing that a search finds.
    const isFoundAlike = [...changes].every(([path, content]) => content && this.modelHolding(path));
    return isFoundAlike ? new Project(options, this.inventory, this.modules) : new Project(options);
  }

  /** To be used in place of this one. It searches anew only if paths may lead elsewhere, or this one has left its root. */
  reconfigured(options: ProjectOptions): Project {
    const isSame = JSON.stringify(options.variables) === JSON.stringify(this.options.variables) && !this.hasCheckout;
    return new Project(options, isSame ? this.inventory : undefined);
  }

  private isOwn(module: Module): boolean {
    const list = this.inventory.lists.find(({ root }) => root === this.root);
    if (!list?.entries && this.isInLibraryBelowRoot(module.file)) return false;
    if (list) return list.has(module.file);
    const isListed = (copy: Module): boolean => this.listsOf(copy).length > 0;
    return isListed(module) || !this.modulesById.get(module.id)!.some(isListed);
  }

  private isInLibraryBelowRoot(path: string): boolean {
    return this.libraries.paths.some((folder) => isWithin(folder, path) && !isWithin(folder, this.root!));
  }

  /** Whether a module lies in a jar or a library folder. Such a one is read, and never checked or written. */
  isLibrary(module: Module | undefined): boolean {
    return !!module && !this.own.has(module) && this.libraries.folderOf(module.file) !== undefined;
  }

  /** Those of its own modules, and those below the root that lie in no module and are no stale copy. */
  get models(): readonly Model[] {
    return this.ownModels ??= this.found.filter((model) => {
      if (model.module) return this.own.has(model.module);
      const isStale = model.identity && this.copiesOf(model.identity.id).some(({ module }) => this.own.has(module!));
      return isWithin(this.root!, model.target.path) && !isStale && !this.isInLibraryBelowRoot(model.target.path);
    });
  }

  get modulesByProject(): Module[][] {
    const joined = this.inventory.lists.filter(({ root }) => this.options.joined?.includes(root));
    const ofJoined = joined.map((list) => this.inventory.modules.filter(({ file }) => list.has(file)));
    return [[...this.modules], ...ofJoined].map((modules) => modules.filter((module) => !this.isLibrary(module)));
  }

  /** Everything in the checkout, stale copies too. */
  get checkout(): Pick<Inventory, "lists" | "modules"> & { models: readonly Model[] } {
    this.searchCheckout();
    const { lists, modules } = this.inventory;
    return { lists, modules, models: this.found };
  }

  /** Its own modules and models and those of its libraries, without stale copies. This opens every jar. */
  get everything(): { modules: readonly Module[]; models: readonly Model[] } {
    const { modules, models } = this.checkout;
    const own = new Set(this.models);
    const counts = (model: Model): boolean =>
      !!model.module && this.findModels(model.identity?.id ?? "").includes(model);
    const wins = (module: Module): boolean => this.own.has(module) || this.findModules(module.id).includes(module);
    const winners = [...modules, ...this.libraries.allModules()].filter(wins);
    const inLibraries = (): Model[] => {
      const known = new Set(winners);
      return this.libraries.allModels().filter(({ module }) => known.has(module!));
    };
    return {
      modules: winners,
      get models() {
        return [...models.filter((model) => own.has(model) || counts(model)), ...inLibraries()];
      },
    };
  }

  /** What has been found so far below the root and in its modules. */
  get nearby(): Pick<Inventory, "lists" | "modules"> {
    const { lists, modules } = this.inventory;
    const isNear = (path: string): boolean => isWithin(this.root!, path) || this.own.has(this.moduleAt(path)!);
    return {
      lists: lists.filter(({ file }) => isNear(file)),
      modules: modules.filter((module) => this.own.has(module) || (isNear(module.file) && !this.isLibrary(module))),
    };
  }

  show(path: string): string {
    return this.paths.show(path);
  }

  /** The model at a path that the user gave. If it lies outside the project, no search or reference will find it. */
  modelAt(target: Target): Model {
    const find = (): Model | undefined => this.byPath.get(target.realPath);
    if (!find()) this.searchCheckout();
    if (!find()) this.byPath.set(target.realPath, new Model(this, realTarget(target)));
    return find()!;
  }

  /** The model that a file belongs to, by its real path. */
  modelHolding(file: string): Model | undefined {
    return [this.byPath.get(folderOf(file)), this.byPath.get(file)]
      .find((model) => model?.target.files.some(({ path }) => path === file));
  }

  /** Like {@link modelAt}, and from now on its paths are shown as the user gave them. */
  addTarget(target: Target): Model {
    const model = this.modelAt(target);
    this.paths.keep(model.target.path, target.path);
    return model;
  }

  /** The module whose model roots hold a path. */
  moduleAt(path: string): Module | undefined {
    const inLibrary = this.libraries.moduleAt(path);
    if (inLibrary) return inLibrary;
    for (;; path = folderOf(path)) {
      const module = this.modulesByRoot.get(path);
      if (module || path === folderOf(path)) return module;
    }
  }

  /** For undefined, the models in no module. */
  modelsOf(module: Module | undefined): readonly Model[] {
    if (module && this.libraries.has(module)) return this.libraries.modelsOf(module);
    return (this.modelsByModule ??= Map.groupBy(this.found, ({ module }) => module)).get(module) ?? [];
  }

  /** Of a library, this reads few names besides. */
  modelsNamed(module: Module, name: string): readonly Model[] {
    const fits = (model: Model): boolean => model.name === name;
    if (!this.libraries.has(module)) return this.modelsOf(module).filter(fits);
    const model = this.libraries.search([module], name, fits, true);
    return model ? [model] : [];
  }

  listsOf({ file }: Module): readonly ModuleList[] {
    if (!this.listsByFile.has(file)) this.listsByFile.set(file, this.inventory.lists.filter((list) => list.has(file)));
    return this.listsByFile.get(file)!;
  }

  get hasModules(): boolean {
    return this.checkout.modules.some((module) => this.isActive(module));
  }

  /** Whether some project loads it as its own. Without any list, the modules below the root make a project. */
  isActive(module: Module): boolean {
    const isListed = this.listsOf(module).some(({ entries }) => entries ?? !this.isLibrary(module));
    return isListed || (this.own.has(module) && !this.inventory.lists.some(({ root }) => isWithin(this.root!, root)));
  }

  /** Whether it is only on disk, so that MPS does not load it. */
  isForgotten(module: Module): boolean {
    return !this.isActive(module) && !this.isLibrary(module) &&
      !this.inventory.lists.some((list) => list.mayHave(module.file));
  }

  activeModelsNamed(name: string): readonly Model[] {
    this.searchCheckout();
    return (this.modelsByName ??= Map.groupBy(this.found, ({ name }) => name)).get(name)
      ?.filter(({ module }) => module ? this.isActive(module) : !this.hasModules) ?? [];
  }

  activeModulesNamed(name: string): readonly Module[] {
    this.searchCheckout();
    return (this.modulesByName ??= Map.groupBy(this.inventory.modules, ({ name }) => name)).get(name)
      ?.filter((module) => this.isActive(module)) ?? [];
  }

  /** Whether MPS loads two modules into one project. */
  areTogether(a: Module, b: Module): boolean {
    const [ours, theirs] = [this.listsOf(a), this.listsOf(b)];
    const areUnlisted = ours.length + theirs.length === 0 && this.own.has(a) && this.own.has(b);
    return a.file === b.file || areUnlisted || ours.some((list) => theirs.includes(list));
  }

  /** The model with an ID, as a module sees it: none, one, or several copies that count the same. */
  findModels(id: string, from?: Module): readonly Model[] {
    if (this.isSettled && this.copiesOf(id).length < 2) return this.copiesOf(id);
    return this.best(() => this.copiesOf(id), () => {
      const model = this.libraries.findModel(id, from);
      // What a module of the checkout has deleted does not live on in an older build of it.
      return model && this.findModules(model.module!.id, from).includes(model.module!) ? model : undefined;
    }, (model) => this.rankOf(model.module, model.target.path, from));
  }

  /** Likewise for a module. */
  findModules(id: string, from?: Module): readonly Module[] {
    if (this.isSettled && this.modulesWith(id).length < 2) return this.modulesWith(id);
    return this.best(
      () => this.modulesWith(id),
      () => this.libraries.findModule(id),
      (module) => this.rankOf(module, module.file, from),
    );
  }

  nameOf(entry: Entry, from: Model): string {
    return this.names.get(entry) ?? this.names.set(entry, this.findName(entry, from)).get(entry)!;
  }

  private findName(entry: Entry, from: Model): string {
    const { concepts } = this;
    const declared = entry.kind === "concept" ? concepts.of(entry, from) : concepts.featureOf(entry, from);
    const isRenamed = declared?.declaration && declared.name !== entry.name;
    return isRenamed && !this.doubts.mayDiffer(declared.declaration!.model.module) ? declared.name : entry.name;
  }

  /** Reads models on several threads. Without this, each is read on first use. */
  load(models: readonly Model[], options?: LoadOptions): Promise<void> {
    return this.store.load(models.flatMap(({ target }) => target.files), options);
  }

  /** Reads on in the files that name the models. To ask for the names first would be to open each of them twice. */
  survey(extent: "imports" | "head", models: readonly Model[] = this.found): void {
    for (const { target } of models) {
      const file = target.files.find(({ role }) => role !== "root");
      if (file && !isBinaryModel(file.path)) this.store.document(file, extent);
    }
  }

  /** Reads all {@link models}. To list them first would be to open each file twice. */
  async loadOwn(options?: LoadOptions): Promise<void> {
    await this.load(this.modules.flatMap((module) => this.modelsOf(module)), options);
    await this.load(this.models, options);
  }

  /** Whether no further copy of anything can turn up. */
  private get isSettled(): boolean {
    return this.hasCheckout && this.libraries.paths.length === 0;
  }

  private modulesWith(id: string): readonly Module[] {
    return (id && this.modulesById.get(id)) || NONE;
  }

  private copiesOf(id: string): readonly Model[] {
    return (this.modelsById ??= Map.groupBy(this.found, ({ identity }) => identity?.id)).get(id) ?? NONE;
  }

  private best<Copy>(
    copiesSoFar: () => readonly Copy[],
    inLibrary: () => Copy | undefined,
    rankOf: (copy: Copy) => number,
  ): readonly Copy[] {
    if (!this.hasCheckout && !copiesSoFar().some((copy) => rankOf(copy) <= Rank.own)) this.searchCheckout();
    const copies = copiesSoFar();
    const isFound = this.libraries.paths.length === 0 || copies.some((copy) => rankOf(copy) <= Rank.library);
    const fromLibrary = isFound ? undefined : inLibrary();
    if (fromLibrary) return [fromLibrary];
    if (copies.length < 2) return copies;
    const best = Math.min(...copies.map(rankOf));
    return copies.filter((copy) => rankOf(copy) === best);
  }

  private rankOf(module: Module | undefined, path: string, from: Module | undefined): number {
    if (this.options.excludes?.(path)) return Rank.excluded;
    // Without any descriptor, bare models are all that a project has.
    if (!module) return this.modules.length === 0 && isWithin(this.root!, path) ? Rank.own : Rank.inNoModule;
    if (from && this.areTogether(module, from)) return Rank.together;
    if (this.own.has(module)) return Rank.own;
    if (this.listsOf(module).length > 0) return Rank.listed;
    return this.isLibrary(module) ? Rank.library : Rank.unlisted;
  }

  private searchCheckout(): void {
    if (this.hasCheckout || this.top === undefined) return;
    this.hasCheckout = true;
    this.search(this.top);
  }

  private search(folder: string): void {
    const { inventory, found } = this;
    inventory.search(folder);
    const size = inventory.targets.length + inventory.modules.length + inventory.lists.length;
    if (size === this.indexed) return;
    this.indexed = size;
    for (const target of inventory.targets.slice(found.length)) {
      this.byPath.set(target.realPath, found[found.push(new Model(this, target)) - 1]);
    }
    this.listsByFile.clear();
    this.modelsById = this.modelsByModule = undefined;
    this.modulesById = Map.groupBy(inventory.modules, ({ id }) => id);
    for (const module of inventory.modules) {
      for (const { path } of module.modelRoots) {
        const rival = path && this.modulesByRoot.get(path);
        const wins = !rival || (this.listsOf(rival).length === 0 && this.listsOf(module).length > 0);
        if (path && wins) this.modulesByRoot.set(path, module);
      }
    }
    for (const [link, real] of inventory.links) {
      const module = this.moduleAt(link);
      if (module && !this.moduleAt(real)) this.modulesByRoot.set(real, module);
    }
  }
}
