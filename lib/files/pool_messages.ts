// What passes between the pool and its workers.
import type { ModelFile } from "../read/file_index.ts";
import type { Indexed } from "./index_file.ts";

/** Files that any thread may take, by counting up `next`. Files are numbered through all waves. */
export interface Wave {
  files: ModelFile[];
  firstNumber: number;
  next: Int32Array;
}

/** What a worker shares with the main thread. */
export interface Assignment {
  wave: Wave;
  pin: boolean;
  /** By all workers. */
  batchesSent: Int32Array;
  /** 1 once the pool is closed. */
  closed: Int32Array;
}

export interface Delivery {
  /** Holds the rows of the results. Clearing its first cell hands it back. */
  block: Int32Array;
  results: [number: number, indexed: Indexed][];
}
