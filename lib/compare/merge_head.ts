// Merges what stands before the nodes: the model's reference, attributes, languages and imports.
import { type ModelReference, parseModuleReference } from "../mps/references.ts";
import { quote } from "../text.ts";
import type { ModelTree, TreeImport, TreeNode } from "../tree/tree.ts";
import type { Referee } from "./clashes.ts";
import { mergeByKey } from "./order.ts";
import { changedSide, mapVersions, newest, otherSide, type Side, SIDES, type Versions } from "./sides.ts";
import { type Spellings, spellingsOf } from "./spellings.ts";

/** `outcomes` are the merged roots, whichever way the clashes are decided. */
export function mergeHead(
  trees: Versions<ModelTree>,
  vocabularies: Versions<Spellings>,
  outcomes: TreeNode[],
  referee: Referee,
): Omit<ModelTree, "roots"> {
  const all = <Key extends keyof ModelTree>(key: Key): Versions<ModelTree[Key]> =>
    mapVersions(trees, (each) => each[key]);
  const choose = (values: Versions<string | undefined>, field: string): Side =>
    referee.choose(values, "", () => field, (side) => quote(values[side]!));
  const mergeModules = (lists: Versions<string[]>): string[] =>
    mergeByKey(lists, (text) => parseModuleReference(text)?.id ?? text, (texts) => mergeEntry(texts, String));

  let merged: Spellings | undefined;
  const isUsed = (kind: "languages" | "models", id: string): boolean =>
    (merged ??= spellingsOf(outcomes))[kind].has(id);
  /** One side dropped it as unused, while the other began to use it. */
  const stillNeeded = <Item>(items: Versions<Item | undefined>, kind: "languages" | "models", id: string) => {
    const keeper = SIDES.find((side) => items.base && items[side] && !items[otherSide(side)]);
    if (!keeper || vocabularies[otherSide(keeper)][kind].has(id)) return undefined;
    return isUsed(kind, id) ? items[keeper] : undefined;
  };

  const mergeImport = (imports: Versions<TreeImport | undefined>, id: string): TreeImport | undefined => {
    const explicit = mapVersions(imports, (entry) => entry?.implicit === false ? entry : undefined);
    const implicit = !newest(mapVersions(explicit, Boolean)) && !stillNeeded(explicit, "models", id);
    // A root file's nodes decide what it imports, but only its list has the indices that the other files use too.
    if (implicit && trees.ours.layout !== "root" && !newest(mapVersions(imports, Boolean))) return undefined;
    const listed = mapVersions(imports, (entry, version) => entry ?? (version === "base" ? entry : imports.base));
    const pick = (spell: (entry: TreeImport) => string | undefined): TreeImport =>
      listed[changedSide(mapVersions(listed, (entry) => entry && spell(entry))) ?? "ours"]!;
    return { model: pick(({ model }) => model.text).model, index: pick(({ index }) => index ?? "").index, implicit };
  };

  const references = all("reference");
  const reference: ModelReference = references[choose(mapVersions(references, ({ text }) => text), "the model")];
  return {
    reference,
    layout: trees.ours.layout,
    files: [{ ...trees.ours.files[0], lineEnd: newest(mapVersions(all("files"), ([file]) => file.lineEnd)) }],
    attributes: mergeByKey(all("attributes"), ({ name }) => name, (items, name) => {
      return items[choose(mapVersions(items, (item) => item?.value), `the model's attribute ${quote(name)}`)];
    }),
    usedLanguages: mergeByKey(all("usedLanguages"), ({ id }) => id, (items, id) => {
      const needed = stillNeeded(items, "languages", id);
      if (needed) return needed;
      // The version of a language means nothing without nodes of it. A header cannot tell whether there are any.
      const isDropped = items.base && !(items.ours && items.theirs);
      if (isDropped && trees.ours.layout === "standalone" && !isUsed("languages", id)) return undefined;
      const { name } = mergeEntry(items, ({ name }) => name) ?? items.ours ?? items.theirs!;
      const versions = mapVersions(items, (item) => item && String(item.version));
      const chosen = items[choose(versions, `the version of the language ${quote(name)}`)];
      return chosen && { ...chosen, name };
    }),
    engagedLanguages: mergeByKey(
      all("engagedLanguages"),
      ({ id }) => id,
      (items) => mergeEntry(items, (it) => it.name),
    ),
    generationParts: mergeModules(all("generationParts")),
    devkits: mergeModules(all("devkits")),
    imports: mergeByKey(all("imports"), ({ model }) => model.id, mergeImport),
  };
}

/** An entry that is only an ID, with a name beside it. */
function mergeEntry<Item>(items: Versions<Item | undefined>, nameOf: (item: Item) => string): Item | undefined {
  if (!newest(mapVersions(items, Boolean))) return undefined;
  return items[changedSide(mapVersions(items, (item) => item && nameOf(item))) ?? "ours"];
}
