// What lies in the folders that a project has searched. It finds files; `Project` decides which of them count.
import { statIfPresent } from "../files/file_system.ts";
import type { Store } from "../files/store.ts";
import type { Target } from "../files/targets.ts";
import { isSkipped, walk } from "../files/walk.ts";
import { baseName, folderOf, isWithin } from "../paths.ts";
import { isDescriptor, type Module, readModules } from "./module.ts";
import { ModuleList } from "./module_list.ts";
import type { Variables } from "./xml_settings.ts";

/** Its lists only grow. */
export class Inventory {
  readonly lists: ModuleList[] = [];
  readonly modules: Module[] = [];
  readonly targets: Target[] = [];
  private readonly searched = new Set<string>();
  /** The real paths of the models and descriptors so far. */
  private readonly seen = new Set<string>();

  constructor(private readonly store: Store, private readonly variables: Variables) {}

  /** Adds what lies below a folder, and what the lists and descriptors there lead to. */
  search(folder: string): void {
    if (this.covers(folder)) return;
    const [firstList, firstModule] = [this.lists.length, this.modules.length];
    const { files } = this.store;
    for (const target of walk(folder, { files, other: this.addOther, excludes: (path) => this.searched.has(path) })) {
      if (this.isNew(target.realPath)) this.targets.push(target);
    }
    this.searched.add(folder);
    for (const { path } of this.lists.slice(firstList).flatMap(({ entries }) => entries ?? [])) {
      if (path && isDescriptor(path) && !this.seen.has(path) && statIfPresent(path, files)) this.addOther(path);
    }
    for (const { path } of this.modules.slice(firstModule).flatMap(({ modelRoots }) => modelRoots)) {
      if (path && !this.covers(path) && statIfPresent(path, files)?.isDirectory) this.search(path);
    }
  }

  private covers(path: string): boolean {
    for (const folder of this.searched) {
      if (isWithin(folder, path) && !isSkipped(path.slice(folder.length))) return true;
    }
    return false;
  }

  private isNew(path: string): boolean {
    return this.seen.size < this.seen.add(path).size;
  }

  private readonly addOther = (path: string): void => {
    const { store, variables } = this;
    if (baseName(path) === ".mps") this.lists.push(new ModuleList(store, folderOf(path), variables));
    else if (isDescriptor(path) && this.isNew(path)) this.modules.push(...readModules(store, path, variables));
  };
}
