// The read-only view of models and nodes that queries return and scripts see.
import { LOCAL, NodeRow, NONE, PropertyRow, ReferenceRow } from "../read/file_index.ts";
import { decimalOf, formatNodeReference } from "../mps/id_spelling.ts";
import type { FileView } from "./file_view.ts";
import type { NodePlace, StoredModel, Workspace } from "./workspace.ts";

/** A model. Its parts are read when first asked for. */
export interface Model {
  readonly name: string;
  /** Its model reference. */
  readonly reference: string;
  /** Its file, or its folder of root files. */
  readonly path: string;
  readonly roots: readonly Node[];
  /** All nodes, each before its children. */
  readonly nodes: readonly Node[];
}

/** A node. Its parts are read when first asked for, and one node is always the same object. */
export interface Node {
  /** In decimal, or a foreign ID with its `~`. */
  readonly id: string;
  /** The ID as the XML spells it. */
  readonly fileId: string;
  /** `modelReference/id`. */
  readonly reference: string;
  /** The qualified name of its concept. */
  readonly concept: string;
  readonly name: string | undefined;
  /** The role that it has in its parent. */
  readonly role: string | undefined;
  /** The values of the properties that are set, by name. */
  readonly properties: Readonly<Record<string, string>>;
  readonly references: readonly Reference[];
  readonly children: readonly Node[];
  readonly parent: Node | undefined;
  readonly model: Model;
  readonly file: string;
  readonly line: number;
}

/** A reference from a node. */
export interface Reference {
  readonly role: string;
  /** The reference of the target's model, if that is another. */
  readonly model: string | undefined;
  /** The target's ID, in decimal. */
  readonly id: string;
  /** The name that the target had when the reference was last saved. */
  readonly resolve: string | undefined;
  /** Absent if the target is missing, or its model is not on disk. */
  readonly target: Node | undefined;
  /** Whether the target's model is on disk and lacks it. */
  readonly broken: boolean;
}

/** Hands out the one view of each model and node of a workspace. */
export class Views {
  private readonly models = new Map<StoredModel, ModelView>();
  private readonly nodes = new Map<FileView, NodeView[]>();

  constructor(readonly workspace: Workspace) {}

  model(stored: StoredModel): ModelView {
    if (!this.models.has(stored)) this.models.set(stored, new ModelView(this, stored));
    return this.models.get(stored)!;
  }

  node(place: NodePlace): NodeView {
    let known = this.nodes.get(place.view);
    if (!known) this.nodes.set(place.view, known = new Array(place.view.nodeCount));
    return known[place.row / NodeRow.width] ??= new NodeView(this, place);
  }
}

export class ModelView implements Model {
  readonly #views: Views;
  readonly #stored: StoredModel;
  readonly name: string;
  readonly reference: string;
  readonly path: string;

  constructor(views: Views, stored: StoredModel) {
    this.#views = views;
    this.#stored = stored;
    this.path = stored.target.path;
    // Commands take a path wherever they take a model, so it can stand in for a broken reference.
    this.name = stored.reference?.name ?? this.path;
    this.reference = stored.reference?.text.trim() ?? this.path;
  }

  get roots(): NodeView[] {
    return this.#stored.roots().map((place) => this.#views.node(place));
  }

  get nodes(): NodeView[] {
    const model = this.#stored;
    return model.load().flatMap((view) =>
      Array.from({ length: view.nodeCount }, (_, node) => this.#views.node({ model, view, row: node * NodeRow.width }))
    );
  }
}

export class NodeView implements Node {
  readonly #views: Views;
  readonly #place: NodePlace;

  constructor(views: Views, place: NodePlace) {
    this.#views = views;
    this.#place = place;
  }

  /** Where a node lies in the index, which is no part of the public view. */
  static placeOf(node: Node): NodePlace {
    return (node as NodeView).#place;
  }

  /** Unlike `properties`, this keeps two properties that share a name. */
  static propertyListOf(node: Node): { name: string; value: string }[] {
    const { view, row } = NodeView.placeOf(node);
    const { properties } = view.index;
    return view.propertiesOf(row).flatMap((property) => {
      const name = (node as NodeView).#roleName(
        properties[property + PropertyRow.role],
        properties[property + PropertyRow.tag],
      );
      const value = view.valueOf(property);
      return value === undefined ? [] : { name, value };
    });
  }

  get id(): string {
    return decimalOf(this.fileId);
  }

  get fileId(): string {
    return this.#place.view.idOf(this.#place.row) ?? "";
  }

  get reference(): string {
    return formatNodeReference(this.model.reference, this.id);
  }

  get concept(): string {
    return this.#place.view.conceptOf(this.#place.row) ?? this.#unknownIndex(this.#cell(NodeRow.tag), "concept");
  }

  get name(): string | undefined {
    return this.#place.view.nameOf(this.#place.row);
  }

  get role(): string | undefined {
    return this.#cell(NodeRow.parent) === NONE
      ? undefined
      : this.#roleName(this.#cell(NodeRow.role), this.#cell(NodeRow.tag));
  }

  get properties(): Record<string, string> {
    const values: Record<string, string> = Object.create(null);
    for (const { name, value } of NodeView.propertyListOf(this)) values[name] ??= value;
    return values;
  }

  get references(): Reference[] {
    return this.#place.view.referencesOf(this.#place.row).map((row) => this.#toReference(row));
  }

  get children(): NodeView[] {
    const { model, view, row } = this.#place;
    return view.childrenOf(row).map((child) => this.#views.node({ model, view, row: child }));
  }

  get parent(): NodeView | undefined {
    const row = this.#cell(NodeRow.parent);
    return row === NONE ? undefined : this.#views.node({ ...this.#place, row });
  }

  get model(): ModelView {
    return this.#views.model(this.#place.model);
  }

  get file(): string {
    return this.#place.view.file.path;
  }

  get line(): number {
    return this.#place.view.locate(this.#cell(NodeRow.tag)).line;
  }

  /** Its own fields, without the views that they lead to. */
  toJSON(): object {
    const { concept, name, role, id, fileId, reference, file, line, properties } = this;
    return { concept, name, role, id, fileId, reference, file, line, properties: { ...properties } };
  }

  [Symbol.for("nodejs.util.inspect.custom")](): object {
    return this.toJSON();
  }

  #cell(column: number): number {
    return this.#place.view.index.nodes[this.#place.row + column];
  }

  #roleName(entry: number, tag: number): string {
    return this.#place.view.entryName(entry) ?? this.#unknownIndex(tag, "role");
  }

  #unknownIndex(tag: number, attribute: string): string {
    return `<unknown ${this.#place.view.attribute(tag, attribute) ?? attribute}>`;
  }

  #toReference(row: number): Reference {
    const { model, view } = this.#place;
    const { references } = view.index;
    const tag = references[row + ReferenceRow.tag];
    const imported = references[row + ReferenceRow.model];
    const outcome = this.#views.workspace.resolve(model, view, row);
    const target = typeof outcome === "object" ? this.#views.node(outcome) : undefined;
    const elsewhere = imported !== LOCAL && target?.model !== this.model;
    return {
      role: this.#roleName(references[row + ReferenceRow.role], tag),
      model: elsewhere ? target?.model.reference ?? view.entryName(imported) : undefined,
      id: decimalOf(view.targetIdOf(row)),
      resolve: view.attribute(tag, "resolve"),
      target,
      broken: outcome === "missing",
    };
  }
}
