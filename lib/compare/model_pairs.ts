// Which model of one version is which of the other, and which node.
import { folderOf } from "../paths.ts";
import type { ModelTree, TreeNode, TreeReference } from "../tree/tree.ts";
import { visitNodes } from "../tree/tree.ts";
import { identicalTrees } from "./fields.ts";
import { type Both, mapBoth, type StoredVersion } from "./stored_versions.ts";

export interface ComparedFile extends StoredVersion {
  bytes: Uint8Array;
  tree: ModelTree;
}

/** The changed files of a model. Its other root files, and often its header, are not read. */
export interface ModelVersion {
  key: string;
  path: string;
  reference: ModelTree["reference"];
  /** The tree with its languages and imports. */
  head: ModelTree | undefined;
  files: ComparedFile[];
  /** In the files' order, without the roots that are the same in both versions. */
  nodes: Located[];
}

export type ModelPair = Both<ModelVersion | undefined>;

/** A node of one version. */
export interface Located {
  node: TreeNode;
  parent: Located | undefined;
  root: Located;
  children: Located[];
  /** Among the children in its role. */
  index: number;
  file: ComparedFile;
  model: ModelVersion;
  /** The same node in the other version. */
  twin: Located | undefined;
}

/** Pairs by the first key, then what is left by the next. The rest stands alone. */
export function pairUp<Item>(
  { before, after }: Both<Item[]>,
  ...keys: ((item: Item) => string | undefined)[]
): Both<Item | undefined>[] {
  const formerOf = new Map<Item, Item>(), left = new Set(before);
  for (const keyOf of keys) {
    const candidates = Map.groupBy([...left].reverse(), keyOf);
    candidates.delete(undefined);
    for (const item of after) {
      const former = formerOf.has(item) ? undefined : candidates.get(keyOf(item))?.pop();
      if (former && left.delete(former)) formerOf.set(item, former);
    }
  }
  return [
    ...after.map((item) => ({ before: formerOf.get(item), after: item })),
    ...[...left].map((item) => ({ before: item, after: undefined })),
  ];
}

export class ModelPairs {
  readonly pairs: ModelPair[];
  /** The model that took the place of a model, by its ID, or that got a node, by both IDs. */
  private readonly successors = new Map<string, string>();

  constructor(files: Both<ComparedFile[]>) {
    const idOf = ({ reference }: ModelVersion): string => reference.id;
    this.pairs = pairUp(
      mapBoth(files, toModels),
      (model) => `${idOf(model)} ${model.key}`,
      ({ head }) => head?.reference.id,
      ({ key }) => key,
    );
    for (const pair of this.pairs) {
      locateChanged(pair);
      // Root files alone may have left their model, and the targets in its other files behind.
      if (pair.before?.head && pair.after?.head) this.successors.set(idOf(pair.before), idOf(pair.after));
      link(mapBoth(pair, (model) => model?.nodes ?? []), ({ node }) => node.id);
    }
    // IDs are unique only within a model, so between models the concept must fit too.
    const single = (version: keyof ModelPair): Located[] =>
      this.pairs.flatMap((pair) => pair[version]?.nodes.filter(({ twin }) => !twin) ?? []);
    const before = single("before");
    if (before.length > 0) link({ before, after: single("after") }, ({ node }) => `${node.id} ${node.concept.id}`);
    for (const { model, node, twin } of this.pairs.flatMap((pair) => pair.before?.nodes ?? [])) {
      if (twin && twin.model.reference.id !== idOf(model)) {
        this.successors.set(`${idOf(model)} ${node.id}`, idOf(twin.model));
      }
    }
  }

  /** Whether a reference still has its target, which is now in another model. */
  readonly follows = ({ model, id }: TreeReference, after: TreeReference): boolean =>
    !!model && !!after.model && id === after.id &&
    (this.successors.get(`${model.id} ${id}`) ?? this.successors.get(model.id)) === after.model.id;
}

function toModels(files: ComparedFile[]): ModelVersion[] {
  const placeOf = (path: string, { tree, key }: ComparedFile): string =>
    tree.layout === "standalone" || key === "." ? path : folderOf(path);
  return [...Map.groupBy(files, (file) => `${file.tree.reference.id} ${placeOf(file.key, file)}`).values()].map(
    (files) => {
      const [first] = files, head = files.find(({ tree }) => tree.layout !== "root")?.tree;
      const { reference } = head ?? first.tree;
      return { key: placeOf(first.key, first), path: placeOf(first.path, first), reference, head, files, nodes: [] };
    },
  );
}

/** Nodes that share a key pair up in the order of the files. */
function link({ before, after }: Both<Located[]>, keyOf: (node: Located) => string): void {
  if (before.length === 0 || after.length === 0) return;
  const first = new Map<string, Located | undefined>(), next = new Map<Located, Located>();
  for (const node of before.toReversed()) {
    const key = keyOf(node), later = first.get(key);
    if (later) next.set(node, later);
    first.set(key, node);
  }
  for (const node of after) {
    const key = keyOf(node), twin = node.twin = first.get(key);
    if (!twin) continue;
    twin.twin = node;
    first.set(key, next.get(twin));
  }
}

function locateChanged(pair: ModelPair): void {
  const roots = mapBoth(pair, (model) => model?.files.flatMap(({ tree }) => tree.roots) ?? []);
  const unchanged = new Set(
    pairUp(roots, ({ id }) => id).flatMap(({ before, after }) =>
      before && after && identicalTrees(before, after) ? [before, after] : []
    ),
  );
  for (const model of [pair.before, pair.after]) {
    for (const file of model?.files ?? []) {
      for (const root of file.tree.roots) if (!unchanged.has(root)) locate(root, file, model!);
    }
  }
}

function locate(top: TreeNode, file: ComparedFile, model: ModelVersion): void {
  let last: Located | undefined;
  visitNodes([top], (node, above) => {
    let parent = last;
    while (parent && parent.node !== above) parent = parent.parent;
    const index = (parent?.children.findLast((sibling) => sibling.node.role!.key === node.role!.key)?.index ?? -1) + 1;
    last = { node, parent, root: parent?.root!, children: [], index, file, model, twin: undefined };
    last.root ??= last;
    parent?.children.push(last);
    model.nodes.push(last);
  });
}
