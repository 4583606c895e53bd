// One writer at a time in a folder. The lock is the operating system's, so it ends with its process.
import { joinPath } from "../paths.ts";
import { asSaveError, attempt, SaveError } from "./save_error.ts";
import { entryAt } from "./save_paths.ts";

export const LOCK_NAME = ".mops-lock";

/** Waits for the lock, and gives the function that releases it. */
export async function lockFolder(folder: string): Promise<() => void> {
  const path = joinPath(folder, LOCK_NAME);
  for (;;) {
    const file = attempt(folder, () => {
      if (entryAt(path)?.isFile === false) throw new SaveError("refused", folder, `${LOCK_NAME} is not a plain file`);
      return Deno.openSync(path, { write: true, create: true });
    });
    let held = false;
    try {
      await file.lock(true);
      // The last holder has removed the file that this process waited for, and a third may hold a new one.
      held = entryAt(path)?.ino === file.statSync().ino;
    } catch (error) {
      throw asSaveError(folder, error);
    } finally {
      if (!held) file.close();
    }
    if (held) return () => release(path, file);
  }
}

function release(path: string, file: Deno.FsFile): void {
  try {
    Deno.removeSync(path);
  } catch {
    // The file alone locks nothing, and the next writer removes it.
  }
  file.close();
}
