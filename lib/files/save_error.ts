import { printable } from "../text.ts";
import { describeFailure } from "./file_system.ts";

/**
 * Why a save did not happen. `refused`: mops does not write such a file. `changed`: it is no longer as it was read.
 * `failed`: the file system said no. `interrupted`: an earlier save stopped halfway, and cannot be undone.
 */
export class SaveError extends Error {
  override name = "SaveError";

  constructor(
    readonly kind: "refused" | "changed" | "failed" | "interrupted",
    readonly path: string,
    readonly reason: string,
  ) {
    super(printable(`cannot save ${path}: ${reason}`));
  }
}

export function asSaveError(path: string, error: unknown): SaveError {
  return error instanceof SaveError ? error : new SaveError("failed", path, describeFailure(error));
}

/** Runs a step that concerns this path, and turns its failure into a {@link SaveError}. */
export function attempt<Result>(path: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw asSaveError(path, error);
  }
}
