// The three searches. Each scans the index, and makes views only of what it finds.
import { EntryRow, LOCAL, NodeRow, NONE, ReferenceRow } from "../read/file_index.ts";
import { Kind } from "../mps/grammar.ts";
import { readingsOfId } from "../mps/id_spelling.ts";
import { parseModelReference } from "../mps/references.ts";
import { compareText } from "../text.ts";
import type { FileView } from "../view/file_view.ts";
import { importedModelOf, type NodePlace, type StoredModel } from "../view/workspace.ts";
import { modelIdIn } from "./address.ts";
import type { Concepts, InstanceTest } from "./concepts.ts";
import { rankName } from "./name_pattern.ts";

/** A range of a file's nodes: all of them, or one subtree. */
export interface Area {
  model: StoredModel;
  view: FileView;
  start: number;
  end: number;
}

export function areasOf(models: readonly StoredModel[]): Area[] {
  return models.flatMap((model) =>
    model.views.map((view) => ({ model, view, start: 0, end: view.index.nodes.length }))
  );
}

/** A node's descendants follow it directly. */
export function subtreeOf({ model, view, row }: NodePlace): Area {
  const { nodes } = view.index;
  let end = row + NodeRow.width;
  while (end < nodes.length && nodes[end + NodeRow.parent] >= row) end += NodeRow.width;
  return { model, view, start: row, end };
}

export function findInstances(areas: Area[], concepts: Concepts, test: InstanceTest): NodePlace[] {
  const found: NodePlace[] = [];
  for (const { model, view, start, end } of areas) {
    const { nodes, entries } = view.index;
    /** By entry: 0 before it is judged, 1 if it fits, 2 if not. */
    const verdicts = new Uint8Array(entries.length / EntryRow.width);
    for (let row = start; row < end; row += NodeRow.width) {
      const entry = nodes[row + NodeRow.concept];
      if (entry === NONE) continue;
      const verdict = verdicts[entry / EntryRow.width] ||= test.accepts(concepts.ofEntry(view, entry)) ? 1 : 2;
      if (verdict === 1) found.push({ model, view, row });
    }
  }
  return found;
}

/** The references to a node, each as its owner and its row. */
export function findUsages(
  areas: Area[],
  modelIds: ReadonlySet<string>,
  key: Int32Array,
  own?: StoredModel,
): [NodePlace, number][] {
  const found: [NodePlace, number][] = [];
  for (const { model, view, start, end } of areas) {
    const { references } = view.index;
    for (let row = 0; row < references.length; row += ReferenceRow.width) {
      const id = row + ReferenceRow.id;
      if (references[id] !== key[0] || references[id + 1] !== key[1] || references[id + 2] !== key[2]) continue;
      const owner = references[row + ReferenceRow.owner];
      const inModel = references[row + ReferenceRow.model] === LOCAL
        ? model === own
        : modelIds.has(importedModelOf(view, row)!);
      if (inModel && owner >= start && owner < end) found.push([{ model, view, row: owner }, row]);
    }
  }
  return found;
}

/** The usages of a node whose model is not on disk, or undefined if nothing imports a model of that name. */
export function findLibraryUsages(
  areas: Area[],
  everywhere: Area[],
  model: string,
  id: string,
): [NodePlace, number][] | undefined {
  const modelId = model.includes(":") ? modelIdIn(model) : undefined;
  const modelIds = new Set(modelId === undefined ? importsNamed(everywhere, model) : [modelId]);
  if (modelIds.size === 0) return undefined;
  return readingsOfId(id).map((key) => findUsages(areas, modelIds, key)).find((usages) => usages.length > 0) ?? [];
}

function importsNamed(areas: Area[], name: string): string[] {
  const names = new Map<string, string>();
  for (const { view } of areas) {
    const { entries, imports } = view.index;
    for (let entry = 0; entry < entries.length; entry += EntryRow.width) {
      const id = imports[entries[entry + EntryRow.owner]];
      if (entries[entry + EntryRow.kind] !== Kind.import || names.has(id)) continue;
      const parsed = parseModelReference(view.entryName(entry)!);
      names.set(id, typeof parsed === "string" ? "" : parsed.name);
    }
  }
  return [...names].flatMap(([id, importedName]) => importedName === name ? id : []);
}

/** The best matches first, then by name. */
export function findRoots(areas: Area[], pattern: string): NodePlace[] {
  return areas.flatMap(({ model, view }) =>
    view.roots.flatMap((row) => {
      const name = view.nameOf(row);
      const rank = name === undefined ? undefined : rankName(pattern, name);
      return rank === undefined ? [] : { model, view, row, name: name!, rank };
    })
  ).sort((a, b) => a.rank - b.rank || compareText(a.name, b.name));
}
