// The order of lists whose items have an identity: what moved, and how two changed orders merge.
import { equalLists, mapVersions, type Side, SIDES, type Versions } from "./sides.ts";

function positions<Item>(list: readonly Item[]): Map<Item, number> {
  return new Map(list.map((item, at) => [item, at]));
}

/** As many as possible of the items of both lists that stand in the same order in both. */
export function unmoved<Item>(before: readonly Item[], after: readonly Item[]): Set<Item> {
  const position = positions(before);
  const shared = after.filter((item) => position.has(item));
  const ranks = shared.map((item) => position.get(item)!);
  const ends: number[] = [], previous: number[] = [];
  ranks.forEach((rank, at) => {
    let low = 0;
    for (let high = ends.length; low < high;) {
      const middle = (low + high) >> 1;
      if (ranks[ends[middle]] < rank) low = middle + 1;
      else high = middle;
    }
    previous[at] = ends[low - 1];
    ends[low] = at;
  });
  const kept = new Set<Item>();
  for (let at = ends.at(-1); at !== undefined; at = previous[at]) kept.add(shared[at]);
  return kept;
}

/** The items that may have been moved. Of two neighbours that changed places, either may. */
export function possiblyMoved<Item>(before: readonly Item[], after: readonly Item[]): Item[] {
  const [known, one] = [new Set(before), unmoved(before, after)];
  const another = unmoved(before.toReversed(), after.toReversed());
  return after.filter((item) => known.has(item) && !(one.has(item) && another.has(item)));
}

/**
 * Puts the members in order. Each is in the list of at least one side. Of two insertions at one place, ours comes first.
 * If the sides moved items in ways that exclude each other, the order is that of the preferred side, and `clash` is set.
 */
export function mergeOrder<Item>(
  lists: Versions<readonly Item[]>,
  members: ReadonlySet<Item>,
  preferred: Side = "ours",
): { order: Item[]; clash: boolean } {
  const sets = mapVersions(lists, (list) => new Set(list));
  const isShared = (item: Item): boolean => members.has(item) && sets.ours.has(item) && sets.theirs.has(item);
  const shared = mapVersions(lists, (list) => list.filter(isShared));
  const around = (fixed: Item[], owns: (side: Side, item: Item) => boolean): Item[] =>
    weave(lists, fixed, (side, item) => members.has(item) && (!isShared(item) || owns(side, item)));
  if (equalLists(shared.ours, shared.theirs)) return { order: around(shared.ours, () => false), clash: false };

  const stayed = mapVersions(shared, (list) => unmoved(shared.base, list));
  const fixed = shared.base.filter((item) => stayed.ours.has(item) && stayed.theirs.has(item));
  const order = around(fixed, (side, item) => !stayed[side].has(item));
  const [was, is] = [positions(shared.base), positions(order)];
  // What both sides moved is there twice: side by side, if they agree.
  const gapOf = gapsAround(fixed, order);
  const agree = order.every((item, at) => gapOf[at] === gapOf[is.get(item)!]);
  const once = [...new Set(order)], final = positions(once);
  const survives = (list: Item[]): boolean =>
    list.every((item, at) => {
      if (at === 0 || was.get(list[at - 1])! < was.get(item)!) return true;
      return final.get(list[at - 1])! < final.get(item)!;
    });
  if (agree && survives(shared.ours) && survives(shared.theirs)) return { order: once, clash: false };
  return { order: around(shared[preferred], () => false), clash: true };
}

function gapsAround<Item>(fixed: Item[], order: Item[]): number[] {
  let gap = 0;
  return order.map((item) => item === fixed[gap] ? gap++ : gap);
}

/** Puts what each side adds after the fixed item that it follows there. */
function weave<Item>(
  lists: Versions<readonly Item[]>,
  fixed: Item[],
  adds: (side: Side, item: Item) => boolean,
): Item[] {
  const [gapAfter, inBase] = [positions(fixed), positions(lists.base)];
  const gaps = new Map<number, { item: Item; place: number }[]>();
  for (const side of SIDES) {
    // Neighbours that the other side deleted still tell which of two insertions comes first.
    let gap = -1, last = -1, run: { item: Item; place: number }[] = [];
    const endRun = (next: number): void => {
      for (const added of run) added.place = last + next;
      [last, run] = [next, []];
    };
    for (const item of lists[side]) {
      if (!gapAfter.has(item) && adds(side, item)) {
        if (!gaps.has(gap)) gaps.set(gap, []);
        gaps.get(gap)!.push(run[run.push({ item, place: 0 }) - 1]);
        continue;
      }
      if (inBase.get(item)! > last) endRun(inBase.get(item)!);
      gap = gapAfter.get(item) ?? gap;
    }
    endRun(lists.base.length);
  }
  const added = (gap: number): Item[] => gaps.get(gap)?.sort((a, b) => a.place - b.place).map(({ item }) => item) ?? [];
  return [...added(-1), ...fixed.flatMap((item, gap) => [item, ...added(gap)])];
}

/** Merges lists whose order means nothing, item by item. `merge` gives undefined for one that goes. */
export function mergeByKey<Item, Merged>(
  lists: Versions<readonly Item[]>,
  keyOf: (item: Item) => string,
  merge: (items: Versions<Item | undefined>, key: string) => Merged | undefined,
): Merged[] {
  const byKey = mapVersions(lists, (list) => new Map(list.map((item) => [keyOf(item), item])));
  const keys = mapVersions(byKey, (items) => [...items.keys()]);
  const merged = new Map<string, Merged>();
  for (const key of new Set([...keys.ours, ...keys.theirs])) {
    const item = merge(mapVersions(byKey, (items) => items.get(key)), key);
    if (item !== undefined) merged.set(key, item);
  }
  return mergeOrder(keys, new Set(merged.keys())).order.map((key) => merged.get(key)!);
}
