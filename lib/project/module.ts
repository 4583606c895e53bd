// Modules, as their descriptors tell them: languages with their generators, solutions and devkits.
import type { Store } from "../files/store.ts";
import type { Fault, Place } from "../findings/fault.ts";
import * as references from "../mps/references.ts";
import { baseName, folderOf } from "../paths.ts";
import { checkElements, parseElements, type XmlElement } from "../xml/element.ts";
import type { XmlFile } from "../xml/file.ts";
import { type PathSetting, readElements, reader, select, toPathSetting, type Variables } from "./xml_settings.ts";

export type ModuleKind = "language" | "generator" | "solution" | "devkit";

/** How one module needs another. */
export type DependencyKind = keyof typeof DEPENDENCY_ELEMENTS;

export interface Dependency extends references.ModuleReference {
  kind: DependencyKind;
  element: XmlElement;
  /** Whether those that depend on the module see this one too. */
  isExported: boolean;
}

export interface VersionRecord extends references.ModuleReference {
  version: number;
  element: XmlElement;
}

const KINDS: Record<string, ModuleKind> = { mpl: "language", msd: "solution", devkit: "devkit", mpst: "generator" };
const DEPENDENCY_ELEMENTS = {
  dependency: [["dependencies", "dependency"]],
  "extended-language": [["extendedLanguages", "extendedLanguage"]],
  "extended-generator": [["external-templates", "generator"]],
  "source-language": [["source-language"]],
  runtime: [["runtime", "dependency"]],
  "exported-language": [["exported-language"]],
  "exported-solution": [["exported-solutions", "exported-solution"]],
  "extended-devkit": [["extendedDevKits", "extendedDevKit"]],
};
/** They are most of a descriptor, and most commands need those of few modules. */
const VERSION_LISTS = ["languageVersions", "dependencyVersions"];
const NO_ELEMENT: XmlElement = { name: "", attributes: {}, children: [], text: "", start: 0, tagEnd: 0, end: 0 };

const readOutline = reader((source) => parseElements(source, VERSION_LISTS));
const findFault = reader(checkElements);

export function isDescriptor(path: string): boolean {
  return /\.(mpl|msd|devkit|mpst)$/.test(path);
}

/** The module of a descriptor, then its generators. One that cannot be read still gives a module, with a `fault`. */
export function readModules(store: Store, file: string, variables: Variables): Module[] {
  const kind = KINDS[file.slice(file.lastIndexOf(".") + 1)];
  const outline = readOutline(store, file);
  // The outline takes the lists to be flat.
  const root = "code" in outline ? readElements(store, file) : outline;
  if ("code" in root) return [new Module(kind, file, NO_ELEMENT, variables, () => root)];
  const expected = kind === "devkit" ? "dev-kit" : kind;
  if (root.name !== expected) {
    const fault: Fault = { code: "invalid-descriptor-root", file, at: root.start, data: { expected } };
    return [new Module(kind, file, NO_ELEMENT, variables, () => fault)];
  }
  const readWhole = (): XmlFile | Fault => findFault(store, file) ?? store.text(file);
  const module = new Module(kind, file, root, variables, readWhole);
  const generators = select(root, "generators", "generator");
  return [module, ...generators.map((element) => new Module("generator", file, element, variables, readWhole, module))];
}

export class Module implements references.ModuleReference {
  /** "" where the descriptor gives no valid one. */
  readonly id: string;
  readonly name: string;
  /** The folders of its stored models. If the descriptor is unread, its own folder stands in. */
  readonly modelRoots: PathSetting[];
  private knownDependencies?: Dependency[];
  private knownInvalid?: XmlElement[];
  private versionsById?: Map<string, VersionRecord>;

  /** `element` lacks the lists of versions. `language` is the one whose descriptor holds this generator. */
  constructor(
    readonly kind: ModuleKind,
    readonly file: string,
    readonly element: XmlElement,
    private readonly variables: Variables,
    private readonly readWhole: () => XmlFile | Fault,
    readonly language?: Module,
  ) {
    const { uuid = "", namespace, generatorUID, name } = element.attributes;
    this.id = references.parseModuleId(uuid) ?? "";
    this.name = namespace ?? generatorUID ?? name ?? baseName(file).replace(/\.\w+$/, "");
    this.modelRoots = this.isUnread ? [this.toPath(element, "${module}")] : this.rootsOfType("default");
  }

  /** Whether nothing is known of it but its file. */
  get isUnread(): boolean {
    return this.element === NO_ELEMENT;
  }

  /** Why MPS cannot read its descriptor. This reads all of it. */
  get fault(): Fault | undefined {
    const whole = this.readWhole();
    return "code" in whole ? whole : undefined;
  }

  private versionList(name: string, entry: string): XmlElement[] {
    const whole = this.readWhole();
    if ("code" in whole) return [];
    return select(this.element, name).flatMap(({ start }) => select(parseElements(whole.source, [], start), entry));
  }

  /** Its roots of models, of Java classes and so on, in one list for each type. */
  get rootsByType(): PathSetting[][] {
    return [...new Set(select(this.element, "models", "modelRoot").map(typeOf))].map((type) => this.rootsOfType(type));
  }

  private rootsOfType(type: string): PathSetting[] {
    return select(this.element, "models", "modelRoot").filter((root) => typeOf(root) === type).flatMap(sourceRootsOf)
      .map(([element, text]) => this.toPath(element, text));
  }

  private toPath(element: XmlElement, text: string): PathSetting {
    const folder = folderOf(this.file);
    const known = { ...this.variables, module: folder, language_descriptor: folder, solution_descriptor: folder };
    return toPathSetting(element, text, folder, known);
  }

  get reference(): string {
    return references.formatModuleReference(this);
  }

  /** Of a language. Its instances record the version that they were written in. */
  get languageVersion(): number | undefined {
    const { languageVersion, version } = this.element.attributes;
    return references.parseInteger(languageVersion ?? version ?? "");
  }

  /** It rises when a refactoring moves or renames what others refer to. */
  get moduleVersion(): number | undefined {
    return references.parseInteger(this.element.attributes.moduleVersion ?? "");
  }

  get dependencies(): Dependency[] {
    return this.knownDependencies ??= Object.entries(DEPENDENCY_ELEMENTS).flatMap(([kind, paths]) =>
      paths.flatMap((names) => select(this.element, ...names)).flatMap((element) => {
        const reference = references.parseModuleReference(referenceTextOf(element));
        const isExported = kind === "extended-language" || element.attributes.reexport === "true";
        return reference ? { ...reference, kind: kind as DependencyKind, element, isExported } : [];
      })
    );
  }

  /** The elements that should hold a module reference and do not. */
  get invalidDependencies(): XmlElement[] {
    return this.knownInvalid ??= Object.values(DEPENDENCY_ELEMENTS).flat().flatMap((names) =>
      select(this.element, ...names)
    )
      .filter((element) => !this.dependencies.some((dependency) => dependency.element === element));
  }

  /** Of a language: the IDs of the models that its users see. */
  get accessoryModels(): string[] {
    return select(this.element, "accessoryModels", "model").flatMap(({ attributes }) => {
      const reference = references.parseModelReference(attributes.modelUID ?? "");
      return typeof reference === "string" ? [] : reference.id;
    });
  }

  /** The version of each language that its models are written in. */
  get languageVersions(): VersionRecord[] {
    return this.versionList("languageVersions", "language").flatMap((element) => {
      const [, uuid = "", name] = /^l:([^:]*):(.*)/s.exec(element.attributes.slang ?? "") ?? [];
      const [id, version] = [references.parseUuid(uuid), references.parseInteger(element.attributes.version ?? "")];
      return id === undefined || version === undefined ? [] : { id, name, version, element };
    });
  }

  /** The version of each module that it sees. */
  get dependencyVersions(): VersionRecord[] {
    return this.versionList("dependencyVersions", "module").flatMap((element) => {
      const reference = references.parseModuleReference(element.attributes.reference ?? "");
      const version = references.parseInteger(element.attributes.version ?? "");
      return reference && version !== undefined ? { ...reference, version, element } : [];
    });
  }

  languageVersionOf(id: string): VersionRecord | undefined {
    return (this.versionsById ??= new Map(this.languageVersions.map((record) => [record.id, record]))).get(id);
  }

  placeOf(element: XmlElement = this.element, attribute?: string): Place {
    return { file: this.file, at: element.start, attribute };
  }
}

export function referenceTextOf({ text, attributes }: XmlElement): string {
  return attributes.generatorUID ?? attributes.module ?? attributes.name ?? text;
}

function typeOf(root: XmlElement): string {
  return root.attributes.type ?? "default";
}

function sourceRootsOf(root: XmlElement): (readonly [XmlElement, string])[] {
  const { contentPath, path } = root.attributes;
  if (contentPath === undefined && path !== undefined) return [[root, path]];
  return select(root, "sourceRoot").map((source) => {
    const { path, location = "" } = source.attributes;
    return [source, path ?? `${contentPath ?? "${module}"}/${location}`];
  });
}
