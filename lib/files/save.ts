// Saves changes to files: all or none, one command at a time, and never over what another program wrote.
import { sameBytes } from "../bytes.ts";
import { joinPath, relative, withSlashes } from "../paths.ts";
import { asSaveError, attempt, SaveError } from "./save_error.ts";
import { Journal } from "./save_journal.ts";
import { lockFolder } from "./save_lock.ts";
import { entryAt, isInside, landingOf, landingOfEntry, stampOf } from "./save_paths.ts";

/** `before` is what was read. Undefined is an absent file. */
export interface FileChange {
  path: string;
  before: Uint8Array | undefined;
  after: Uint8Array | undefined;
}

/** Adds changes to the save. A `refused` {@link SaveError} adds none of them, and the save may go on. */
export type Stage = (changes: readonly FileChange[]) => void;

/**
 * Waits until no other command writes to the folders, recovers from a save that was killed, and runs `work`, which
 * should do its reading only now. What it stages is saved when it returns, and nothing if it throws. Nothing outside
 * the folders is written. A kill leaves each folder all or none by itself. Calls for one folder must not be nested.
 */
export async function withSave<Result>(
  folders: readonly string[],
  work: (stage: Stage) => Result | Promise<Result>,
): Promise<Result> {
  const journals = journalsOf(folders);
  const releases: (() => void)[] = [];
  try {
    for (const journal of journals) {
      releases.push(await lockFolder(journal.folder));
      attempt(journal.folder, () => journal.recover());
    }
    return await runSave(journals, work);
  } finally {
    for (const release of releases) release();
  }
}

/** Like {@link withSave}, and it refuses the same files, but neither locks nor writes. */
export async function withDryRun<Result>(
  folders: readonly string[],
  work: (stage: Stage) => Result | Promise<Result>,
): Promise<Result> {
  const journals = journalsOf(folders);
  return await work((changes) => void placeAll(journals, changes));
}

/** Locks are taken in one order, so that no two commands wait for each other. */
function journalsOf(folders: readonly string[]): Journal[] {
  const real = new Set(folders.map((folder) => attempt(folder, () => withSlashes(Deno.realPathSync(folder)))));
  return [...real].sort().map((folder) => new Journal(folder));
}

/** The changes that turn one set of files in a folder, by name, into another. */
export function changesBetween(
  folder: string,
  before: ReadonlyMap<string, Uint8Array>,
  after: ReadonlyMap<string, Uint8Array>,
): FileChange[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((name) => ({ path: joinPath(folder, name), before: before.get(name), after: after.get(name) }))
    .filter(isChange);
}

async function runSave<Result>(journals: Journal[], work: (stage: Stage) => Result | Promise<Result>): Promise<Result> {
  const staged = new Map<string, string>();
  const begun: Journal[] = [];
  let toClear = journals;
  try {
    const result = await work((changes) => stageChanges(journals, staged, changes));
    for (const journal of journals) {
      begun.push(journal);
      await journal.apply().catch((error) => Promise.reject(asSaveError(journal.folder, error)));
    }
    return result;
  } catch (error) {
    toClear = journals.filter((journal) => !begun.includes(journal) || succeeds(() => journal.undo()));
    if (toClear.length < journals.length) {
      (error as Error).message += "; the next save finishes or undoes the rest";
    }
    throw error;
  } finally {
    for (const journal of toClear) succeeds(() => journal.clear());
  }
}

/** For tidying up, which the next save does again if need be. */
function succeeds(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

/** `staged` holds the stamp that each real path is to get. */
function stageChanges(journals: Journal[], staged: Map<string, string>, changes: readonly FileChange[]): void {
  for (const { change, real, journal, info } of placeAll(journals, changes)) {
    const before = stampOf(change.before), after = stampOf(change.after);
    if (staged.get(real) === after) continue;
    if (staged.has(real)) throw new SaveError("failed", change.path, "two changes lead to this one file");
    const action = !change.after ? "delete" : change.before ? "replace" : "create";
    const step = { action, path: relative(journal.folder, real), before, after } as const;
    attempt(change.path, () => journal.stage(step, change.after, info));
    staged.set(real, after);
  }
}

interface Placed {
  change: FileChange;
  real: string;
  journal: Journal;
  /** Of the file that is replaced. */
  info: Deno.FileInfo | undefined;
}

function placeAll(journals: Journal[], changes: readonly FileChange[]): Placed[] {
  return changes.filter(isChange).map((change) => attempt(change.path, () => place(journals, change)));
}

/** A link stays and its target is replaced; but to delete a link is not to delete its target. */
function place(journals: Journal[], change: FileChange): Placed {
  const path = withSlashes(change.path);
  const replaces = change.before && change.after && entryAt(path);
  const real = replaces ? landingOf(path) : landingOfEntry(path);
  const refuse = (reason: string): SaveError => new SaveError("refused", change.path, reason);
  const journal = journals.findLast(({ folder }) => isInside(folder, real));
  if (!journal) {
    throw refuse(real === path ? "it lies outside the project" : `it leads to ${real}, outside the project`);
  }
  const info = replaces && entryAt(real);
  if (info && !info.isFile) throw refuse("it is not a plain file");
  if (info && ((info.mode ?? 0o200) & 0o222) === 0) throw refuse("it is read-only");
  if (info && (info.nlink ?? 1) > 1) throw refuse("it has another name by a hard link, which saving would break");
  return { change, real, journal, info };
}

function isChange({ before, after }: FileChange): boolean {
  return !sameBytes(before, after);
}
