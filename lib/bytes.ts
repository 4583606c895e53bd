// What `Buffer` offers too, but it takes longer to load than most runs.

/** Undefined stands for an absent file. */
export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  if (!a || !b || a.length !== b.length) return a === b;
  const [x, y] = [a, b].map(({ buffer, byteOffset, length }) => new DataView(buffer, byteOffset, length));
  for (let at = 0; at < a.length;) {
    // Equal doubles are equal bytes, except for the two zeros.
    const word = at + 8 <= a.length ? x.getFloat64(at, true) : 0;
    if (word !== 0 && word === y.getFloat64(at, true)) at += 8;
    else if (a[at] === b[at]) at++;
    else return false;
  }
  return true;
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}
