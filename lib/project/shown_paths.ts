// Within a project every path is real and absolute. Users see paths in the form in which they gave theirs.
import { realPath } from "../files/file_system.ts";
import { baseName, folderOf, isAbsolute, isWithin, joinPath, relative } from "../paths.ts";

export class ShownPaths {
  private readonly given = new Map<string, string>();
  private workingFolder?: string;

  /** Without a root, or with a relative one, paths lead from the working folder. */
  constructor(private readonly root?: { given: string; real: string }) {}

  /** A model's file or folder keeps the spelling that the user gave it. */
  keep(real: string, given: string): void {
    if (!this.given.has(real)) this.given.set(real, given);
  }

  show(path: string): string {
    const { given, root } = this;
    if (given.has(path)) return given.get(path)!;
    if (given.has(folderOf(path))) return joinPath(given.get(folderOf(path))!, baseName(path));
    if (!isAbsolute(path)) return path;
    if (!root || !isAbsolute(root.given)) return relative(this.workingFolder ??= realPath("."), path);
    if (path === root.real) return root.given;
    return isWithin(root.real, path) ? joinPath(root.given, relative(root.real, path)) : path;
  }
}
