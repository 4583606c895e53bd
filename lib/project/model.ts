// Models and their nodes, which lead to each other. Members marked @internal are no part of the library's promise.
import type { Store } from "../files/store.ts";
import type { Target } from "../files/targets.ts";
import type { Place } from "../findings/fault.ts";
import { decimalOf, formatNodeReference, keyOfId } from "../mps/id_spelling.ts";
import { NAME_PROPERTY } from "../mps/known_ids.ts";
import type { ModelReference } from "../mps/references.ts";
import type { Document } from "../read/document.ts";
import type { Entry } from "../read/entries.ts";
import { type Extent, isBinaryModel, type ModelFile } from "../read/file_index.ts";
import { type NodePosition, NodeTable } from "../read/node_table.ts";
import type { Module } from "./module.ts";

/** A reference's target is `missing` only if its model was read in full, and is no doubtful library. */
export type Resolution = Node | "missing" | "unknown";

/** What a model asks of its project. */
export interface Surroundings {
  readonly store: Store;
  readonly doubts: { mayHide(model: Model): boolean };
  moduleAt(path: string): Module | undefined;
  findModels(id: string, from?: Module): readonly Model[];
  /** The declared name of a concept or feature if its language is at hand, or else the registry's. */
  nameOf(entry: Entry, from: Model): string;
  show(path: string): string;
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
  /** Absent if the target is missing, or its model is not at hand. */
  readonly target: Node | undefined;
  /** Whether the target's model is at hand and lacks it. */
  readonly broken: boolean;
}

/** A model. Its files are read once, when its nodes are first needed; later changes to them do not reach it. */
export class Model {
  /** @internal Under its real path. */
  readonly target: Target;
  /** @internal */
  readonly surroundings: Surroundings;
  #documents?: Document[];
  #head?: Document | null;
  #module?: Module | null;
  #table?: NodeTable;
  readonly #nodes = new Map<Document, Node[]>();

  /** @internal */
  constructor(surroundings: Surroundings, target: Target) {
    this.surroundings = surroundings;
    this.target = target;
  }

  // Commands take a path wherever they take a model, so it can stand in for a broken reference.
  get name(): string {
    return this.identity?.name ?? this.path;
  }

  /** Its model reference. */
  get reference(): string {
    return this.identity?.text.trim() ?? this.path;
  }

  /** Its file, or its folder of root files. */
  get path(): string {
    return this.surroundings.show(this.target.path);
  }

  get roots(): readonly Node[] {
    return this.load().flatMap((document) => document.roots.map((root) => this.node(document, root)));
  }

  /** All nodes, each before its children. */
  get nodes(): readonly Node[] {
    return this.load().flatMap((document) =>
      Array.from({ length: document.nodeCount }, (_, node) => this.node(document, node))
    );
  }

  /** @internal The file whose `<model>` tag names the model, read at least that far. */
  get head(): Document | undefined {
    if (this.#head !== undefined) return this.#head ?? undefined;
    const { target: { files }, surroundings: { store } } = this;
    const isNamed = (file: ModelFile): boolean => store.document(file, "name").index.model !== undefined;
    const named = files.find((file) => file.role === "header" && isNamed(file)) ?? files.find(isNamed);
    return (this.#head = named ? store.document(named, "name") : null) ?? undefined;
  }

  /** @internal Unknown if no file could be read as far as a valid `<model>` tag. */
  get identity(): ModelReference | undefined {
    return this.head?.index.model;
  }

  /** @internal */
  get module(): Module | undefined {
    if (this.#module === undefined) this.#module = this.surroundings.moduleAt(this.target.path) ?? null;
    return this.#module ?? undefined;
  }

  /** @internal Whether it is the one in which its language declares its concepts. */
  get isStructure(): boolean {
    return this.module?.kind === "language" && this.identity?.name === `${this.module.name}.structure`;
  }

  /** @internal Its files, read at least this far. */
  load(extent: Extent = "whole"): Document[] {
    const read = (): Document[] => this.target.files.map((file) => this.surroundings.store.document(file, extent));
    return extent === "whole" ? this.#documents ??= read() : this.#documents ?? read();
  }

  /** @internal Whether a file of it imports a model whose ID passes a test. */
  imports(isWanted: (id: string) => boolean): boolean {
    return this.load("imports").some(({ index }) => index.imports.some(isWanted));
  }

  /** @internal The file with its used languages and declared imports. */
  get header(): Document | undefined {
    return this.load("head").find(({ index }) => index.role !== "root" && index.state !== "unread");
  }

  /** @internal Those of its files that have been read, however far. */
  get documentsSoFar(): Document[] {
    return this.target.files.flatMap(({ path }) => this.surroundings.store.peek(path) as Document ?? []);
  }

  /** @internal Whether, in what has been read so far, a file is broken or nodes lie in misplaced elements. */
  get isUnread(): boolean {
    return this.target.faults.length > 0 ||
      this.documentsSoFar.some(({ index }) => index.state === "unread" || index.strayIds.length > 0);
  }

  /** @internal Whether all its nodes can be seen, so that one that is not found is missing. */
  isComplete(): boolean {
    this.load();
    return this.target.kind !== "root-file" && !this.isUnread;
  }

  /** @internal */
  node(document: Document, number: number): Node {
    let known = this.#nodes.get(document);
    if (!known) this.#nodes.set(document, known = new Array(document.nodeCount));
    return known[number] ??= new Node(this, document, number);
  }

  /** @internal By its ID as files spell it. */
  find(fileId: string): Node | undefined {
    const key = keyOfId(fileId);
    return key && this.#nodeAt(this.table.find(key));
  }

  /** @internal The target of a reference in one of its files. */
  resolve(document: Document, reference: number): Resolution {
    const copies = this.#holdersOf(document, reference);
    for (let at = 0; at < copies.length; at++) {
      const found = copies[at].#nodeAt(copies[at].table.targetOf(document.index, reference));
      if (found) return found;
    }
    const lacksIt = (copy: Model): boolean => copy.isComplete() && !this.surroundings.doubts.mayHide(copy);
    return copies.length > 0 && copies.every(lacksIt) ? "missing" : "unknown";
  }

  /** The copies of the model that a reference leads to. */
  #holdersOf(document: Document, reference: number): readonly Model[] {
    if (document.isLocal(reference)) return [this];
    const id = document.referenceImport(reference)?.modelId;
    if (!id) return [];
    return id === this.identity?.id && this.target.kind !== "root-file"
      ? [this]
      : this.surroundings.findModels(id, this.module);
  }

  /** @internal The node with the ID of one in another model. */
  twinOf({ document, number }: Node): Node | undefined {
    return this.#nodeAt(this.table.firstLike(document.index, number));
  }

  /** @internal */
  get table(): NodeTable {
    return this.#table ??= new NodeTable(
      this.load().map(({ index }) => index),
      (count) => this.surroundings.store.arena.cells(count),
    );
  }

  #nodeAt(position: NodePosition | undefined): Node | undefined {
    return position && this.node(this.load()[position.file], position.node);
  }

  /** Its own fields, without its nodes. */
  toJSON(): object {
    return { name: this.name, reference: this.reference, path: this.path };
  }

  [Symbol.for("nodejs.util.inspect.custom")](): object {
    return this.toJSON();
  }
}

/** A node. One node is always the same object. */
export class Node {
  readonly model: Model;
  /** @internal */
  readonly document: Document;
  /** @internal Its number in that document. */
  readonly number: number;

  /** @internal */
  constructor(model: Model, document: Document, number: number) {
    this.model = model;
    this.document = document;
    this.number = number;
  }

  /** In decimal, or a foreign ID with its `~`. */
  get id(): string {
    return decimalOf(this.fileId);
  }

  /** The ID as the XML spells it. */
  get fileId(): string {
    return this.document.idOf(this.number) ?? "";
  }

  /** `modelReference/id`. */
  get reference(): string {
    return formatNodeReference(this.model.reference, this.id);
  }

  /** The qualified name of its concept. */
  get concept(): string {
    return this.#nameOf(this.conceptEntry, () => this.place("concept"));
  }

  get name(): string | undefined {
    return this.document.nameOf(this.number);
  }

  /** The role that it has in its parent. */
  get role(): string | undefined {
    return this.parent && this.#nameOf(this.roleEntry, () => this.place("role"));
  }

  /** The values of the properties that are set, by name. */
  get properties(): Readonly<Record<string, string>> {
    const values: Record<string, string> = Object.create(null);
    for (const { name, value, id } of this.propertyList) {
      if (id === NAME_PROPERTY || !(name in values)) values[name] = value;
    }
    return values;
  }

  get references(): readonly Reference[] {
    const { document } = this;
    return lastOfEachRole(document.referencesOf(this.number), (each) => document.referenceRole(each))
      .map((reference) => this.#toReference(reference));
  }

  get children(): readonly Node[] {
    return this.document.childrenOf(this.number).map((child) => this.model.node(this.document, child));
  }

  get parent(): Node | undefined {
    const parent = this.document.parentOf(this.number);
    return parent < 0 ? undefined : this.model.node(this.document, parent);
  }

  get file(): string {
    return this.model.surroundings.show(this.document.path);
  }

  /** A node in a binary model has none. */
  get line(): number | undefined {
    return isBinaryModel(this.document.path) ? undefined : this.document.locate(this.place().at!).line;
  }

  /** @internal */
  get conceptEntry(): Entry | undefined {
    return this.document.conceptOf(this.number);
  }

  /** @internal */
  get roleEntry(): Entry | undefined {
    return this.document.roleOf(this.number);
  }

  /** @internal Unlike `properties`, this keeps two properties that share a name. */
  get propertyList(): { id: string | undefined; name: string; value: string }[] {
    const { document } = this;
    return lastOfEachRole(document.propertiesOf(this.number), (each) => document.propertyRole(each)).flatMap(
      (property) => {
        const [role, value] = [document.propertyRole(property), document.propertyValue(property)];
        const name = this.#nameOf(role, () => document.propertyPlace(property, "role"));
        return value === undefined ? [] : { id: role?.id, name, value };
      },
    );
  }

  /** @internal This and the next three take the ID of a feature. */
  valueIn(id: string): string | undefined {
    return this.document.valueIn(this.number, id);
  }

  /** @internal */
  childrenIn(id: string): Node[] {
    const { document, model } = this, found = [];
    for (const child of document.childrenOf(this.number)) {
      if (document.roleOf(child)?.id === id) found.push(model.node(document, child));
    }
    return found;
  }

  /** @internal The number of a reference in its document. */
  referenceIn(id: string): number | undefined {
    return this.document.referencesOf(this.number).findLast((each) => this.document.referenceRole(each)?.id === id);
  }

  /** @internal */
  targetIn(id: string): Node | undefined {
    const reference = this.referenceIn(id);
    const target = reference === undefined ? "missing" : this.model.resolve(this.document, reference);
    return typeof target === "object" ? target : undefined;
  }

  /** @internal */
  place(attribute?: string): Place {
    return this.document.nodePlace(this.number, attribute);
  }

  /** @internal That of a property's value or, if it is not set, of the node. */
  placeOfValue(id: string): Place {
    const { document } = this;
    const property = document.propertiesOf(this.number).findLast((each) => document.propertyRole(each)?.id === id);
    return property === undefined ? this.place() : document.propertyPlace(property, "value");
  }

  /** Its own fields, without the nodes and the model that they lead to. */
  toJSON(): object {
    const { concept, name, role, id, fileId, reference, file, line, properties } = this;
    return { concept, name, role, id, fileId, reference, file, line, properties: { ...properties } };
  }

  [Symbol.for("nodejs.util.inspect.custom")](): object {
    return this.toJSON();
  }

  #nameOf(entry: Entry | undefined, placeOfIndex: () => Place): string {
    if (entry) return this.model.surroundings.nameOf(entry, this.model);
    const { at, attribute } = placeOfIndex();
    return `<unknown ${this.document.attribute(at!, attribute!) ?? attribute}>`;
  }

  #toReference(reference: number): Reference {
    const { model, document } = this;
    const outcome = model.resolve(document, reference);
    const target = typeof outcome === "object" ? outcome : undefined;
    const elsewhere = !document.isLocal(reference) && target?.model !== model;
    return {
      role: this.#nameOf(document.referenceRole(reference), () => document.referencePlace(reference, "role")),
      model: elsewhere ? target?.model.reference ?? document.referenceImport(reference)?.get("ref") : undefined,
      id: decimalOf(document.targetIdOf(reference)),
      resolve: document.hintOf(reference),
      target,
      broken: outcome === "missing",
    };
  }
}

/** Of a repeated property or reference, MPS keeps the last. */
function lastOfEachRole(numbers: number[], roleOf: (number: number) => Entry | undefined): number[] {
  if (numbers.length < 2) return numbers;
  const last = new Map(numbers.map((number) => [roleOf(number) ?? number, number]));
  return [...last.values()];
}
