// The main thread's end of the worker that runs scripts.
import { SCRIPT_WORKER } from "../../workers/run_scripts.ts";
import type { LocatedScript, Script } from "../spec/spec.ts";
import type { Remark } from "./api.ts";
import { type Failure, GRACE_MS, type Job, type News, overtime, type Scene } from "./job.ts";

const START_LIMIT_MS = 120_000;

export interface ScriptResult {
  remarks: Remark[];
  failure?: Failure;
}

export class Sandbox {
  private worker?: Worker;
  private modelsSent?: Scene;

  constructor(
    private readonly onPrint?: (script: string, line: string) => void,
    private readonly onOther?: (news: News) => void,
  ) {}

  /** Has the worker read these models, while this thread does other work. */
  open(models: Scene): Worker {
    if (!this.worker) {
      this.worker = new Worker(SCRIPT_WORKER.url, { type: "module", name: SCRIPT_WORKER.name });
      // The next script starts another, and reports what goes wrong there.
      this.worker.onerror = (event) => {
        event.preventDefault();
        this.close();
      };
    }
    if (models !== this.modelsSent) this.worker.postMessage({ models: this.modelsSent = models } satisfies Job);
    return this.worker;
  }

  async run(
    { locate: _, ...script }: Script & Partial<LocatedScript>,
    context: object,
    models: Scene,
  ): Promise<ScriptResult> {
    const worker = this.open(models);
    const remarks: Remark[] = [];
    let timer: ReturnType<typeof setTimeout> | undefined;
    let failure: Failure | undefined;
    // A worker that finishes is kept, even after a failure, since Python is slow to start in a new one.
    const finished = await new Promise<boolean>((end, abort) => {
      const giveUp = (message: string): void => {
        failure ??= { message };
        end(false);
      };
      const allow = (milliseconds: number, message: string): void => {
        clearTimeout(timer);
        timer = setTimeout(() => giveUp(message), milliseconds);
      };
      const print = (line: string): void => {
        try {
          this.onPrint?.(script.name, line);
        } catch (error) {
          // Thrown in a message handler, it would end the process instead of reaching the caller.
          abort(error);
        }
      };
      worker.onmessage = ({ data }: MessageEvent<News>) => {
        const { state, remark, printed, failure: failed } = data;
        if (state === "finished") end(true);
        else if (failure) return;
        else if (remark) remarks.push(remark);
        else if (printed !== undefined) print(printed);
        else if (state === "started") allow(1000 * script.timeout_seconds + 2 * GRACE_MS, overtime(script));
        else if (failed) allow(GRACE_MS, (failure = failed).message);
        else this.onOther?.(data);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        giveUp(event.message);
      };
      allow(START_LIMIT_MS, "its interpreter did not start");
      worker.postMessage({ script, context } satisfies Job);
    }).finally(() => clearTimeout(timer));
    if (!finished) this.close();
    return { remarks, failure };
  }

  close(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = this.modelsSent = undefined;
  }
}
