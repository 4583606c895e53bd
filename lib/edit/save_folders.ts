// The folders that a command locks, and may write in, for a project.
import { realPath, statIfPresent } from "../files/file_system.ts";
import { Store } from "../files/store.ts";
import { findUpward } from "../files/upward.ts";
import { folderOf, isWithin, joinPath } from "../paths.ts";
import { ModuleList } from "../project/module_list.ts";
import { projectsBelow } from "../project/roots.ts";

/** A folder that is no project brings those below it, so that it waits for the commands that run in them. */
export function saveFoldersOf(root: string): string[] {
  const real = realPath(root);
  const below = statIfPresent(joinPath(real, ".mps")) ? [] : projectsBelow(real);
  return [real, ...below.map((path) => joinPath(real, path))].map(withListedModules);
}

/** The nearest folder that holds a project and the modules that it lists, as far as they are in its git checkout. */
export function withListedModules(root: string): string {
  let folder = realPath(root);
  const top = findUpward(folder, ".git");
  for (const { path, text } of new ModuleList(new Store(), folder, {}).entries ?? []) {
    // Without git, only a path that leads from the project shows that the two belong together.
    const place = path && (top ? realPath(path) : path);
    if (!place || !(top ? isWithin(top, place) : text.startsWith("$"))) continue;
    while (!isWithin(folder, place) && folder !== folderOf(folder)) folder = folderOf(folder);
  }
  return folder;
}
