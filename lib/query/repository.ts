// The modules and models of a project, read only as far as a query needs them.
import { type Module, readModules } from "../files/modules.ts";
import { Pool } from "../files/pool.ts";
import { listProject, type ProjectListing, queueModel } from "../files/project.ts";
import { realPath } from "../files/file_system.ts";
import { type Target, TargetSet } from "../files/targets.ts";
import { folderOf, resolve } from "../paths.ts";
import { messageOf, quote } from "../text.ts";
import { Views } from "../view/node.ts";
import { StoredModel, Workspace } from "../view/workspace.ts";

export class Repository {
  private readonly listing: ProjectListing;
  private readonly paths = new TargetSet();
  private loaded?: { views: Views; whole: boolean };
  /** Loads wait for each other, since each builds on the one before. */
  private lastLoad: Promise<unknown> = Promise.resolve();
  private knownModules?: Module[];
  private readonly generalNotes = new Set<string>();

  /** Without a root, it holds only the models that are named by their path. */
  constructor(private readonly root: string | undefined) {
    this.listing = root === undefined ? { models: [], descriptors: [], binaryModels: [] } : listProject(root);
    this.listing.models = this.listing.models.filter((target) => !this.paths.add(target));
  }

  /** Reads every model whole, or else only their references; a model is then indexed when it is first used. */
  load(whole: boolean): Promise<Views> {
    const loading = this.lastLoad.then(() => this.loadNow(whole));
    this.lastLoad = loading.catch(() => {});
    return loading;
  }

  private async loadNow(whole: boolean): Promise<Views> {
    if (this.loaded && (this.loaded.whole || !whole)) return this.loaded.views;
    const pool = new Pool(whole ? undefined : 1);
    const earlier = this.loaded?.views.workspace.models.filter((model) => model.isSkipped);
    const targets = earlier?.map(({ target }) => target) ?? this.listing.models;
    const files = targets.map((target) => queueModel(target, pool, whole ? undefined : {}));
    await pool.finish().finally(() => pool.close());
    earlier?.forEach((model, position) => model.isSkipped && model.fill(files[position]));
    const toModel = (target: Target, position: number): StoredModel => new StoredModel(target, files[position]);
    this.loaded = { views: this.loaded?.views ?? new Views(new Workspace(targets.map(toModel))), whole };
    return this.loaded.views;
  }

  /** The model at a path, which need not lie in the project. Call {@link load} first. */
  modelAt(target: Target): StoredModel {
    const { workspace } = this.loaded!.views;
    const known = this.paths.add(target);
    return known ? workspace.models.find((model) => model.target === known)! : workspace.add(StoredModel.read(target));
  }

  get modules(): Module[] {
    return this.knownModules ??= this.listing.descriptors.flatMap((path) => {
      try {
        return readModules(path);
      } catch (error) {
        this.note(`the module descriptor ${quote(path, Infinity)} could not be read: ${messageOf(error)}`);
        return [];
      }
    });
  }

  get descriptors(): string[] {
    return this.listing.descriptors;
  }

  /** The models of each module; under undefined, those that lie in no module's folders. */
  modelsByModule(): Map<Module | undefined, StoredModel[]> {
    const workingFolder = realPath(".");
    const absolute = (path: string): string => resolve(workingFolder, path);
    const owners = new Map(
      this.modules.flatMap((module) => module.modelFolders.map((folder) => [absolute(folder), module])),
    );
    return Map.groupBy(this.loaded!.views.workspace.models, ({ target }) => {
      for (let path = absolute(target.path);; path = folderOf(path)) {
        if (owners.has(path) || path === folderOf(path)) return owners.get(path);
      }
    });
  }

  get name(): string {
    return realPath(this.root ?? ".").split("/").at(-1)!;
  }

  /** For the message that something was not found: why it may exist all the same, or "". */
  caveat(models?: readonly StoredModel[]): string {
    const [unread] = this.notes(models);
    return unread ? ` (${unread})` : "";
  }

  /** Adds to the notes of all later answers. */
  note(text: string): void {
    this.generalNotes.add(text);
  }

  /** What could not be read so far, among these models. */
  notes(models: readonly StoredModel[] = this.loaded?.views.workspace.models ?? []): string[] {
    const everywhere = models === this.loaded?.views.workspace.models;
    return [
      ...models.filter((model) => model.isUnread).map(({ target }) =>
        `${quote(target.path, Infinity)} could not be read in full; run mops validate on it`
      ),
      ...models.filter(hasLostIndex).map(({ target }) =>
        `${quote(target.path, Infinity)} uses an index that it does not declare; run mops validate on it`
      ),
      ...everywhere
        ? this.listing.binaryModels.map((path) => `${quote(path, Infinity)} is a binary model, and was not read`)
        : [],
      ...this.generalNotes,
    ];
  }
}

/** No search can find a node of an unknown concept, or a reference through an unknown import. */
function hasLostIndex({ views }: StoredModel): boolean {
  return views.some(({ index }) =>
    index.faults.some(({ code }) => code === "unknown-concept-index" || code === "unknown-import-index")
  );
}
