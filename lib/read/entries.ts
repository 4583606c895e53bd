// What a file declares before its nodes: registry entries, imports and the modules that it names.
import { type ModelReference, parseModelReference, type Refusal } from "../mps/references.ts";
import type { XmlFile } from "../xml/file.ts";

export type FeatureKind = "property" | "reference" | "child";

/** A concept or feature in a file's registry. */
export class Entry {
  /** The concept that a feature is listed under; a concept's is itself. */
  readonly owner: Entry;
  private knownName?: string;

  /** `number` counts the entries and imports of the file. `language` is a UUID, and `id` a signed decimal. */
  constructor(
    private readonly file: XmlFile,
    readonly at: number,
    readonly number: number,
    readonly kind: FeatureKind | "concept",
    readonly language: string,
    readonly id: string,
    owner?: Entry,
  ) {
    this.owner = owner ?? this;
  }

  /** Qualified, for a concept. It may be outdated, since MPS goes by IDs. */
  get name(): string {
    return this.knownName ??= this.get("name") ?? "";
  }

  get(attribute: "name" | "index" | "flags" | "stub" | "unordered"): string | undefined {
    return this.file.attribute(this.at, attribute);
  }
}

export class Import {
  private parsed?: ModelReference | Refusal;

  /** `modelId` is "" where the reference is invalid. */
  constructor(private readonly file: XmlFile, readonly at: number, readonly number: number, readonly modelId: string) {}

  get reference(): ModelReference | undefined {
    const parsed = this.parsed ??= parseModelReference(this.get("ref") ?? "");
    return typeof parsed === "string" ? undefined : parsed;
  }

  /** Only an alias that MPS derives, not a dependency that the model declares. */
  get isImplicit(): boolean {
    return this.get("implicit")?.toLowerCase() === "true";
  }

  get(attribute: "ref" | "index" | "implicit"): string | undefined {
    return this.file.attribute(this.at, attribute);
  }
}

/** A tag that names a module. `language` is that of the registry. */
export interface ModuleUse {
  kind: "use" | "engage" | "devkit" | "generationPart" | "language";
  at: number;
  id: string;
  name: string;
  version?: number;
}
