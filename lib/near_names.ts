/** Up to five candidates that a mistyped or shortened name may mean, best first. */
export function nearNames(
  name: string,
  candidates: Iterable<string>,
  keyOf = (text: string): string => text,
): string[] {
  const wanted = name.toLowerCase();
  const tolerance = Math.max(2, wanted.length / 4);
  return [...new Set(candidates)]
    .map((candidate) => {
      const key = keyOf(candidate).toLowerCase();
      return { candidate, cost: Math.min(distance(wanted, key), key.includes(wanted) ? tolerance : Infinity) };
    })
    .filter(({ cost }) => cost <= tolerance)
    .sort((a, b) => a.cost - b.cost || a.candidate.length - b.candidate.length)
    .slice(0, 5).map(({ candidate }) => candidate);
}

/** The fewest letters to add, drop or replace. An npm package would not load beside a package.json. */
function distance(a: string, b: string): number {
  let costs = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, costs[j + 1] + 1, costs[j] + +(a[i] !== b[j])));
    costs = next;
  }
  return costs[b.length];
}
