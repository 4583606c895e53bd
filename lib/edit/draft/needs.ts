// What a model and its module must declare for the model's nodes: languages, imports, dependencies and versions.
import { CORE_LANGUAGE, CORE_MODEL } from "../../mps/known_ids.ts";
import {
  formatModuleReference,
  type ModelReference,
  type ModuleReference,
  parseModuleId,
} from "../../mps/references.ts";
import type { Model } from "../../project/model.ts";
import type { Dependency, Module } from "../../project/module.ts";
import type { Project } from "../../project/project.ts";
import type { Draft } from "./draft.ts";

const CORE = { id: CORE_LANGUAGE, name: "jetbrains.mps.lang.core" };

/** Each method adds only what is lacking, and may be called again. Nothing is ever taken away. */
export class Needs {
  private readonly project: Project;
  private readonly met = new Map<Model | Module, Set<string>>();

  /** `doubt` hears of a need that the files at hand cannot settle. */
  constructor(private readonly draft: Draft, private readonly doubt: (message: string) => void = () => {}) {
    this.project = draft.project;
  }

  /** For a model that gets a node of the language. */
  language(model: Model, language: ModuleReference): void {
    if (!this.isFirst(model, language.id)) return;
    const verdict = this.project.visibility.usesLanguage(model, language);
    // What a devkit that is not at hand brings shows in the nodes that the model already has.
    if (verdict ?? model.load().some((document) => document.languagesOfNodes().has(language.id))) return;
    const { usedLanguages } = this.draft.tree(model), { id, name } = language, { module } = model;
    if (usedLanguages.some((used) => used.id === id)) return;
    usedLanguages.push({ id, name, version: this.languageVersion(id, module) ?? -1 });
    if (!module) return;
    for (const each of [...this.closure(language, module, ({ kind }) => kind === "extended-language"), CORE]) {
      const version = module.languageVersionOf(each.id) ? undefined : this.languageVersion(each.id, module);
      this.version(module, { ...each, version });
    }
  }

  /** Records the version of a language that a module is written in, if that is known. */
  version(module: Module, { id, name, version }: ModuleReference & { version?: number }): void {
    if (version === undefined) return;
    const [editor, element] = this.draft.descriptor(module);
    editor.setLanguageVersion(element, { id, name }, version);
  }

  /** For a model that gets a reference into another. */
  target(model: Model, target: ModelReference): void {
    if (target.id === model.identity!.id || !this.isFirst(model, target.id)) return;
    const { imports } = this.draft.tree(model), { module } = model;
    // MPS leaves the import of the core language's concepts implicit.
    if (target.id !== CORE_MODEL && !imports.some((entry) => entry.model.id === target.id)) {
      imports.push({ model: target, implicit: false });
    }
    if (!module) return;
    const copies = this.project.findModels(target.id, module);
    const verdicts = copies.map((copy) => this.project.visibility.seesModel(module, copy));
    if (verdicts.includes(true) || (copies.length > 0 && !copies[0].module)) return;
    const isUnsure = !verdicts.includes(false);
    if (isUnsure && this.project.modelsOf(module).some((sibling) => importsModel(sibling, target.id))) return;
    const needed = this.moduleOf(target, module);
    if (!needed) return;
    const known = [...module.dependencies, ...module.dependencyVersions, ...module.kind === "solution" ? [] : [CORE]];
    if (!isUnsure || !known.some(({ id }) => id === needed.id)) this.dependency(module, needed);
  }

  /** For a language that gets a concept whose parent is declared in a model. */
  parent(language: Module, structure: ModelReference): void {
    if (!this.isFirst(language, `parent ${structure.id}`) || structure.id === CORE_MODEL) return;
    const needed = this.moduleOf(structure, language);
    if (needed) this.extension(language, needed);
  }

  /** Lets a module depend on another. */
  dependency(module: Module, needed: ModuleReference): void {
    if (needed.id === module.id || !this.isFirst(module, needed.id)) return;
    const [editor, element] = this.draft.descriptor(module);
    editor.addDependency(element, formatModuleReference(needed));
    this.recordVersions(module, needed);
  }

  /** Lets a language extend another, unless that would close a circle. */
  extension(language: Module, needed: ModuleReference): void {
    const { visibility } = this.project;
    if (visibility.extendsLanguage(language, needed.id) || !this.isFirst(language, `extends ${needed.id}`)) return;
    const copies = this.project.findModules(needed.id, language);
    if (copies.some((copy) => visibility.extendsLanguage(copy, language.id))) return;
    const [editor, element] = this.draft.descriptor(language);
    editor.addExtendedLanguage(element, formatModuleReference(needed));
    this.recordVersions(language, needed);
  }

  private isFirst(subject: Model | Module, need: string): boolean {
    const met = this.met.get(subject) ?? this.met.set(subject, new Set()).get(subject)!;
    return met.size < met.add(need).size;
  }

  private recordVersions(module: Module, needed: ModuleReference): void {
    const recorded = new Set(module.dependencyVersions.map(({ id }) => id));
    const [editor, element] = this.draft.descriptor(module);
    for (const each of this.closure(needed, module, ({ isExported }) => isExported)) {
      if (recorded.has(each.id)) continue;
      const version = this.project.findModules(each.id, module)[0]?.moduleVersion ??
        this.recorded((other) => other.dependencyVersions.find(({ id }) => id === each.id)?.version);
      if (version !== undefined) editor.setDependencyVersion(element, formatModuleReference(each), version);
    }
  }

  /** That in which the module is written, that of the language, or that in which the project is written. */
  private languageVersion(id: string, module: Module | undefined): number | undefined {
    return module?.languageVersionOf(id)?.version ?? this.project.findModules(id, module)[0]?.languageVersion ??
      this.recorded((other) => other.languageVersionOf(id)?.version);
  }

  private recorded(versionIn: (module: Module) => number | undefined): number | undefined {
    const versions = this.project.modules.flatMap((module) => versionIn(module) ?? []);
    return versions.length > 0 ? Math.max(...versions) : undefined;
  }

  private closure(start: ModuleReference, from: Module, isFollowed: (link: Dependency) => boolean): ModuleReference[] {
    const found = new Map([[start.id, start]]);
    for (const id of found.keys()) {
      for (const link of this.project.findModules(id, from)[0]?.dependencies ?? []) {
        if (isFollowed(link) && !found.has(link.id)) found.set(link.id, link);
      }
    }
    return [...found.values()];
  }

  /** A model that is not at hand tells its module in its reference or, if it is an aspect of a language, in its name. */
  private moduleOf(model: ModelReference, from: Module): ModuleReference | undefined {
    const [copy] = this.project.findModels(model.id, from);
    if (copy) return copy.module;
    if (model.id === CORE_MODEL) return CORE;
    const [, uuid = "", name] = /^([^/(]+)\/[^(]*\(([^/]+)\//.exec(model.text) ?? [];
    const id = parseModuleId(uuid);
    if (id) return { id, name };
    const named = this.project.modules.flatMap((module) => [...module.dependencyVersions, ...module.languageVersions]);
    const holder = named.find(({ name }) => name === model.name) ??
      named.find(({ name }) => name === model.name.replace(/\.[^.]*$/, ""));
    if (!holder) {
      this.doubt(`nothing at hand shows which module holds ${model.name}; ${from.name} may have to depend on it`);
    }
    return holder;
  }
}

export function importsModel(model: Model, id: string): boolean {
  return model.imports((other) => other === id);
}
