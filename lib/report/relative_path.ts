import { isAbsolute, join, relative } from "../paths.ts";

/** CI services want paths from the working folder. */
export function relativePath(file: string, workingFolder: string): string {
  return join(isAbsolute(file) ? relative(workingFolder, file) : file);
}
