// Go-to-Node matching: any case, starting anywhere, with `*`, and jumping to the starts of words.

/** Where a word starts: `Json|Number`, `XML|Parser`, `size|_|2`. */
const WORD_START = /(?<!\p{Lu})\p{Lu}|\p{Lu}(?=\p{Ll})|(?<![\p{L}])\p{L}|(?<!\p{N})\p{N}|[^\p{L}\p{N}]/gu;

/** How well a name fits, lower being better, or undefined if it does not. */
export function rankName(pattern: string, name: string): number | undefined {
  const [wanted, text] = [pattern, name].map(lowerCase);
  if (text.includes(wanted)) return text === wanted ? 0 : text.startsWith(wanted) ? 1 : 2;
  if (!isSubsequence(wanted, text)) return undefined;
  const wordStarts = new Set(Array.from(name.matchAll(WORD_START), ({ index }) => index));
  return matches(wanted, text, wordStarts) ? 3 : undefined;
}

/** Keeps every letter at its offset, which `toLowerCase` does for all but this one. */
function lowerCase(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase();
}

/** A cheap test that most names fail. */
function isSubsequence(wanted: string, text: string): boolean {
  let at = 0;
  for (let i = 0; i < wanted.length; i++) {
    if (wanted[i] !== "*" && (at = text.indexOf(wanted[i], at) + 1) === 0) return false;
  }
  return true;
}

function matches(wanted: string, text: string, wordStarts: Set<number>): boolean {
  // Where a match of the pattern so far can end, in rising order.
  let ends = [0];
  let anywhere = true;
  for (let i = 0; i < wanted.length && ends.length > 0; i++) {
    if (wanted[i] !== "*") {
      const adjacent = new Set(ends);
      const next = [];
      for (let at = text.indexOf(wanted[i], ends[0]); at >= 0; at = text.indexOf(wanted[i], at + 1)) {
        if (anywhere || adjacent.has(at) || wordStarts.has(at)) next.push(at + 1);
      }
      ends = next;
    }
    anywhere = wanted[i] === "*";
  }
  return ends.length > 0;
}
