import { isAbsolute, normalize, relative, withSlashes } from "../paths.ts";

/** CI services want paths from the working folder. */
export function relativePath(file: string, workingFolder: string): string {
  return isAbsolute(file) ? relative(withSlashes(workingFolder), file) : normalize(file);
}
