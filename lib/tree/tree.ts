// A model as plain, mutable data. It holds IDs and never indices, so a node can move to any other tree as it is.
import type { ModelReference } from "../mps/references.ts";
import type { ConceptEntry, FeatureEntry, LanguageEntry } from "./entries.ts";

export interface TreeNode {
  /** In file spelling, and not always valid or unique. */
  id: string;
  concept: ConceptEntry;
  /** Its role in its parent. That of a root is not written. */
  role: FeatureEntry | undefined;
  properties: TreeProperty[];
  references: TreeReference[];
  userObjects: { key: string; value: string | undefined }[];
  /** Of all roles, in the file's order. */
  children: TreeNode[];
}

export interface TreeProperty {
  role: FeatureEntry;
  /** Undefined where the element has no value, which MPS reads as unset. */
  value: string | undefined;
}

export interface TreeReference {
  role: FeatureEntry;
  /** The target's model, also if that is the node's own; compare them by `id`. A dynamic reference has none. */
  model: ModelReference | undefined;
  /** The target's ID in file spelling, or `^` for a dynamic reference. */
  id: string;
  /** The `resolve` attribute. */
  hint: string | undefined;
}

export interface TreeImport {
  model: ModelReference;
  /** The writer derives implicit imports from the references. Only a lone header keeps those that it has. */
  implicit: boolean;
  /** Counts only for a lone header or root file, whose indices belong to a model that is not at hand. */
  index?: string;
}

/** `header` and `root` are one file of a file-per-root model, taken alone. */
export type Layout = "standalone" | "file-per-root" | "header" | "root";

/** What the writer keeps of a file that was read. */
export interface StoredFile {
  name: string;
  lineEnd: "\n" | "\r\n";
  /** The root that a root file held. While its name stays, so does the file's. */
  root?: { id: string; name: string | undefined };
}

export interface ModelTree {
  reference: ModelReference;
  layout: Layout;
  /** The model's one file, or its header and then its root files. A new model lists only the first. */
  files: StoredFile[];
  attributes: { name: string; value: string }[];
  usedLanguages: { id: string; name: string; version: number }[];
  engagedLanguages: LanguageEntry[];
  /** These two hold module references, `id(name)`. Generation parts are an old form of engaged languages. */
  generationParts: string[];
  devkits: string[];
  imports: TreeImport[];
  roots: TreeNode[];
}

/** The bytes of a model's files by their names, without folders. */
export type ModelBytes = Map<string, Uint8Array>;

export const HEADER_NAME = ".model";
const NAME_KEY = "ceab5195-25ea-4f22-9b92-103b95ca8c0c/1169194658468/1169194664001";

/** A file that cannot be read without loss, or a tree that cannot be written. */
export class TreeError extends Error {
  override name = "TreeError";

  constructor(message: string, readonly file: string, readonly location?: { line: number; column: number }) {
    super(message);
  }
}

/** A model without content. The file name {@link HEADER_NAME} makes it file-per-root. */
export function newModel(reference: ModelReference, fileName: string): ModelTree {
  return {
    reference,
    layout: fileName === HEADER_NAME ? "file-per-root" : "standalone",
    files: [{ name: fileName, lineEnd: "\n" }],
    attributes: [],
    usedLanguages: [],
    engagedLanguages: [],
    generationParts: [],
    devkits: [],
    imports: [],
    roots: [],
  };
}

export function newNode(id: string, concept: ConceptEntry, role?: FeatureEntry): TreeNode {
  return { id, concept, role, properties: [], references: [], userObjects: [], children: [] };
}

/** The `name` of INamedConcept. */
export function nameOf(node: TreeNode): string | undefined {
  return node.properties.find(({ role }) => role.key === NAME_KEY)?.value;
}

/** Visits the nodes and all below them in the file's order. Unlike recursion, it copes with any depth. */
export function visitNodes(
  roots: readonly TreeNode[],
  visit: (node: TreeNode, parent: TreeNode | undefined) => void,
): void {
  const nodes = roots.toReversed();
  const parents: TreeNode[] = [];
  for (let node; (node = nodes.pop());) {
    visit(node, parents.pop());
    for (let at = node.children.length - 1; at >= 0; at--) {
      nodes.push(node.children[at]);
      parents.push(node);
    }
  }
}
