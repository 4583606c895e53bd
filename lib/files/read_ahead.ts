// Pinning a file means touching new memory, which takes longer than reading it. Deno's own threads can do both.
import { LIMITS } from "../xml/limits.ts";
import { Source } from "../xml/source.ts";
import type { Arena } from "./arena.ts";

/** Less is read sooner than handed to another thread. */
const MIN_BYTES = 256 * 2 ** 10;
/** For all runs in a process together, which may have as few as 256 handles. */
const MAX_OPEN = 16;

let open = 0;

/** The bytes of a file on the disk. Undefined leaves it to the usual way of reading, which words any failure. */
export async function readAhead(path: string, arena: Arena): Promise<Source | undefined> {
  if (open === MAX_OPEN) return undefined;
  let handle;
  try {
    open++;
    handle = Deno.openSync(path);
    const length = handle.seekSync(0, Deno.SeekMode.End);
    if (length === 0 || length >= LIMITS.size) return undefined;
    handle.seekSync(0, Deno.SeekMode.Start);
    // One byte more shows a file that has grown.
    const source = new Source(arena.bytes(length), length), room = source.bytes.subarray(0, length + 1);
    return (length < MIN_BYTES ? handle.readSync(room) : await handle.read(room)) === length ? source : undefined;
  } catch {
    return undefined;
  } finally {
    open--;
    handle?.close();
  }
}
