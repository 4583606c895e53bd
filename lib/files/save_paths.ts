// Where a write to a path would land, and what is there now.
import { baseName, folderOf, joinPath, withSlashes } from "../paths.ts";
import { hashBytes } from "../xml/source.ts";

/** Does not follow a link. Only absence gives undefined; other failures throw. */
export function entryAt(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

/** The absolute path without links, of which the last steps need not exist. */
export function landingOf(path: string): string {
  if (entryAt(path) || path === "." || baseName(path) === "..") return withSlashes(Deno.realPathSync(path));
  return landingOfEntry(path);
}

/** The same, but a link in the last step stands for itself. */
export function landingOfEntry(path: string): string {
  return joinPath(landingOf(folderOf(path)), baseName(path));
}

export function isInside(folder: string, path: string): boolean {
  return path.startsWith(joinPath(folder, "")) && !path.split("/").includes("..");
}

/** Stands for the content of a file, or for its absence, so that a large save need not hold it. */
export function stampOf(bytes: Uint8Array | undefined): string {
  if (!bytes) return "absent";
  const cells = new Int32Array(2);
  const whole = bytes.length - bytes.length % 4;
  hashBytes(new DataView(bytes.buffer, bytes.byteOffset, whole), 0, whole, cells, 0);
  return [bytes.length, ...cells, ...bytes.subarray(whole)].join();
}

export function stampAt(path: string): string {
  return stampOf(entryAt(path) && Deno.readFileSync(path));
}
