// The writes that prepare a save.

const FLUSHES_AT_ONCE = 32;

/** A second name costs nothing and keeps the file's times, but not every file system has them. */
export function keepCopy(path: string, copy: string): void {
  try {
    Deno.linkSync(path, copy);
  } catch {
    Deno.copyFileSync(path, copy);
  }
}

/** With the mode and owner of `like`. */
export function writeNew(path: string, bytes: Uint8Array, like?: Deno.FileInfo): void {
  const file = Deno.openSync(path, { write: true, createNew: true, mode: like ? 0o600 : undefined });
  try {
    for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
    if (like && Deno.build.os !== "windows") copyOwnerAndMode(path, file.statSync(), like);
  } finally {
    file.close();
  }
}

function copyOwnerAndMode(path: string, now: Deno.FileInfo, like: Deno.FileInfo): void {
  try {
    if (now.gid !== like.gid) Deno.chownSync(path, null, like.gid);
    if (now.uid !== like.uid) Deno.chownSync(path, like.uid, null);
  } catch {
    // Only root may give a file away.
  }
  Deno.chmodSync(path, like.mode! & 0o7777);
}

/** Waits until the files are on the disk. Flushes that run together share that wait. */
export async function flush(paths: string[]): Promise<void> {
  const flushOne = async (path: string): Promise<void> => {
    const file = Deno.openSync(path, { read: true, write: Deno.build.os === "windows" });
    try {
      await file.sync();
    } finally {
      file.close();
    }
  };
  for (let at = 0; at < paths.length; at += FLUSHES_AT_ONCE) {
    await Promise.all(paths.slice(at, at + FLUSHES_AT_ONCE).map(flushOne));
  }
}
