import { isAbsolute, relative } from "node:path";

/** CI services want paths from the working folder, with `/`. */
export function relativePath(file: string, workingFolder: string): string {
  const path = isAbsolute(file) ? relative(workingFolder, file) : file;
  return (Deno.build.os === "windows" ? path.replaceAll("\\", "/") : path).replace(/^(\.\/)+/, "") || ".";
}
