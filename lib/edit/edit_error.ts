import type { QueryErrorCode } from "../query/query_error.ts";

/** Why an edit cannot be made. */
export type EditErrorCode = QueryErrorCode | "ROLE_NOT_FOUND" | "INVALID_REQUEST" | "MODEL_READ_ONLY" | "MODEL_REFUSED";

/** An edit cannot be made, so nothing is saved. The command line exits with 1. */
export class EditError extends Error {
  override name = "EditError";

  /** `candidates` are the valid choices, or those near a wrong name. `operation` counts from 0. */
  constructor(
    readonly code: EditErrorCode,
    message: string,
    readonly candidates: readonly string[] = [],
    readonly operation?: number,
  ) {
    super(message);
  }
}
