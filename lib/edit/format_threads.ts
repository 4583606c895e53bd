// Formats models on this thread and, once the job proves large, on a second one.
import { type Assignment, FORMAT_WORKER } from "../../workers/format_models.ts";
import { formatModel, type Formatted } from "./format_model.ts";

/** A worker pays for its start and its own compilation only with this much work left. */
const BYTES_FOR_WORKER = 16 * 2 ** 20;

/** `receive` gets each model once, in no fixed order. */
export async function formatModels(paths: string[], receive: (model: Formatted) => void): Promise<void> {
  const cell = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));
  const job: Assignment = { paths, next: cell(), unreceived: cell() };
  const pending = new Set(paths.keys());
  const inbox: [number, Formatted][][] = [];
  let worker: Worker | undefined, workerFailed = false, wake = (): void => {};
  const deliver = (at: number, model: Formatted): unknown => pending.delete(at) && receive(model);
  const hear = async (): Promise<void> => {
    if (inbox.length === 0) await new Promise<void>((resolve) => wake = resolve);
    for (const batch of inbox.splice(0)) {
      for (const [at, model] of batch) deliver(at, model);
      Atomics.sub(job.unreceived, 0, 1);
      Atomics.notify(job.unreceived, 0);
    }
  };
  const startWorker = (): void => {
    worker = new Worker(FORMAT_WORKER.url, { type: "module", name: FORMAT_WORKER.name });
    worker.onmessage = ({ data }) => {
      inbox.push(data);
      wake();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      workerFailed = true;
      wake();
    };
    worker.postMessage(job);
  };
  try {
    for (let at, bytes = 0; (at = Atomics.add(job.next, 0, 1)) < paths.length;) {
      const model = formatModel(paths[at]);
      deliver(at, model);
      bytes += "bytes" in model ? model.bytes : 0;
      const bytesLeft = bytes / (at + 1) * (paths.length - at - 1);
      if (!worker && bytesLeft >= BYTES_FOR_WORKER && navigator.hardwareConcurrency > 1) startWorker();
      if (!workerFailed && Atomics.load(job.unreceived, 0) > 0) await hear();
    }
    while (!workerFailed && pending.size > 0) await hear();
    for (const at of pending) deliver(at, formatModel(paths[at]));
  } finally {
    // Terminating does not stop a worker that is busy or waiting.
    Atomics.store(job.next, 0, paths.length);
    Atomics.store(job.unreceived, 0, -1);
    Atomics.notify(job.unreceived, 0);
    worker?.terminate();
  }
}
