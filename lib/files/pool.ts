// Indexes files on this thread and, for a large job, on workers beside it.
import { INDEX_WORKER } from "../../workers/index_files.ts";
import { emptyIndex, type FileIndex } from "../read/file_index.ts";
import { type IndexedFile, indexFile, type ModelFile } from "./model_file.ts";

export const MAX_THREADS = 64;
/** Each thread takes about 25 MB, so more than this must be asked for. */
const DEFAULT_MAX_THREADS = 6;
/** A worker pays for its start and its own compilation only with this much work. */
const BYTES_PER_WORKER = 24 * 2 ** 20;
/** Opening a file costs about as much as indexing this many bytes. */
const BYTES_PER_FILE = 16 * 2 ** 10;
/** Indexed at once after each wave, so that V8 compiles the reader while the caller is busy finding files. */
const WARM_UP_BYTES = 2 ** 19;
/** How long to wait for silent workers before doing their files here. */
const PATIENCE_MS = 2000;

/** Files that any thread may take, by counting up `next`. Files are numbered through all waves. */
export interface Wave {
  files: ModelFile[];
  firstNumber: number;
  next: Int32Array;
}

/** What a worker shares with the main thread. */
export interface Assignment {
  wave: Wave;
  /** By all workers. */
  batchesSent: Int32Array;
  /** The number of the file that this worker is reading, or -1. */
  reading: Int32Array;
  /** 1 once the pool is closed. */
  closed: Int32Array;
}

export interface Batch {
  /** Holds the rows of the results. Clearing its first cell hands it back. */
  block: Int32Array;
  results: [number: number, index: FileIndex][];
}

/** Gets each file once, in no fixed order. The rows of its index are on loan; see `keepRows`. */
export type Receiver = (file: IndexedFile, position: number) => void;

interface Task {
  file: ModelFile;
  position: number;
  receive: Receiver;
}

function complete({ file: { path, role, size, modified }, position, receive }: Task, index: FileIndex): void {
  receive({ path, role, size, modified, index }, position);
}

function sharedCell(value: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4)).fill(value);
}

export class Pool {
  private readonly workers: { thread: Worker; reading: Int32Array }[] = [];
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
  private warmUpBytes = 0;
  private numbered = 0;
  private waves: Wave[] = [];
  private readonly pending = new Map<number, Task>();

  /** Without `threads`, the size of the work decides. */
  constructor(private readonly threads?: number, private readonly workerUrl: string | URL = INDEX_WORKER.url) {}

  /** Queues files. Workers start on them while the caller is still finding more. */
  add(files: readonly ModelFile[], receive: Receiver): void {
    files.forEach((file, position) => {
      const bytes = file.size + BYTES_PER_FILE;
      if (bytes <= this.warmUpBytes) {
        this.warmUpBytes -= bytes;
        return complete({ file, position, receive }, indexFile(file));
      }
      this.queue.push({ file, position, receive });
      this.queuedBytes += bytes;
    });
    if (this.queuedBytes < BYTES_PER_WORKER) return;
    this.release();
    this.warmUpBytes = WARM_UP_BYTES;
  }

  /** Whether enough is queued for all threads. To queue more would only take memory. */
  get isBehind(): boolean {
    return this.waves.length > 2 * (this.workers.length + 1);
  }

  /** Works beside the workers until all files of the oldest wave are taken. */
  async catchUp(): Promise<void> {
    const { files, firstNumber, next } = this.waves.shift()!;
    for (let at = 0; at < files.length;) {
      while (!this.workersFailed && Atomics.load(this.batchesSent, 0) > this.batchesReceived) await this.hear();
      if ((at = Atomics.add(next, 0, 1)) < files.length) this.deliver(firstNumber + at, indexFile(files[at]));
    }
  }

  /** Works beside the workers until every queued file has been received. */
  async finish(): Promise<void> {
    // Largest first, so that no thread is left with a long file at the end. Earlier waves stay mixed: V8 compiles
    // for what it has seen, and after one long file it would have to compile again.
    if (this.workers.length > 0) this.queue.sort((a, b) => b.file.size - a.file.size);
    this.release();
    while (this.waves.length > 0) await this.catchUp();
    while (!this.workersFailed && this.pending.size > 0) await this.hear();
    for (const [number, { file }] of this.pending) this.deliver(number, indexFile(file));
  }

  close(): void {
    // Terminating does not stop a worker that is busy.
    Atomics.store(this.closed, 0, 1);
    for (const { thread } of this.workers) thread.terminate();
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
    for (const { thread, reading } of this.workers) {
      thread.postMessage({ wave, batchesSent: this.batchesSent, reading, closed: this.closed } satisfies Assignment);
    }
  }

  private wantedThreads(): number {
    const useful = Math.min(this.numbered, this.threads ?? 1 + Math.floor(this.plannedBytes / BYTES_PER_WORKER));
    return this.threads || useful < 2 ? useful : Math.min(useful, navigator.hardwareConcurrency, DEFAULT_MAX_THREADS);
  }

  private startWorker(): void {
    const thread = new Worker(this.workerUrl, { type: "module", name: INDEX_WORKER.name });
    const reading = sharedCell(-1);
    thread.onmessage = ({ data: { block, results } }: MessageEvent<Batch>) => {
      try {
        for (const [number, index] of results) this.deliver(number, index);
      } catch (error) {
        this.receiverFailure ??= { error };
      }
      Atomics.store(block, 0, 0);
      this.batchesReceived++;
      this.wake?.();
    };
    thread.onerror = (event) => {
      event.preventDefault();
      this.deliver(Atomics.load(reading, 0), emptyIndex("unread", [{ code: "internal-error", detail: event.message }]));
      this.giveUpOnWorkers();
    };
    this.workers.push({ thread, reading });
  }

  private deliver(number: number, index: FileIndex): void {
    const task = this.pending.get(number);
    if (!task) return;
    this.pending.delete(number);
    complete(task, index);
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
