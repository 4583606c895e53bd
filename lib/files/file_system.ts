// Questions to the file system whose failure is an answer too.
import { withSlashes } from "../paths.ts";
import { messageOf } from "../text.ts";
import { BARRED, isBarred } from "./barred.ts";

export function statIfPresent(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

/** A path that cannot be resolved is its own real path; reading it reports why. */
export function realPath(path: string): string {
  try {
    return withSlashes(Deno.realPathSync(path));
  } catch {
    return path;
  }
}

/** Unlike a path that is gone, one that cannot be looked at must be reported. */
export function isDeleted(path: string): boolean {
  try {
    return !Deno.lstatSync(path);
  } catch (error) {
    return error instanceof Deno.errors.NotFound || (error as Error).name === "NotADirectory";
  }
}

/** An error of the file system in a few words that do not repeat the path. */
export function describeFailure(error: unknown): string {
  if (error instanceof Deno.errors.NotFound) return "it does not exist";
  if (isBarred(error)) return BARRED;
  const message = messageOf(error).replace(/ \(os error \d+\).*/s, "");
  return message.charAt(0).toLowerCase() + message.slice(1);
}
