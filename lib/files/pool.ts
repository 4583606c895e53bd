// Indexes files on this thread and, for a large job, on workers beside it.
import { INDEX_WORKER } from "../../workers/index_files.ts";
import type { ModelFile } from "../read/file_index.ts";
import type { Source } from "../xml/source.ts";
import type { Arena } from "./arena.ts";
import { disk, type FileSystem, statIfPresent } from "./file_system.ts";
import { type Indexed, indexFile } from "./index_file.ts";
import type { Assignment, Delivery, Wave } from "./pool_messages.ts";
import { readAhead } from "./read_ahead.ts";

export const MAX_THREADS = 64;
/** Each thread takes about 25 MB, so more than this must be asked for. */
const DEFAULT_MAX_THREADS = 6;
/** A worker pays for its start, and for compiling the reader anew, only with this much work. */
const BYTES_PER_WORKER = 48 * 2 ** 20;
/** Below this, one core is better left to V8, which compiles in the background. */
const BYTES_FOR_LAST_CORE = 128 * 2 ** 20;
const BYTES_PER_WAVE = 24 * 2 ** 20;
/** Opening a file costs about as much as indexing this many bytes. */
const BYTES_PER_FILE = 16 * 2 ** 10;
/** The size of this many files is asked for, and then of one in this many. */
const SIZES_ASKED = 24;
const FILES_AHEAD = 32;
/** How long to wait for silent workers before doing their files here. */
const PATIENCE_MS = 2000;

/** Gets each file once, in no fixed order. */
export type Receiver = (indexed: Indexed, position: number) => void;

export interface PoolOptions {
  files?: FileSystem;
  /** Where to pin each file's bytes. Without it, they are not kept. */
  arena?: Arena;
  /** Whether most pinned bytes are given back at once, which works only for those read last. */
  isSifting?: boolean;
  /** Without it, the size of the work decides. */
  threads?: number;
  workerUrl?: string | URL;
}

interface Task {
  file: ModelFile;
  position: number;
  receive: Receiver;
}

function sharedCell(value: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4)).fill(value);
}

export class Pool {
  private readonly workers: Worker[] = [];
  private readonly batchesSent = sharedCell(0);
  private readonly closed = sharedCell(0);
  private batchesReceived = 0;
  private workersFailed = false;
  /** Thrown in a message handler, it would end the process instead of reaching the caller. */
  private receiverFailure?: { error: unknown };
  private wake?: () => void;
  private queue: Task[] = [];
  private queuedBytes = 0;
  private plannedBytes = 0;
  private numbered = 0;
  private readonly sizes = { seen: 0, asked: 0, sum: 0 };
  private waves: Wave[] = [];
  private readonly pending = new Map<number, Task>();

  constructor(private readonly options: PoolOptions) {}

  private indexHere(file: ModelFile, ready?: Source): Indexed {
    const { files = disk, arena } = this.options;
    return indexFile(files, file, { arena, ready });
  }

  /** Queues files. Workers start on them while the caller is still finding more. */
  add(files: readonly ModelFile[], receive: Receiver): void {
    files.forEach((file, position) => {
      if (this.options.files?.isOnDisk(file.path) === false) return receive(this.indexHere(file), position);
      this.queue.push({ file, position, receive });
      this.queuedBytes += this.estimateSize(file) + BYTES_PER_FILE;
    });
    if (this.queuedBytes >= BYTES_PER_WAVE) this.release();
  }

  /** Asking for every size would add a twentieth to the run, so later files are taken to be of the mean size. */
  private estimateSize({ path }: ModelFile): number {
    const { sizes } = this;
    if (sizes.seen++ >= SIZES_ASKED && sizes.seen % SIZES_ASKED !== 0) return sizes.sum / sizes.asked;
    const size = statIfPresent(path)?.size ?? 0;
    sizes.sum += size;
    sizes.asked++;
    return size;
  }

  /** Whether enough is queued for all threads. To queue more would only take memory. */
  get isBehind(): boolean {
    return this.waves.length > 6 + 2 * this.workers.length;
  }

  /** Works beside the workers until all files of the oldest wave are taken. */
  async catchUp(): Promise<void> {
    const { files, firstNumber, next } = this.waves.shift()!;
    const taken: { at: number; reading?: Promise<Source | undefined> }[] = [];
    const { arena, isSifting } = this.options;
    // It takes a free core, and enough files to pay for starting Deno's threads.
    const readsAhead = arena && !isSifting && this.numbered > FILES_AHEAD &&
      navigator.hardwareConcurrency > this.workers.length + 1;
    for (let at;;) {
      while (taken.length < (readsAhead ? FILES_AHEAD : 1) && (at = Atomics.add(next, 0, 1)) < files.length) {
        taken.push({ at, reading: readsAhead ? readAhead(files[at].path, arena) : undefined });
      }
      const task = taken.shift();
      if (!task) return;
      while (!this.workersFailed && Atomics.load(this.batchesSent, 0) > this.batchesReceived) await this.hear();
      this.deliver(firstNumber + task.at, this.indexHere(files[task.at], task.reading && await task.reading));
    }
  }

  /** Works beside the workers until every queued file has been received. */
  async finish(): Promise<void> {
    this.release();
    while (this.waves.length > 0) await this.catchUp();
    while (!this.workersFailed && this.pending.size > 0) await this.hear();
    for (const [number, { file }] of this.pending) this.deliver(number, this.indexHere(file));
  }

  close(): void {
    // Terminating does not stop a worker that is busy.
    Atomics.store(this.closed, 0, 1);
    for (const thread of this.workers) thread.terminate();
  }

  private release(): void {
    const tasks = this.queue;
    const wave = { files: tasks.map((task) => task.file), firstNumber: this.numbered, next: sharedCell(0) };
    for (const task of tasks) this.pending.set(this.numbered++, task);
    this.waves.push(wave);
    this.plannedBytes += this.queuedBytes;
    this.queue = [];
    this.queuedBytes = 0;
    if (this.workersFailed) return;
    while (this.workers.length + 1 < this.wantedThreads()) this.startWorker();
    const { batchesSent, closed, options: { arena } } = this;
    const assignment: Assignment = { wave, pin: arena !== undefined, batchesSent, closed };
    for (const thread of this.workers) thread.postMessage(assignment);
  }

  private wantedThreads(): number {
    const { options: { threads }, numbered, plannedBytes } = this;
    const useful = Math.min(numbered, threads ?? 1 + Math.floor(plannedBytes / BYTES_PER_WORKER));
    if (threads || useful < 2) return useful;
    const cores = navigator.hardwareConcurrency - (plannedBytes < BYTES_FOR_LAST_CORE ? 1 : 0);
    return Math.min(useful, cores, DEFAULT_MAX_THREADS);
  }

  private startWorker(): void {
    const thread = new Worker(this.options.workerUrl ?? INDEX_WORKER.url, { type: "module", name: INDEX_WORKER.name });
    thread.onmessage = ({ data: { block, results } }: MessageEvent<Delivery>) => {
      try {
        for (const [number, indexed] of results) this.deliver(number, indexed);
      } catch (error) {
        this.receiverFailure ??= { error };
      }
      Atomics.store(block, 0, 0);
      this.batchesReceived++;
      this.wake?.();
    };
    thread.onerror = (event) => {
      event.preventDefault();
      this.giveUpOnWorkers();
    };
    this.workers.push(thread);
  }

  private deliver(number: number, indexed: Indexed): void {
    const task = this.pending.get(number);
    if (!task) return;
    this.pending.delete(number);
    task.receive(indexed, task.position);
  }

  private readonly giveUpOnWorkers = (): void => {
    this.workersFailed = true;
    this.wake?.();
  };

  /** Waits for word from a worker. */
  private async hear(): Promise<void> {
    // The first setTimeout makes Deno load Node's timers, which takes 7 ms.
    const patience = AbortSignal.timeout(PATIENCE_MS);
    patience.addEventListener("abort", this.giveUpOnWorkers);
    await new Promise<void>((resolve) => this.wake = resolve);
    patience.removeEventListener("abort", this.giveUpOnWorkers);
    if (this.receiverFailure) throw this.receiverFailure.error;
  }
}
