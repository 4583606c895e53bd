/** Why a query has no answer. */
export type QueryErrorCode =
  | "NODE_NOT_FOUND"
  | "MODEL_NOT_FOUND"
  | "TARGET_NOT_FOUND"
  | "CONCEPT_NOT_FOUND"
  | "LANGUAGE_NOT_LOADED"
  | "AMBIGUOUS_TARGET";

/** What a query names does not exist, or exists several times. The command line exits with 1. */
export class QueryError extends Error {
  override name = "QueryError";

  /** `candidates` are the things that an ambiguous name fits, or those near an unknown one. */
  constructor(readonly code: QueryErrorCode, message: string, readonly candidates: readonly string[] = []) {
    super(message);
  }
}

export function onlyOne<Item>(
  items: readonly Item[],
  what: string,
  describe: (item: Item) => string,
): Item | undefined {
  if (items.length <= 1) return items[0];
  throw new QueryError(
    "AMBIGUOUS_TARGET",
    `${what} fits ${items.length} things; name one of them:`,
    items.map(describe),
  );
}

export function notFound(code: QueryErrorCode, message: string, near: readonly string[]): QueryError {
  return new QueryError(code, near.length > 0 ? `${message}; near names:` : message, near);
}
