// The modules in library folders. A jar is opened only when a name leads to it.
import { describeFailure, statIfPresent } from "../files/file_system.ts";
import { jarOf, loadZip } from "../files/jars.ts";
import { walk } from "../files/walk.ts";
import type { Fault } from "../findings/fault.ts";
import { baseName, folderOf, isWithin } from "../paths.ts";
import { Mentions } from "./mentions.ts";
import { Model, type Surroundings } from "./model.ts";
import { isDescriptor, type Module, readModules } from "./module.ts";
import type { Variables } from "./xml_settings.ts";

/** A folder of libraries, as an option or a file names it. */
export interface LibraryFolder {
  /** As written. */
  text: string;
  /** The file that names it, if no option does. */
  file?: string;
  /** Its real path, unless it starts with the variable `unset`, or its file has a `fault`. */
  path?: string;
  unset?: string;
  fault?: Fault;
  isMps?: boolean;
}

/** What the libraries ask of their project. */
export interface LibraryUser extends Surroundings {
  /** The modules of the whole checkout. */
  readonly checkout: { modules: readonly Module[] };
}

/** The key of the jars whose name tells nothing, and that hold the JDK and MPS's own API. */
const STUBS = "";

/** Of two modules with one ID, the one in the earlier folder counts. */
export class Libraries {
  /** The real paths of the folders that exist. */
  readonly paths: readonly string[];
  /** Those that have been opened so far. */
  readonly modules: Module[] = [];
  /** Why a jar or descriptor could not be read, by its path. */
  private readonly unreadable = new Map<string, string>();
  private unopened?: Map<string, string[]>;
  private readonly byId = new Map<string, Module>();
  private readonly byName = new Map<string, Module[]>();
  private readonly byRoot = new Map<string, Module>();
  private readonly models = new Map<Module, Model[]>();
  private readonly modelsById = new Map<string, Model>();
  /** The IDs that were looked for in vain; a model's goes with the module that asked. */
  private readonly absent = new Map<string, Set<Module | undefined>>();
  private readonly mentions: Mentions;
  private hasAllModels = false;

  constructor(
    private readonly project: LibraryUser,
    readonly folders: readonly LibraryFolder[],
    private readonly variables: Variables,
  ) {
    this.paths = [...new Set(folders.flatMap(({ path }) => path && statIfPresent(path)?.isDirectory ? path : []))];
    this.mentions = new Mentions(project.store, () => [...project.checkout.modules, ...this.modules]);
  }

  /** Loads the zip library, if there is a folder to search. Nothing else may be called before. */
  async prepare(): Promise<void> {
    if (this.paths.length > 0) await loadZip();
  }

  /** The folder that a path lies in. */
  folderOf(path: string): string | undefined {
    return this.paths.find((folder) => isWithin(folder, path));
  }

  /** Whether it was found here, and not in the checkout. */
  has(module: Module): boolean {
    return this.byId.get(module.id) === module;
  }

  /** Opens every jar. */
  allModules(): readonly Module[] {
    for (const name of this.index().keys()) this.open(name);
    return this.modules;
  }

  /** Also reads every model's name, so that any ID is found from now on. */
  allModels(): readonly Model[] {
    const models = this.allModules().flatMap((module) => this.modelsOf(module));
    if (!this.hasAllModels) this.identify(models);
    this.hasAllModels = true;
    return models;
  }

  /** One for each jar or file that was needed so far, and could not be read in full. */
  get faults(): (Fault & { code: "unreadable-library" })[] {
    const ofModels = [...this.models.values()].flat().flatMap(({ documentsSoFar }) => documentsSoFar)
      .flatMap(({ path, index: { state, faults: [fault] } }) => {
        const reason = state === "unread" && ((fault.data as { reason?: string })?.reason ?? `it has ${fault.code}`);
        return reason ? [[path, reason]] : [];
      });
    const byJar = Map.groupBy([...this.unreadable, ...ofModels], ([path]) => jarOf(path) ?? path);
    return Array.from(byJar.values(), ([[file, reason]]) => ({ code: "unreadable-library", file, data: { reason } }));
  }

  /** Only where a jar has that name. A generator is in the jar of its language. */
  modulesNamed(name: string): readonly Module[] {
    this.open(name.split("#")[0]);
    if (!this.byName.has(name)) this.open(name.replace(/\.generator\w*$/, ""));
    return this.byName.get(name) ?? [];
  }

  findModule(id: string): Module | undefined {
    if (this.paths.length === 0 || this.absent.has(id)) return this.byId.get(id);
    this.index();
    for (const name of this.byId.has(id) ? [] : this.mentions.ofModule(id)) {
      this.modulesNamed(name);
      if (this.byId.has(id)) break;
    }
    if (!this.byId.has(id)) {
      this.open(STUBS);
      this.absent.set(id, new Set());
    }
    return this.byId.get(id);
  }

  findModel(id: string, from: Module | undefined): Model | undefined {
    const known = this.modelsById.get(id);
    // Java stubs are not stored.
    if (known || this.paths.length === 0 || id.includes("/java:") || this.absent.get(id)?.has(from)) return known;
    for (const name of this.mentions.ofModel(id)) {
      const found = this.findModelNamed(name, from, (model) => model.identity?.id === id);
      if (found) return found;
    }
    this.absent.set(id, (this.absent.get(id) ?? new Set<Module | undefined>()).add(from));
  }

  /** A model's name mostly starts with its module's. If not, it is in a module that its user depends on. */
  findModelNamed(name: string, from: Module | undefined, fits: (model: Model) => boolean): Model | undefined {
    const steps = name.split("@")[0].split(".");
    for (let length = steps.length; length > 0; length--) {
      const named = this.modulesNamed(steps.slice(0, length).join("."));
      const family = this.modules.filter((module) => named.includes(module.language ?? module));
      const found = this.search(family, name, fits, true);
      if (found) return found;
    }
    const near = new Set(from ? [from] : []);
    for (const module of near) {
      for (const { id, isExported, kind } of module.dependencies) {
        const other = (module === from || isExported || kind === "exported-solution") && this.findModule(id);
        if (other) near.add(other);
      }
    }
    return this.search([...near].filter((module) => this.has(module)), name, fits, false);
  }

  /** Reads the names of the models whose file is named like the wanted one, then with `isThorough` of the others. */
  search(
    modules: readonly Module[],
    name: string,
    fits: (model: Model) => boolean,
    isThorough: boolean,
  ): Model | undefined {
    const models = modules.flatMap((module) => this.modelsOf(module));
    const last = name.slice(name.lastIndexOf(".") + 1).split("@")[0];
    const likely = models.filter(({ target }) => baseName(target.path).split(/[.@]/).includes(last));
    return (isThorough ? [...likely, ...models] : likely).find((model) => (this.identify([model]), fits(model)));
  }

  modelsOf(module: Module): readonly Model[] {
    if (this.models.has(module)) return this.models.get(module)!;
    const { files } = this.project.store;
    const roots = module.modelRoots.flatMap(({ path }) => path && statIfPresent(path, files) ? path : []);
    const targets = roots.flatMap((root) => [...walk(root, { files })]);
    const models = [...new Map(targets.map((target) => [target.path, target])).values()]
      .filter(({ path }) => this.moduleAt(path) === module).map((target) => new Model(this.project, target));
    this.models.set(module, models);
    return models;
  }

  /** The opened module whose model roots hold a path. */
  moduleAt(path: string): Module | undefined {
    for (; this.byRoot.size > 0; path = folderOf(path)) {
      const module = this.byRoot.get(path);
      if (module || path === folderOf(path)) return module;
    }
  }

  private identify(models: readonly Model[]): void {
    for (const model of models) {
      const id = model.identity?.id;
      if (id !== undefined && !this.modelsById.has(id)) this.modelsById.set(id, model);
    }
  }

  /** The jars that may hold modules, by the name of their module. Descriptors outside jars are read at once. */
  private index(): Map<string, string[]> {
    if (this.unopened) return this.unopened;
    const unopened = this.unopened = new Map<string, string[]>();
    if (this.paths.length === 0) return unopened;
    const inCheckout = new Set(this.project.checkout.modules.map(({ file }) => file));
    const others = new Set(this.paths.flatMap((folder) => this.filesBelow(folder)));
    for (const path of others) {
      if (isDescriptor(path) && !inCheckout.has(path)) this.add(path);
      if (!path.endsWith(".jar")) continue;
      // Beside a jar of sources lie those of its classes and its generator's. Only a stub's has a module too.
      const stem = path.replace(/(-src|-generator)?\.jar$/, "");
      const hasSources = others.has(`${stem}-src.jar`);
      if (hasSources && path !== `${stem}-src.jar`) continue;
      const name = !hasSources && /-stubs?$/.test(stem) ? STUBS : baseName(stem);
      unopened.set(name, [...unopened.get(name) ?? [], path]);
    }
    return unopened;
  }

  private open(name: string): void {
    const jars = this.index().get(name) ?? [];
    this.index().delete(name);
    for (const jar of jars) {
      const classes = jar.replace(/-src\.jar$/, ".jar");
      const isEmpty = this.openJar(jar) === 0;
      if (isEmpty && classes !== jar && statIfPresent(classes, this.project.store.files)) this.openJar(classes);
    }
  }

  /** The number of its descriptors, if it can be read. */
  private openJar(jar: string): number | undefined {
    const { files } = this.project.store;
    const below = (folder: string): string[] =>
      files.list(folder).flatMap(({ name, isDirectory }) => {
        const path = `${folder}/${name}`;
        // A descriptor lies in `module` or in `modules/NAME`.
        return !isDirectory ? path : folder === `${jar}!` || folder === `${jar}!/modules` ? below(path) : [];
      });
    try {
      return below(`${jar}!`).filter(isDescriptor).map((path) => this.add(path)).length;
    } catch (error) {
      this.unreadable.set(jar, describeFailure(error));
    }
  }

  private filesBelow(folder: string): string[] {
    const found: string[] = [];
    for (const _ of walk(folder, { files: this.project.store.files, other: (path) => found.push(path) }));
    return found;
  }

  private add(descriptor: string): void {
    for (const module of readModules(this.project.store, descriptor, this.variables)) {
      if (module.isUnread) this.unreadable.set(descriptor, "it is no valid module descriptor");
      if (module.id === "" || this.byId.has(module.id)) continue;
      this.modules.push(module);
      this.byId.set(module.id, module);
      this.byName.set(module.name, [...this.byName.get(module.name) ?? [], module]);
      for (const { path } of module.modelRoots) if (path && !this.byRoot.has(path)) this.byRoot.set(path, module);
    }
  }
}
