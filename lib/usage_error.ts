/** The request itself is wrong: a bad option, baseline or spec. The command line exits with 2. */
export class UsageError extends Error {
  override name = "UsageError";
}
