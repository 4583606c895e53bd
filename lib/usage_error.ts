/** The request itself is wrong: a bad option, baseline or spec. The command line exits with 2. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** Reads an option or argument that counts something. */
export function parseCount<Text extends string | undefined>(name: string, text: Text): number | Exclude<Text, string> {
  if (text === undefined) return text as Exclude<Text, string>;
  if (!/^\d{1,9}$/.test(text)) throw new UsageError(`${name} takes a whole number, not "${text}"`);
  return Number(text);
}
