// Indexed models, and the way from a reference to its target.
import { EntryRow, LOCAL, NodeRow, NONE, ReferenceRow } from "../index/file_index.ts";
import { NodeTable } from "../index/node_table.ts";
import type { IndexedFile } from "../load/model_file.ts";
import type { Target } from "../load/targets.ts";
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
  readonly target: Target;
  readonly views: FileView[];
  /** Unknown if no file could be read as far as its `<model>` tag. */
  readonly reference: ModelReference | undefined;
  /** Whether all its nodes are indexed, so that one that is not found is missing. */
  readonly complete: boolean;
  private table?: NodeTable;

  constructor(target: Target, files: IndexedFile[]) {
    this.target = target;
    this.views = files.map((file) => new FileView(file));
    this.reference = this.head?.index.model;
    this.complete = target.kind !== "root-file" && !this.isUnread && files.every(({ index }) => index.state === "read");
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
    if (!this.table) (this.table = new NodeTable()).build(this.views.map(({ index }) => index));
    const position = this.table.find(cells, at);
    return position && { model: this, view: this.views[position.file], row: position.row };
  }

  roots(): NodePlace[] {
    return this.views.flatMap((view) => view.roots.map((row) => ({ model: this, view, row })));
  }

  get nodeCount(): number {
    return this.views.reduce((sum, { index }) => sum + index.nodes.length / NodeRow.width, 0);
  }
}

export class Workspace {
  private readonly byId = new Map<string, StoredModel[]>();

  constructor(readonly models: readonly StoredModel[]) {
    for (const model of models) {
      const id = model.reference?.id;
      if (id !== undefined && !this.byId.get(id)?.push(model)) this.byId.set(id, [model]);
    }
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
