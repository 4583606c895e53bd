// The steps of a save in one folder. New versions wait in `.mops-save` as N.new, and old ones are kept there as N.old.
// A step is one rename, so those two files show whether it was taken, whenever the process died.
import { folderOf, joinPath, relative } from "../paths.ts";
import { attempt, SaveError } from "./save_error.ts";
import { entryAt, isInside, landingOfEntry, stampAt } from "./save_paths.ts";
import { flush, keepCopy, writeNew } from "./save_write.ts";

const AREA_NAME = ".mops-save";
const VERSION = 1;

export interface Step {
  number: number;
  action: "create" | "replace" | "delete";
  /** From the folder, so that the folder may be moved. */
  path: string;
  /** See `stampOf`. */
  before: string;
  after: string;
}

function changedSinceRead(path: string): SaveError {
  return new SaveError("changed", path, "it changed while mops was running; run mops again");
}

export class Journal {
  private steps: Step[] = [];
  /** Those that the steps need, outer ones first. */
  private newFolders: string[] = [];
  private readonly area: string;
  private readonly record: string;

  /** The folder is a real path, and locked. */
  constructor(readonly folder: string) {
    this.area = joinPath(folder, AREA_NAME);
    this.record = `${this.area}/journal.json`;
  }

  /** Finishes or undoes what a process left here. */
  recover(): void {
    const area = entryAt(this.area);
    if (!area) return;
    if (!area.isDirectory) throw new SaveError("refused", this.folder, `${AREA_NAME} is not a plain folder`);
    if (entryAt(this.record)) this.load();
    if (!this.steps.every((step) => this.isTaken(step))) this.undo();
    this.clear();
  }

  /** Writes the new version aside, with the mode and owner of the file that it replaces. */
  stage(step: Omit<Step, "number">, bytes: Uint8Array | undefined, like: Deno.FileInfo | undefined): void {
    if (this.steps.length === 0) {
      Deno.mkdirSync(this.area, { recursive: true });
      Deno.writeTextFileSync(`${this.area}/.gitignore`, "*\n");
    }
    const numbered = { ...step, number: this.steps.length };
    if (bytes) writeNew(this.aside(numbered, "new"), bytes, like);
    this.steps.push(numbered);
  }

  /** Takes all steps. Until {@link clear}, they can be undone. */
  async apply(): Promise<void> {
    if (this.steps.length === 0) return;
    // Deletions first: where names ignore case, a new file may take the name of a deleted one.
    this.steps.sort((a, b) => Number(b.action === "delete") - Number(a.action === "delete"));
    this.newFolders = this.missingFolders();
    const text = JSON.stringify({ version: VERSION, steps: this.steps, newFolders: this.newFolders });
    writeNew(`${this.record}.new`, new TextEncoder().encode(text));
    const written = this.steps.filter(({ action }) => action !== "delete").map((step) => this.aside(step, "new"));
    await flush([...written, `${this.record}.new`]);
    Deno.renameSync(`${this.record}.new`, this.record);
    for (const folder of this.newFolders) Deno.mkdirSync(joinPath(this.folder, folder));
    for (const step of this.steps) attempt(this.pathOf(step), () => this.take(step));
  }

  undo(): void {
    const taken = this.steps.filter((step) => this.isTaken(step)).reverse();
    for (const step of taken) if (step.action !== "delete") this.checkUntouched(step);
    for (const step of taken) {
      const path = this.pathOf(step);
      if (step.action === "delete") this.checkUntouched(step);
      if (step.action !== "create") Deno.renameSync(this.aside(step, "old"), path);
      else if (entryAt(path)) Deno.renameSync(path, this.aside(step, "new"));
    }
    for (const folder of this.newFolders.map((name) => joinPath(this.folder, name)).reverse()) {
      if (entryAt(folder)?.isDirectory && [...Deno.readDirSync(folder)].length === 0) Deno.removeSync(folder);
    }
  }

  /** The record goes first: without it, the rest means nothing. */
  clear(): void {
    if (entryAt(this.record)) Deno.removeSync(this.record);
    this.steps = [];
    this.newFolders = [];
    if (entryAt(this.area)) Deno.removeSync(this.area, { recursive: true });
  }

  private take(step: Step): void {
    const path = this.pathOf(step), old = this.aside(step, "old");
    if (step.action === "replace" && entryAt(path)) keepCopy(path, old);
    if (stampAt(path) !== step.before) throw changedSinceRead(path);
    if (step.action === "delete") Deno.renameSync(path, old);
    else Deno.renameSync(this.aside(step, "new"), path);
  }

  private isTaken(step: Step): boolean {
    return (step.action === "create" || entryAt(this.aside(step, "old")) !== undefined) &&
      entryAt(this.aside(step, "new")) === undefined;
  }

  /** To undo around a file that someone has edited since could lose a node that was moving between two files. */
  private checkUntouched(step: Step): void {
    if ([step.before, step.after].includes(stampAt(this.pathOf(step)))) return;
    throw this.stuck(`${step.path} was edited since, so it cannot be undone`);
  }

  private stuck(reason: string): SaveError {
    const advice = `Check the files that ${this.record} lists (N.old and N.new beside it are their other versions)`;
    const message = `a save stopped halfway, and ${reason}. ${advice}, then delete ${this.area}`;
    return new SaveError("interrupted", this.folder, message);
  }

  /** The record may have come with a checkout, so it is trusted no more than a model. */
  private load(): void {
    const isOwn = (path: string): boolean => isInside(this.folder, landingOfEntry(joinPath(this.folder, path)));
    try {
      const { version, steps, newFolders } = JSON.parse(Deno.readTextFileSync(this.record));
      const isSound = ({ number, path }: Step): boolean => Number.isInteger(number) && isOwn(path);
      if (version === VERSION && steps.every(isSound) && newFolders.every(isOwn)) {
        return void Object.assign(this, { steps, newFolders });
      }
    } catch {
      // Reported below.
    }
    throw this.stuck("its record is not one that this version of mops wrote");
  }

  private missingFolders(): string[] {
    const missing = new Set<string>();
    for (const step of this.steps.filter(({ action }) => action === "create")) {
      for (let at = folderOf(this.pathOf(step)); !entryAt(at); at = folderOf(at)) {
        missing.add(relative(this.folder, at));
      }
    }
    return [...missing].sort();
  }

  private pathOf({ path }: Step): string {
    return joinPath(this.folder, path);
  }

  private aside({ number }: Step, version: "new" | "old"): string {
    return `${this.area}/${number}.${version}`;
  }
}
