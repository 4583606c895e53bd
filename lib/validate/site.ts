// Answers a message's questions about the place of a fault.
import { type Declaration, type IndexKind, ROLE_KINDS, type Site } from "../findings/code.ts";
import { EntryRow, type Fault, type Place } from "../read/file_index.ts";
import type { IndexedFile } from "../files/model_file.ts";
import { baseName } from "../paths.ts";
import { Kind, type Rule, RULES } from "../mps/grammar.ts";
import { clip, quote } from "../text.ts";
import { FileView, shortName } from "../view/file_view.ts";

const INDEX_KINDS: Record<number, IndexKind> = {
  [Kind.concept]: "concept",
  [Kind.propertyEntry]: "property",
  [Kind.referenceEntry]: "reference",
  [Kind.childEntry]: "child",
  [Kind.import]: "import",
};

type Declarations = Map<string, Declaration[]>;

/** The text of a target's files, each read at most once. */
export class TargetText {
  private readonly views = new Map<IndexedFile, FileView>();
  private readonly declarations = new Map<IndexedFile, Declarations>();
  private firstDeclarations?: Declarations;

  constructor(private readonly files: IndexedFile[]) {}

  view(file: IndexedFile): FileView {
    let view = this.views.get(file);
    if (!view) this.views.set(file, view = new FileView(file));
    return view;
  }

  /** A file's declarations, by index. */
  declaredIn(file: IndexedFile): Declarations {
    let byIndex = this.declarations.get(file);
    if (byIndex) return byIndex;
    this.declarations.set(file, byIndex = new Map());
    const view = this.view(file);
    const { entries } = file.index;
    for (let row = 0; row < entries.length; row += EntryRow.width) {
      const declaration = { kind: INDEX_KINDS[entries[row + EntryRow.kind]], name: view.entryName(row)! };
      declare(byIndex, view.attribute(entries[row + EntryRow.tag], "index") ?? "", declaration);
    }
    return byIndex;
  }

  /** The declarations of all files. MPS derives an index from an ID, so the files of a model mostly agree. */
  declaredAnywhere(): Declarations {
    if (this.firstDeclarations) return this.firstDeclarations;
    const byIndex: Declarations = this.firstDeclarations = new Map();
    for (const file of this.files) {
      for (const [index, declarations] of this.declaredIn(file)) {
        for (const declaration of declarations) declare(byIndex, index, { ...declaration, file: baseName(file.path) });
      }
    }
    return byIndex;
  }
}

/** Keeps the first declaration of each kind. */
function declare(byIndex: Declarations, index: string, declaration: Declaration): void {
  const known = byIndex.get(index) ?? [];
  if (!known.some(({ kind }) => kind === declaration.kind)) byIndex.set(index, [...known, declaration]);
}

/** `Book "Emma"`, or by its ID for a node without a name. */
function describeNode(view: FileView, node: number): string {
  const concept = clip(shortName(view.conceptOf(node) || "node"));
  const name = view.nameOf(node);
  if (name !== undefined) return `${concept} ${quote(name)}`;
  const id = view.idOf(node);
  return id === undefined ? concept : `${concept} ${clip(id)}`;
}

export class FaultSite implements Site {
  constructor(
    private readonly text: TargetText,
    private readonly file: IndexedFile,
    private readonly fault: Place & Partial<Fault>,
    private readonly relatedFile: IndexedFile = file,
  ) {}

  get element(): string {
    return this.text.view(this.file).element(this.fault.at!);
  }

  get attribute(): string {
    return this.fault.attribute ?? "";
  }

  get value(): string {
    return this.get(this.attribute) ?? "";
  }

  get detail(): string {
    return this.fault.detail ?? "";
  }

  get rule(): Rule {
    return RULES.find((rule) => rule.kind === this.fault.kind)!;
  }

  get node(): string {
    return describeNode(this.text.view(this.file), this.fault.node!);
  }

  get role(): string {
    const index = this.get("role");
    if (index === undefined) return "(no role)";
    const declarations = this.text.declaredIn(this.file).get(index);
    return quote(declarations?.find(({ kind }) => kind === ROLE_KINDS[this.element])?.name ?? index);
  }

  get related(): Site {
    return new FaultSite(this.text, this.relatedFile, this.fault.related!);
  }

  readonly get = (attribute: string): string | undefined =>
    this.text.view(this.file).attribute(this.fault.at!, attribute);

  declarationsOf(index: string): Declaration[] {
    return [...this.text.declaredIn(this.file).get(index) ?? [], ...this.text.declaredAnywhere().get(index) ?? []];
  }
}
