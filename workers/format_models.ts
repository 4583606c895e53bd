// Takes models from a shared counter, formats them, and sends back what differs.
import { formatModel, type Formatted } from "../lib/edit/format_model.ts";

export const FORMAT_WORKER = { url: import.meta.url, name: "mops-format" } as const;

export interface Assignment {
  paths: string[];
  /** The position of the next model that either thread may take. */
  next: Int32Array;
  /** How many batches the main thread has yet to deal with. */
  unreceived: Int32Array;
}

/** Beyond this many, the worker waits rather than fill memory. */
const MAX_UNRECEIVED = 8;
const scope = self as unknown as Worker;

function work({ data: { paths, next, unreceived } }: MessageEvent<Assignment>): void {
  const batch: [number, Formatted][] = [];
  const send = (): void => {
    Atomics.add(unreceived, 0, 1);
    const changes = batch.flatMap(([, model]) => "changes" in model ? model.changes : []);
    const buffers = changes.flatMap(({ before, after }) => [before?.buffer ?? [], after?.buffer ?? []].flat());
    scope.postMessage(batch.splice(0), buffers as ArrayBuffer[]);
    Atomics.wait(unreceived, 0, MAX_UNRECEIVED);
  };
  for (let at; (at = Atomics.add(next, 0, 1)) < paths.length;) {
    const model = formatModel(paths[at]);
    batch.push([at, model]);
    if ("changes" in model && model.changes.length > 0) send();
  }
  send();
}

if (self.name === FORMAT_WORKER.name) scope.onmessage = work;
