// What a library cannot vouch for. One of another version may differ anywhere, and a packaged model may be stripped.
import { jarOf } from "../files/jars.ts";
import type { Libraries } from "./libraries.ts";
import type { Model } from "./model.ts";
import type { Module, VersionRecord } from "./module.ts";

/** What the doubts ask of their project. */
export interface DoubtSource {
  /** The modules of each project that is being read. */
  readonly modulesByProject: readonly (readonly Module[])[];
  modelsOf(module: Module): readonly Model[];
  readonly libraries: Libraries;
  isLibrary(module: Module | undefined): boolean;
  findModules(id: string): readonly Module[];
}

/** A module whose version is not the highest that the project's modules record for it. */
export interface VersionGap {
  module: Module;
  recorded: number;
  actual: number;
}

type Recorded = Pick<VersionRecord, "id" | "version">;

export class LibraryDoubts {
  private knownGaps?: Map<string, VersionGap[]>;
  private readonly unstripped = new Map<Model, boolean>();

  constructor(private readonly project: DoubtSource) {}

  /** By library folder. Most changes to a language raise no version, so one gap speaks for all that came with it. */
  get gaps(): ReadonlyMap<string, VersionGap[]> {
    if (this.knownGaps) return this.knownGaps;
    const { libraries } = this.project;
    if (libraries.paths.length === 0) return this.knownGaps = new Map();
    const gaps = this.project.modulesByProject.flatMap((modules) => [
      ...this.compare(modules.flatMap((module) => this.languagesOf(module)), (module) => module.languageVersion),
      ...this.compare(modules.flatMap(directDependenciesOf), (module) => module.moduleVersion),
    ]);
    const firsts = Array.from(Map.groupBy(gaps, ({ module }) => module).values(), ([first]) => first);
    return this.knownGaps = Map.groupBy(firsts, ({ module }) => libraries.folderOf(module.file)!);
  }

  /** Whether a module is of a library whose version is not the one that the project was written against. */
  mayDiffer(module: Module | undefined): boolean {
    return this.project.isLibrary(module) && this.gaps.has(this.project.libraries.folderOf(module!.file)!);
  }

  /** Whether a node that a model lacks may exist in the model that the project was written against. */
  mayHide(model: Model): boolean {
    if (this.mayDiffer(model.module)) return true;
    if (jarOf(model.target.path) === undefined || model.name.endsWith(".structure")) return false;
    if (!this.unstripped.has(model)) this.unstripped.set(model, hasImplementation(model));
    return !this.unstripped.get(model);
  }

  /** Older descriptors record none, but their models do. */
  private languagesOf(module: Module): Recorded[] {
    const { languageVersions } = module;
    if (languageVersions.length > 0) return languageVersions;
    return this.project.modelsOf(module).flatMap(({ header }) => header?.moduleUses ?? [])
      .flatMap(({ kind, id, version }) => kind === "use" && version !== undefined ? { id, version } : []);
  }

  private compare(records: Recorded[], versionOf: (module: Module) => number | undefined): VersionGap[] {
    // A module that lags behind the others is the project's own affair.
    return [...Map.groupBy(records, ({ id }) => id)].flatMap(([id, all]) => {
      const recorded = all.reduce((highest, { version }) => Math.max(highest, version), -1);
      const [module] = recorded < 0 ? [] : this.project.findModules(id);
      const actual = this.project.isLibrary(module) ? versionOf(module) : undefined;
      return actual === undefined || actual === recorded ? [] : { module, recorded, actual };
    });
  }
}

function directDependenciesOf({ dependencyVersions, dependencies }: Module): Recorded[] {
  return dependencyVersions.filter(({ id }) => dependencies.some((each) => each.id === id));
}

/** Stripping takes away all nodes of the concepts that are flagged as implementation, and leaves no mark. */
function hasImplementation(model: Model): boolean {
  return model.load().some((document) => {
    const flagged = new Set(document.entries.filter((entry) => /^[ls]/.test(entry.get("flags") ?? "")));
    for (let node = 0; node < document.nodeCount; node++) if (flagged.has(document.conceptOf(node)!)) return true;
    return false;
  });
}
