// Takes files from a shared counter, indexes them, and sends the indexes back in batches.
import { cellsIn, keepRows } from "../lib/read/file_index.ts";
import { Arena } from "../lib/files/arena.ts";
import { disk } from "../lib/files/file_system.ts";
import { indexFile } from "../lib/files/index_file.ts";
import type { Assignment, Delivery } from "../lib/files/pool_messages.ts";

/** Importing this, rather than naming the file, puts the worker into every package, bundle and binary. */
export const INDEX_WORKER = { url: import.meta.url, name: "mops-index" } as const;

const BLOCK_CELLS = 1 << 18;
/** Beyond this many unanswered batches, the worker waits for the main thread rather than fill memory. */
const MAX_BLOCKS_OUT = 24;
const scope = self as unknown as Worker;
/** Shared memory for the rows of a batch. The first cell is 1 until the main thread is done with them. */
const blocks: Int32Array[] = [];

function claimBlock(cells: number, isOpen: () => boolean): Int32Array {
  const isOut = (block: Int32Array): boolean => Atomics.load(block, 0) === 1;
  while (isOpen() && blocks.filter(isOut).length >= MAX_BLOCKS_OUT) Atomics.wait(blocks[0], 0, 1, 1);
  let block = blocks.find((block) => block.length > cells && !isOut(block));
  if (!block) blocks.push(block = new Int32Array(new SharedArrayBuffer(4 * Math.max(2 * cells, BLOCK_CELLS))));
  Atomics.store(block, 0, 1);
  return block;
}

function work({ data: { wave, pin, batchesSent, closed } }: MessageEvent<Assignment>): void {
  const isOpen = (): boolean => Atomics.load(closed, 0) === 0;
  let batch: Delivery | undefined;
  let used = 0;
  const send = (): void => {
    if (!batch) return;
    scope.postMessage(batch, batch.results.flatMap(([, { bytes }]) => bytes?.buffer as ArrayBuffer ?? []));
    Atomics.add(batchesSent, 0, 1);
  };
  for (let at; isOpen() && (at = Atomics.add(wave.next, 0, 1)) < wave.files.length;) {
    // An arena of its own lets the bytes be handed over without a copy.
    const indexed = indexFile(disk, wave.files[at], { arena: pin ? new Arena() : undefined });
    const { index } = indexed;
    const cells = cellsIn(index);
    if (!batch || used + cells > BLOCK_CELLS) {
      send();
      batch = { block: claimBlock(cells, isOpen), results: [] };
      used = 1;
    }
    keepRows(index, batch.block, used);
    used += cells;
    batch.results.push([wave.firstNumber + at, indexed]);
  }
  send();
}

if (self.name === INDEX_WORKER.name) scope.onmessage = work;
