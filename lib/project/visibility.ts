// Which modules a module sees, and which languages a model may use. Each answer may be that the files cannot tell.
import { CORE_LANGUAGE } from "../mps/known_ids.ts";
import type { ModuleReference } from "../mps/references.ts";
import type { Concepts, LanguageSource } from "./concepts.ts";
import type { Model } from "./model.ts";
import type { DependencyKind, Module } from "./module.ts";

/** What visibility asks of a project. */
export interface ModuleSource extends LanguageSource {
  readonly concepts: Concepts;
  modelsOf(module: Module): readonly Model[];
  isActive(module: Module): boolean;
  activeModulesNamed(name: string): readonly Module[];
}

/** Modules that lead to each other. */
class Closure {
  readonly ids = new Set<string>();
  readonly modules = new Set<Module>();
  /** It passes through a module that is not at hand in the right version, which may lead to other libraries. */
  leavesProject = false;
  /** It passes through a module that could not be read, which may lead anywhere. */
  isUnsure = false;

  constructor(private readonly project: ModuleSource, private readonly from: Module | undefined) {}

  add({ id, name }: ModuleReference): void {
    if (this.ids.size === this.ids.add(id).size) return;
    const copies = this.project.findModules(id, this.from);
    for (const module of copies) this.modules.add(module);
    const isAtHand = copies.length > 0 && !this.project.doubts.mayDiffer(copies[0]);
    if (isAtHand || id === CORE_LANGUAGE) return;
    this.leavesProject = true;
    // A broken descriptor has no ID, and a mistyped ID no module.
    if (copies.length === 0 && this.project.activeModulesNamed(name).length > 0) this.isUnsure = true;
  }

  /** Follows some kinds of dependency from all its modules, and from those that this adds. */
  follow(isFollowed: (kind: DependencyKind, isExported: boolean) => boolean): this {
    for (const module of this.modules) {
      for (const dependency of module.dependencies) {
        if (isFollowed(dependency.kind, dependency.isExported)) this.add(dependency);
      }
    }
    return this;
  }

  /** A library knows nothing of the project's own modules, so it cannot lead to one. */
  has(id: string): boolean | undefined {
    if (this.ids.has(id)) return true;
    const isOwn = this.project.findModules(id, this.from).some((module) => this.project.isActive(module));
    return this.isUnsure || (this.leavesProject && !isOwn) ? undefined : false;
  }
}

const EXTENDS = (kind: DependencyKind): boolean => kind === "extended-language";
const PASSES_ON = (kind: DependencyKind, isExported: boolean): boolean => isExported || kind === "extended-generator";
const BRINGS_LANGUAGES = (kind: DependencyKind): boolean =>
  EXTENDS(kind) || kind === "extended-devkit" || kind === "exported-language";

export class Visibility {
  private readonly seen = new Map<Module, Closure>();
  private readonly extended = new Map<Module, Closure>();
  private readonly used = new Map<Model | Module, Closure>();

  constructor(private readonly project: ModuleSource) {}

  /** Whether the models of a module may refer to those of another. */
  seesModule(from: Module, other: Module): boolean | undefined {
    if (from.isUnread || other.id === "" || from.invalidDependencies.length > 0) return undefined;
    return from === other || this.seenBy(from, false).has(other.id) || this.seenBy(from, true).has(other.id);
  }

  /** Likewise, but a used language may also offer single models to its users. */
  seesModel(from: Module, model: Model): boolean | undefined {
    const verdict = model.module && this.seesModule(from, model.module);
    if (verdict !== false) return verdict;
    return [...this.usedBy(from).modules].some(({ accessoryModels }) => accessoryModels.includes(model.identity!.id));
  }

  /** Whether a language extends another, however far. */
  extendsLanguage(from: Module, id: string): boolean | undefined {
    return id === CORE_LANGUAGE || (from.invalidDependencies.length > 0 ? undefined : this.extendedBy(from).has(id));
  }

  private extendedBy(from: Module): Closure {
    if (this.extended.has(from)) return this.extended.get(from)!;
    const closure = new Closure(this.project, from);
    closure.add(from);
    this.extended.set(from, closure.follow(EXTENDS));
    return closure;
  }

  /** Whether a model may hold nodes of a language: by a use, a devkit, an extension, or as the children of one of those. */
  usesLanguage(model: Model, { id, name }: ModuleReference): boolean | undefined {
    // A faulty `<use>` is reported as that.
    if (model.header?.index.faults.some(({ node, code }) => node === undefined && code !== "byte-order-mark") ?? true) {
      return undefined;
    }
    const closure = this.usedBy(model);
    const verdict = id === CORE_LANGUAGE || closure.has(id);
    if (verdict !== false) return verdict;
    const languages = [...closure.modules].filter(({ kind }) => kind === "language").map((module) =>
      this.project.concepts.languageOf(module)
    );
    if (languages.includes(undefined)) return undefined;
    return languages.some((language) =>
      language!.concepts.some(({ features }) =>
        features.some(({ kind, target }) =>
          kind === "child" && (target().language === id || target().languageName === name)
        )
      )
    );
  }

  /** The languages and devkits that a model, or any model of a module, uses. */
  private usedBy(user: Model | Module): Closure {
    if (this.used.has(user)) return this.used.get(user)!;
    const [models, module] = "target" in user ? [[user], user.module] : [this.project.modelsOf(user), user];
    const closure = new Closure(this.project, module);
    for (const { header } of models) {
      if (!header) closure.isUnsure = true;
      for (const use of header?.moduleUses ?? []) if (use.kind === "use" || use.kind === "devkit") closure.add(use);
    }
    this.used.set(user, closure.follow(BRINGS_LANGUAGES));
    return closure;
  }

  /** What devkits export is worked out only where the descriptor alone does not do, since that takes every model's head. */
  private seenBy(from: Module, withDevkits: boolean): Closure {
    if (!withDevkits && this.seen.has(from)) return this.seen.get(from)!;
    const closure = new Closure(this.project, from);
    const language = from.language ?? from.dependencies.filter(({ kind }) => kind === "source-language")
      .flatMap(({ id }) => this.project.findModules(id, from))[0];
    if (language) closure.add(language);
    for (const dependency of from.dependencies) closure.add(dependency);
    for (const dependency of language?.dependencies ?? []) if (dependency.kind === "runtime") closure.add(dependency);
    if (withDevkits) {
      const used = this.usedBy(from);
      for (const { dependencies } of used.modules) {
        for (const each of dependencies) if (each.kind === "exported-solution") closure.add(each);
      }
      closure.leavesProject ||= used.leavesProject;
      closure.isUnsure ||= used.isUnsure;
    } else this.seen.set(from, closure);
    closure.follow(PASSES_ON);
    // Every language extends the core one, whether or not it says so.
    const seesCore = from.kind === "generator" || [from, ...closure.modules].some(({ kind }) => kind === "language");
    if (seesCore) closure.add({ id: CORE_LANGUAGE, name: "" });
    return closure.follow(PASSES_ON);
  }
}
