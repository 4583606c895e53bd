import distance from "npm:leven@4.1.0";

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
