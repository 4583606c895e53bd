// The models and descriptors that a command is changing, and the way from them to changed files.
import { changesBetween, type FileChange } from "../../files/save.ts";
import { baseName, folderOf, joinPath } from "../../paths.ts";
import type { Model } from "../../project/model.ts";
import type { Module } from "../../project/module.ts";
import type { Project } from "../../project/project.ts";
import { quote } from "../../text.ts";
import { DescriptorEditor } from "../../tree/descriptor_edit.ts";
import { readModel } from "../../tree/read.ts";
import type { Undeclared } from "../../tree/read_indices.ts";
import { type ModelBytes, type ModelTree, TreeError } from "../../tree/tree.ts";
import { writeModel } from "../../tree/write.ts";
import { EditError } from "../edit_error.ts";

interface OpenModel {
  tree: ModelTree;
  stored: ModelBytes;
  /** The unchanged tree as it is written, which tells the files that an edit touched from those in another format. */
  untouched: ModelBytes;
}

export class Draft {
  private readonly models = new Map<Model, OpenModel>();
  private readonly descriptors = new Map<string, { editor: DescriptorEditor; stored: Uint8Array }>();

  /** The project stays as it was read. Only its own models are `writable`, unless others are given. */
  constructor(readonly project: Project, private writable?: ReadonlySet<Model | undefined>) {}

  get openModels(): Model[] {
    return [...this.models.keys()];
  }

  isOpen(model: Model): boolean {
    return this.models.has(model);
  }

  /**
   * The tree to change, read on first use. With `undeclared`, the model is being repaired, so all its files are written
   * anew. Throws an `EditError` for a model that is not the project's own, or that saving would damage.
   */
  tree(model: Model, undeclared?: Undeclared): ModelTree {
    const known = this.models.get(model);
    if (known) return known.tree;
    if (!(this.writable ??= new Set(this.project.models)).has(model)) {
      throw new EditError("MODEL_READ_ONLY", `${quote(model.path, Infinity)} is not one of the project's own models`);
    }
    return this.orRefuse(model, () => {
      if (model.target.faults.length > 0) throw new TreeError("not all files of this model can be read", ".model");
      const stored = new Map(model.load().map(({ path, source }) => [baseName(path), source.content]));
      const tree = readModel(stored, undeclared);
      this.models.set(model, { tree, stored, untouched: undeclared ? stored : writeModel(tree) });
      return tree;
    });
  }

  /** The editor of a module's descriptor, and the module's element in it. */
  descriptor(module: Module): [DescriptorEditor, DescriptorEditor["root"]] {
    const { file } = module;
    const text = this.project.store.text(file);
    if (module.fault || module.id === "" || "code" in text) {
      const shown = quote(this.project.show(file), Infinity);
      throw new EditError("MODEL_REFUSED", `the descriptor ${shown} needs a change, but has a fault; run mops check`);
    }
    const stored = text.source.content;
    if (!this.descriptors.has(file)) this.descriptors.set(file, { editor: new DescriptorEditor(stored), stored });
    const { editor } = this.descriptors.get(file)!;
    return [editor, editor.module(module.id)!];
  }

  /** Of all descriptors, and of all open models or some. */
  changes(models: readonly Model[] = this.openModels): FileChange[] {
    const ofDescriptors = [...this.descriptors].flatMap(([file, { editor, stored }]) => {
      const name = baseName(file);
      return changesBetween(folderOf(file), new Map([[name, stored]]), new Map([[name, editor.bytes]]));
    });
    return [...models.flatMap((model) => this.changesOf(model)), ...ofDescriptors];
  }

  private changesOf(model: Model): FileChange[] {
    const { tree, stored, untouched } = this.models.get(model)!;
    return changesBetween(folderOfModel(model), untouched, this.orRefuse(model, () => writeModel(tree)))
      .map((change) => ({ ...change, before: stored.get(baseName(change.path)) }));
  }

  private orRefuse<Result>(model: Model, step: () => Result): Result {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof TreeError)) throw error;
      const { file, location, message } = error;
      const place = this.project.show(joinPath(folderOfModel(model), file));
      throw new EditError(
        "MODEL_REFUSED",
        `${place}${location ? `:${location.line}:${location.column}` : ""}: ${message}`,
      );
    }
  }
}

function folderOfModel({ target: { kind, path } }: Model): string {
  return kind === "file-per-root" ? path : folderOf(path);
}

/** The project as it would be after some changes. */
export function projectAfter(project: Project, changes: readonly FileChange[]): Project {
  return project.with(new Map(changes.map(({ path, after }) => [path, after])));
}
