// Indexed models, and the way from a reference to its target.
import { EntryRow, keepRows, LOCAL, NONE, ReferenceRow } from "../read/file_index.ts";
import { NodeTable } from "../read/node_table.ts";
import { type IndexedFile, indexFile, type ModelFile } from "../files/model_file.ts";
import type { Target } from "../files/targets.ts";
import type { ModelReference } from "../mps/references.ts";
import { FileView } from "./file_view.ts";

/** A node: its model, its file and its row there. */
export interface NodePlace {
  model: StoredModel;
  view: FileView;
  row: number;
}

/** One model as it lies on disk. */
export class StoredModel {
  /** Unknown if no file could be read as far as a valid `<model>` tag. */
  readonly reference: ModelReference | undefined;
  views: FileView[] = [];
  private table?: NodeTable;

  constructor(readonly target: Target, files: IndexedFile[]) {
    this.fill(files);
    this.reference = this.head?.index.model;
  }

  /** Reads a model on this thread. */
  static read(target: Target): StoredModel {
    return new StoredModel(target, target.files.map(indexNow));
  }

  fill(files: IndexedFile[]): void {
    this.views = files.map((file) => new FileView(file));
  }

  /** Whether a filter left some of its files unindexed. */
  get isSkipped(): boolean {
    return this.views.some(({ index }) => index.state === "skipped");
  }

  /** Its files, after indexing those that were skipped. */
  load(): FileView[] {
    if (this.isSkipped) this.fill(this.target.files.map(indexNow));
    return this.views;
  }

  /** Whether all its nodes can be seen, so that one that is not found is missing. */
  get complete(): boolean {
    this.load();
    return this.target.kind !== "root-file" && !this.isUnread;
  }

  /** The file whose `<model>` tag names the model. */
  get head(): FileView | undefined {
    const named = this.views.filter(({ index }) => index.model);
    return named.find(({ file }) => file.role === "header") ?? named[0];
  }

  /** Whether some nodes could not be read: a file is broken, or they lie in misplaced elements. */
  get isUnread(): boolean {
    return this.target.failures.length > 0 ||
      this.views.some(({ index }) => index.state === "unread" || index.strayIds.length > 0);
  }

  /** The node with the ID in three cells. */
  find(cells: Int32Array, at: number): NodePlace | undefined {
    if (!this.table) (this.table = new NodeTable()).build(this.load().map(({ index }) => index));
    const position = this.table.find(cells, at);
    return position && { model: this, view: this.views[position.file], row: position.row };
  }

  roots(): NodePlace[] {
    return this.load().flatMap((view) => view.roots.map((row) => ({ model: this, view, row })));
  }
}

function indexNow(file: ModelFile): IndexedFile {
  const index = indexFile(file);
  keepRows(index);
  return { ...file, index };
}

export class Workspace {
  private readonly byId = new Map<string, StoredModel[]>();

  readonly models: StoredModel[] = [];

  constructor(models: readonly StoredModel[]) {
    for (const model of models) this.add(model);
  }

  add(model: StoredModel): StoredModel {
    const id = model.reference?.id;
    if (id !== undefined && !this.byId.get(id)?.push(model)) this.byId.set(id, [model]);
    this.models.push(model);
    return model;
  }

  /** Usually one model, but an ID may be stored twice. */
  copiesOf(modelId: string | undefined): readonly StoredModel[] {
    return this.byId.get(modelId!) ?? [];
  }

  /** The target of a row of references. It is `missing` only if every copy of its model was read in full. */
  resolve(model: StoredModel, view: FileView, row: number): NodePlace | "missing" | "unknown" {
    const { references } = view.index;
    const local = references[row + ReferenceRow.model] === LOCAL;
    const copies = local ? [model] : this.copiesOf(importedModelOf(view, row));
    for (const copy of copies) {
      const found = copy.find(references, row + ReferenceRow.id);
      if (found) return found;
    }
    const whole = copies.filter(({ target }) => target.kind !== "root-file");
    return whole.length > 0 && whole.every(({ complete }) => complete) ? "missing" : "unknown";
  }
}

/** The ID of the model that a row of references points into, unless it is local or faulty. */
export function importedModelOf({ index }: FileView, row: number): string | undefined {
  const entry = index.references[row + ReferenceRow.model];
  return entry === LOCAL || entry === NONE ? undefined : index.imports[index.entries[entry + EntryRow.owner]];
}
