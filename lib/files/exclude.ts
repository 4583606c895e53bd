import { quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { compileGlobs } from "./glob.ts";

/** Tests a path, given both from the searched folder and as the report would show it. */
export type Excludes = (belowFolder: string, shown: string) => boolean;

/**
 * A glob matches the path as shown, or any part of it below the searched folder.
 * As in `.gitignore`, one that matches a folder covers all below it.
 */
export function compileExcludes(globs: readonly string[]): Excludes {
  globs.forEach(checkGlob);
  const trim = (path: string): string => path.replace(/^(\.\/)+|\/+$/g, "");
  const withContents = globs.map(trim).flatMap((glob) => [glob, `${glob}/**`]);
  const whole = compileGlobs(withContents.filter((glob) => !glob.startsWith("*")));
  const anyPart = compileGlobs(withContents.map((glob) => `**/${glob}`));
  return (belowFolder, shown) => anyPart(belowFolder.replace(/^\//, "")) || whole(trim(shown));
}

export function checkGlob(glob: string): void {
  if (glob.startsWith("!")) throw new UsageError(`the glob ${quote(glob)} is negated; name what to leave out instead`);
  try {
    compileGlobs([glob]);
  } catch {
    throw new UsageError(`${quote(glob)} is not a valid glob`);
  }
}
