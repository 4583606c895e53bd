// Resolves the conflicts in a merged file.

/** Keeps, of each pair of markers, the side that `choose` names for its number. */
export function keepSides(text, choose) {
  let number = 0;
  return text.replace(
    /^<{7} ours\r?\n([^]*?)^={7}\r?\n([^]*?)^>{7} theirs\r?\n/gm,
    (_, ours, theirs) => choose(number++) === "ours" ? ours : theirs,
  );
}
