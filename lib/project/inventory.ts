// What lies in the folders that a project has searched. It finds files; `Project` decides which of them count.
import { statIfPresent } from "../files/file_system.ts";
import type { Store } from "../files/store.ts";
import { resolveTarget, type Target } from "../files/targets.ts";
import { isSkipped, walk } from "../files/walk.ts";
import { baseName, folderOf, isWithin, joinPath } from "../paths.ts";
import { isDescriptor, type Module, readModules } from "./module.ts";
import { ModuleList } from "./module_list.ts";
import type { Variables } from "./xml_settings.ts";

/**
 * Its lists only grow. What lies in the checkout goes by its real path, as in git, however it is reached. What lies
 * outside keeps the path of the link that leads to it.
 */
export class Inventory {
  readonly lists: ModuleList[] = [];
  readonly modules: Module[] = [];
  readonly targets: Target[] = [];
  /** Where the links that were met lead, within the checkout. */
  readonly links: Map<string, string> = new Map();
  private readonly searched = new Set<string>();
  /** The real paths of the models and descriptors so far. */
  private readonly seen = new Set<string>();

  /** `top` is that of the checkout. */
  constructor(private readonly store: Store, private readonly variables: Variables, private readonly top?: string) {}

  /** Adds what lies below a folder, and what the lists and descriptors there lead to. */
  search(folder: string): void {
    if (this.covers(folder)) return;
    const [firstList, firstModule] = [this.lists.length, this.modules.length];
    const { files } = this.store;
    const others: string[] = [], linked: string[] = [];
    const follows = (link: string): boolean => {
      const real = files.realPath(link);
      if (real === link || !this.isInCheckout(real)) return true;
      this.links.set(link, real);
      linked.push(real);
      return false;
    };
    const excludes = (path: string): boolean => this.searched.has(path);
    for (const target of walk(folder, { files, other: (path) => others.push(path), excludes, follows })) {
      this.addTarget(target);
    }
    this.searched.add(folder);
    for (const path of others) this.addOther(path);
    for (const path of linked) {
      const info = statIfPresent(path, files);
      if (info?.isDirectory) this.search(path);
      else if (info) this.addTarget(resolveTarget(path, files));
    }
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

  private addTarget(target: Target): void {
    if (this.isNew(target.realPath)) this.targets.push(target);
  }

  private addOther(path: string): void {
    const { store, variables } = this;
    if (baseName(path) === ".mps") {
      this.lists.push(
        new ModuleList(store, folderOf(path), variables, (entry) => entry.path &&= this.inRealFolder(entry.path)),
      );
    } else if (isDescriptor(path) && this.isNew(path)) {
      for (const module of readModules(store, path, variables)) {
        for (const root of module.modelRoots) root.path &&= this.realFolder(root.path);
        this.modules.push(module);
      }
    }
  }

  private isInCheckout(path: string): boolean {
    return this.top !== undefined && isWithin(this.top, path);
  }

  private inRealFolder(path: string): string {
    return path === folderOf(path) ? path : joinPath(this.realFolder(folderOf(path)), baseName(path));
  }

  /** The folder need not be on the disk, as that of a module which only a revision has. */
  private realFolder(path: string): string {
    if (this.links.size === 0 && this.covers(path)) return path;
    const { files } = this.store, real = files.realPath(path);
    if (real !== path) return this.isInCheckout(real) ? real : path;
    return statIfPresent(path, files) ? path : this.inRealFolder(path);
  }
}
