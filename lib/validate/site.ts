// Answers a message's questions about the place of a fault.
import { findMeantTarget } from "../checks/meant_target.ts";
import { type Declaration, type MeantTarget, ROLE_KINDS, type Site } from "../findings/code.ts";
import type { Place } from "../findings/fault.ts";
import { baseName } from "../paths.ts";
import { STRUCTURE } from "../mps/known_ids.ts";
import type { Model, Surroundings } from "../project/model.ts";
import type { Document } from "../read/document.ts";
import { clip, quote, shortName } from "../text.ts";

/** By index, and by name. */
type DeclarationTable = Map<string, Declaration[]>;

/** The registry entries and imports of a model's files. */
export class Declarations {
  private readonly tables = new Map<Document, DeclarationTable>();
  private shared?: DeclarationTable;

  constructor(private readonly documents: Document[]) {}

  in(document: Document): DeclarationTable {
    if (!this.tables.has(document)) this.tables.set(document, tabulate(declarationsIn(document)));
    return this.tables.get(document)!;
  }

  /** MPS derives an index from an ID, so the files of a model mostly agree. */
  anywhere(): DeclarationTable {
    return this.shared ??= tabulate(
      this.documents.flatMap((document) =>
        declarationsIn(document).map((declaration) => ({ ...declaration, file: baseName(document.path) }))
      ),
    );
  }
}

function declarationsIn({ entries, imports }: Document): Declaration[] {
  return [
    ...imports.map((each): Declaration => ({
      kind: "import",
      index: each.get("index") ?? "",
      name: each.get("ref") ?? "",
    })),
    ...entries.map((each) => ({ kind: each.kind, index: each.get("index") ?? "", name: each.name })),
  ];
}

/** Keeps the first declaration of each kind. */
function tabulate(declarations: Declaration[]): DeclarationTable {
  const table: DeclarationTable = new Map();
  for (const declaration of declarations) {
    const { kind, index, name } = declaration;
    const plainName = kind === "import" ? /([^(/]*)\)$/.exec(name)?.[1] ?? name : shortName(name);
    for (const key of new Set([index, name, plainName])) {
      const known = table.get(key) ?? [];
      const isNew = !known.some((other) => other.kind === kind && (other.index === key) === (index === key));
      if (isNew) table.set(key, [...known, declaration]);
    }
  }
  return table;
}

/** `Book "Emma"`, or by its ID for a node without a name. */
export function nameNode(document: Document, node: number): string {
  const concept = clip(shortName(document.conceptOf(node)?.name || "node"));
  const name = document.nameOf(node) ?? document.valueIn(node, STRUCTURE.role);
  if (name !== undefined) return `${concept} ${quote(name)}`;
  const id = document.idOf(node);
  return id === undefined ? concept : `${concept} ${clip(id)}`;
}

export class FaultSite implements Site {
  constructor(
    private readonly project: Surroundings,
    private readonly declarations: Declarations,
    private readonly place: Place & { related?: Place },
    private readonly target?: Model,
  ) {}

  /** Only the messages of faults in models ask for more than an XML file has. */
  private get document(): Document {
    return this.project.store.peek(this.place.file) as Document;
  }

  get file(): string {
    return this.show(this.place.file);
  }

  get element(): string {
    return this.document.element(this.place.at!);
  }

  get attribute(): string {
    return this.place.attribute ?? "";
  }

  get value(): string {
    return this.get(this.attribute) ?? "";
  }

  get node(): string {
    return nameNode(this.document, this.place.node!);
  }

  get role(): string {
    const index = this.get("role");
    if (index === undefined) return "(no role)";
    const fits = (other: Declaration): boolean => other.kind === ROLE_KINDS[this.element] && other.index === index;
    return quote(this.declarations.in(this.document).get(index)?.find(fits)?.name ?? index);
  }

  get related(): Site {
    return new FaultSite(this.project, this.declarations, this.place.related!);
  }

  readonly get = (attribute: string): string | undefined => this.document.attribute(this.place.at!, attribute);

  readonly show = (path: string): string => this.project.show(path);

  meantTarget(): MeantTarget | undefined {
    const { document, project, target } = this;
    if (this.element !== "ref") return undefined;
    // The fault may lie in a model that depends on the target.
    const holdsIt = (model: Model | undefined): boolean =>
      !!model?.target.files.some(({ path }) => path === document.path);
    const model = holdsIt(target) ? target : project.findModels(document.index.model?.id ?? "").find(holdsIt);
    const [local, hint] = [this.get("node"), this.get("resolve")];
    const [, index, id] = /^(?:([^:]*):)?(.*)/s.exec(this.get("to") ?? "")!;
    return model && findMeantTarget(model, document, local === undefined ? { index, id, hint } : { id: local, hint });
  }

  declarationsOf(text: string): Declaration[] {
    return [...this.declarations.in(this.document).get(text) ?? [], ...this.declarations.anywhere().get(text) ?? []];
  }
}
