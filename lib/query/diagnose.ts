// `diagnose`: whether MPS could load a module's classes, as far as files show.
import { statIfPresent } from "../files/file_system.ts";
import { jarOf } from "../files/jars.ts";
import { type ModuleReference, parseModuleReference } from "../mps/references.ts";
import { baseName, folderOf } from "../paths.ts";
import { describeAbsentLibraries } from "../project/library_notes.ts";
import type { Dependency, Module, ModuleKind } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import { expandPath, select } from "../project/xml_settings.ts";
import { compareText, count, listOf } from "../text.ts";

/** Why a module cannot be loaded. */
export type LoadReason = "ABSENT" | "NO_JAVA_FACET" | "CLASSES_DISABLED" | "NOT_BUILT" | "BROKEN_DEPENDENCIES";

/** Whether a module can be loaded, and if not, why. */
export interface ModuleDiagnosis {
  module: string;
  kind?: ModuleKind;
  /** Null where it may be in an MPS or a library that is not at hand. */
  present: boolean | null;
  /** Null where that turns on such a module. */
  loaded: boolean | null;
  reason?: LoadReason;
  /** For `BROKEN_DEPENDENCIES`: the modules to mend or, for one module, the shortest chains that lead to them. */
  causes?: ModuleDiagnosis[];
  /** On the outermost entry: why the answer may be short. */
  notes?: string[];
}

/** The project's languages, and its other modules that have a Java facet. */
export interface ProjectDiagnosis {
  total: number;
  loaded: number;
  failed: number;
  unknown: number;
  modules: ModuleDiagnosis[];
  notes: string[];
}

/** A module, or the reference to one that was not found. */
type Needed = Module | ModuleReference;

const LOADED_FIRST: Dependency["kind"][] = ["dependency", "extended-language", "source-language", "extended-generator"];
const NAMES_SHOWN = 3;

export class Diagnosis {
  private readonly needs = new Map<Needed, Needed[]>();
  private readonly reasons = new Map<Needed, LoadReason | undefined>();
  private readonly notFound = new Map<string, ModuleReference>();
  /** Why a module that was not found may exist all the same. */
  private readonly doubt: string | undefined;

  constructor(private readonly project: Project) {
    const { libraries, doubts } = project;
    libraries.allModules();
    this.doubt = !libraries.folders.some(({ isMps }) => isMps)
      ? "may be in MPS; pass --mps-home"
      : describeAbsentLibraries(project).length + libraries.faults.length > 0
      ? "may be in a library that could not be read"
      : doubts.gaps.size > 0
      ? "may be in the version of the libraries that the project was written against"
      : undefined;
  }

  ofProject(notes: string[]): ProjectDiagnosis {
    const { project } = this;
    const shown = project.modules.filter((module) => module.kind === "language" || hasJavaFacet(module));
    const listed = project.nearby.lists.find(({ root }) => root === project.root)?.entries ?? [];
    const gone = listed.filter(({ path }) => path && !statIfPresent(path, project.store.files));
    const modules = [
      ...shown.map((module) => this.diagnose(module, false)),
      ...gone.map(({ path }) => absent(baseName(path!).replace(/\.\w+$/, ""))),
    ].sort((a, b) => compareText(a.module, b.module));
    const [loaded, failed, unknown] = [true, false, null]
      .map((state) => modules.filter(({ loaded }) => loaded === state).length);
    const scope = "modules without a Java facet are not listed; see mops diagnose module";
    return { total: modules.length, loaded, failed, unknown, modules, notes: [...notes, ...this.notes(), scope] };
  }

  /** Without a `module`, the text names one that was not found. */
  ofModule(text: string, module: Module | undefined, notes: string[]): ModuleDiagnosis {
    const wanted = module ?? this.missing(parseModuleReference(text) ?? { id: text, name: text });
    const diagnosis = this.diagnose(wanted, true);
    notes = [...notes, ...this.notes()];
    return notes.length > 0 ? { ...diagnosis, notes } : diagnosis;
  }

  private notes(): string[] {
    if (!this.doubt || this.notFound.size === 0) return [];
    const names = [...this.notFound.values()].map(({ name }) => name).sort();
    const named = names.length > NAMES_SHOWN + 1 ? [...names.slice(0, NAMES_SHOWN), "others"] : names;
    return [`not found: ${count(names.length, "module")} (${listOf(named, "and")}), which ${this.doubt}`];
  }

  private diagnose(start: Needed, withChains: boolean): ModuleDiagnosis {
    if (this.reasonOf(start) || !isModule(start)) return this.describe(start);
    // Breadth first, each with the module that needs it.
    const reached = new Map<Needed, Needed | undefined>([[start, undefined]]);
    for (const module of reached.keys()) {
      for (const other of this.needsOf(module)) if (!reached.has(other)) reached.set(other, module);
    }
    const causes = [...reached.keys()].filter((module) => this.blocks(module));
    const entry = this.describe(start);
    if (causes.length === 0) return [...reached.keys()].every(isModule) ? entry : { ...entry, loaded: null };
    const entries = new Map<Needed, ModuleDiagnosis>([[start, entry]]);
    const enter = (module: Needed): ModuleDiagnosis => {
      if (!entries.has(module)) {
        const user = enter(withChains ? reached.get(module)! : start);
        entries.set(module, this.describe(module));
        Object.assign(user, { loaded: false, reason: "BROKEN_DEPENDENCIES" });
        (user.causes ??= []).push(entries.get(module)!);
      }
      return entries.get(module)!;
    };
    causes.forEach(enter);
    return entry;
  }

  private describe(module: Needed): ModuleDiagnosis {
    if (!isModule(module)) {
      return this.doubt ? { module: module.name, present: null, loaded: null } : absent(module.name);
    }
    const reason = this.reasonOf(module);
    return { module: module.name, kind: module.kind, present: !module.fault, loaded: !reason, ...reason && { reason } };
  }

  /** A solution that has no classes by design holds up nobody. */
  private blocks(module: Needed): boolean {
    const reason = this.reasonOf(module);
    return reason === "ABSENT" || reason === "NOT_BUILT" || (!!reason && (module as Module).kind === "language");
  }

  private needsOf(module: Needed): Needed[] {
    if (!isModule(module) || this.reasonOf(module)) return [];
    if (!this.needs.has(module)) {
      const needed = module.dependencies
        .filter(({ kind, element }) =>
          LOADED_FIRST.includes(kind) && !/^(design|generate-into)$/.test(element.attributes.scope ?? "")
        )
        .map((each) => this.project.findModules(each.id, module)[0] ?? this.missing(each));
      this.needs.set(module, module.language ? [module.language, ...needed] : needed);
    }
    return this.needs.get(module)!;
  }

  private missing({ id, name }: ModuleReference): ModuleReference {
    return this.notFound.get(id) ?? this.notFound.set(id, { id, name }).get(id)!;
  }

  /** What is wrong with the module itself. */
  private reasonOf(module: Needed): LoadReason | undefined {
    if (!isModule(module)) return this.doubt ? undefined : "ABSENT";
    if (!this.reasons.has(module)) this.reasons.set(module, this.examine(module));
    return this.reasons.get(module);
  }

  private examine(module: Module): LoadReason | undefined {
    if (module.fault) return "ABSENT";
    if (!hasJavaFacet(module)) return "NO_JAVA_FACET";
    const facets = select(module.element, "facets", "facet");
    const java = facets.find(({ attributes }) => attributes.type === "java");
    // Before MPS 2022.3, two other settings implied these.
    const isOutside = module.element.attributes.compileInMPS === "false";
    const isPlugin = facets.some(({ attributes }) => attributes.type === "ideaPlugin");
    const { classes = isPlugin ? "provided" : isOutside ? "off" : "mps", compile = "mps" } = java?.attributes ?? {};
    if (classes === "off") return "CLASSES_DISABLED";
    if (classes !== "mps" || compile !== "mps" || jarOf(module.file) !== undefined) return undefined;
    if (module.kind === "solution" && this.project.modelsOf(module).length === 0) return undefined;
    const folder = folderOf(module.file);
    const usual = module.language ? "${module}/generator/classes_gen" : "${module}/classes_gen";
    const output = (java && select(java, "classes")[0]?.attributes.path) ?? usual;
    const path = expandPath(output, folder, { ...this.project.options.variables, module: folder });
    const { files } = this.project.store;
    const isBuilt = !path || (statIfPresent(path, files)?.isDirectory && files.list(path).length > 0);
    return isBuilt ? undefined : "NOT_BUILT";
  }
}

function isModule(needed: Needed): needed is Module {
  return "file" in needed;
}

function absent(module: string): ModuleDiagnosis {
  return { module, present: false, loaded: false, reason: "ABSENT" };
}

/** Older descriptors list no facets, and imply this one. */
function hasJavaFacet({ kind, element }: Module): boolean {
  const isImplied = kind !== "devkit" && select(element, "facets").length === 0;
  return isImplied || select(element, "facets", "facet").some(({ attributes }) => attributes.type === "java");
}
