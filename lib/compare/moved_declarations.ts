// A concept that moves to another language keeps its ID, and so does a feature that moves to another concept. Where a
// side shows such a move, all versions get it before they are merged, so that it is no change of any node.
import { type ConceptEntry, type FeatureEntry, featureEntry } from "../tree/entries.ts";
import { type ModelTree, type TreeNode, visitNodes } from "../tree/tree.ts";
import { targetKey } from "./fields.ts";
import { changedSide, mapVersions, SIDES, VERSIONS, type Versions } from "./sides.ts";
import { replaceEntries, type Spellings, spellingsOf } from "./spellings.ts";

/** Changes the trees. Gives their spellings, and by its new key what each moved feature was before. */
export function followDeclarations(
  trees: Versions<ModelTree>,
): { spellings: Versions<Spellings>; formerRoles: Map<string, FeatureEntry> } {
  const spellings = mapVersions(trees, ({ roots }) => spellingsOf(roots));
  const formerRoles = new Map<string, FeatureEntry>();
  const move = (concepts: Map<string, ConceptEntry>, features: Map<string, FeatureEntry>): void => {
    if (concepts.size + features.size === 0) return;
    for (const version of VERSIONS) {
      const { roots } = trees[version], known = spellings[version], moved = new Map<string, FeatureEntry>();
      for (const [key, role] of known.features) {
        const owner = features.get(key)?.owner ?? concepts.get(role.owner.key);
        if (!owner) continue;
        // Each version keeps its own names, so that a rename by the other side still counts.
        const entry = featureEntry(
          role.kind,
          known.concepts.get(owner.key) ?? owner,
          role.id,
          role.name,
          role.unordered,
        );
        moved.set(key, entry);
        formerRoles.set(entry.key, formerRoles.get(role.key) ?? role);
      }
      replaceEntries(roots, { concepts, features: moved, models: new Map() });
      spellings[version] = spellingsOf(roots);
    }
  };
  // Concepts come first, since one side may move a concept and the other one of its features.
  move(findMoves(trees, mapVersions(spellings, (each) => each.concepts), ({ id }) => id, conceptUses), new Map());
  move(new Map(), findMoves(trees, mapVersions(spellings, (each) => each.features), featureId, featureUses));
  return { spellings, formerRoles };
}

/** An ID, and where it is used. */
type Use = [id: string, site: string];

/**
 * The new entries, by the keys that the old ones have in `entries`. Copied declarations share IDs too. So each version
 * must have one entry for the ID at most, and the side must use the new one where the base used the old one.
 */
function findMoves<Entry extends { key: string }>(
  trees: Versions<ModelTree>,
  entries: Versions<Map<string, Entry>>,
  idOf: (entry: Entry) => string,
  usesOf: (node: TreeNode) => Use[],
): Map<string, Entry> {
  const byId = mapVersions(entries, (each) => Map.groupBy(each.values(), idOf));
  const candidates = new Map<string, [key: string, entry: Entry]>();
  for (const [key, former] of entries.base) {
    const id = idOf(former), found = mapVersions(byId, (groups) => groups.get(id) ?? [former]);
    if (VERSIONS.some((version) => found[version].length > 1)) continue;
    const side = changedSide(mapVersions(found, ([entry]) => entry.key));
    if (side && found[side][0].key !== former.key) candidates.set(id, [key, found[side][0]]);
  }
  const moves = new Map<string, Entry>();
  if (candidates.size === 0) return moves;
  const uses = mapVersions(trees, ({ roots }) => {
    const found: Use[] = [];
    visitNodes(roots, (node) => usesOf(node).forEach((use) => candidates.has(use[0]) && found.push(use)));
    return found;
  });
  const before = new Set(uses.base.map(String));
  for (const side of SIDES) {
    for (const use of uses[side]) {
      const [key, entry] = candidates.get(use[0])!;
      if (!entries[side].has(key) && before.has(String(use))) moves.set(key, entry);
    }
  }
  return moves;
}

function featureId({ kind, id }: FeatureEntry): string {
  return kind + id;
}

/** The same node is an instance of the concept, or has a feature of it. */
function conceptUses(node: TreeNode): Use[] {
  return [node.concept, ...contentsOf(node).map(([role]) => role.owner)].map(({ id }) => [id, node.id]);
}

/** The same concept has it under the same name, or the same node has it with the same content. */
function featureUses(node: TreeNode): Use[] {
  return contentsOf(node).flatMap(([role, content]): Use[] => [
    [featureId(role), `${node.concept.key} ${role.name}`],
    [featureId(role), `${node.concept.key} ${node.id} ${content}`],
  ]);
}

function contentsOf({ properties, references, children }: TreeNode): [FeatureEntry, string | undefined][] {
  return [
    ...properties.map(({ role, value }): [FeatureEntry, string | undefined] => [role, value]),
    ...references.map((reference): [FeatureEntry, string] => [reference.role, targetKey(reference)]),
    ...children.map(({ role, id }): [FeatureEntry, string] => [role!, id]),
  ];
}
