// Runs scripts, one after another, on a thread that can be stopped.
import { withAdvice } from "../lib/lazy.ts";
import type { ScriptModels } from "../lib/scripts/api.ts";
import type { Job, News, Scene } from "../lib/scripts/job.ts";

/** Importing this, rather than naming the file, puts the worker into every package, bundle and binary. */
export const SCRIPT_WORKER = { url: import.meta.url, name: "mops-scripts" } as const;

const scope = self as unknown as Worker;
let opened: Promise<ScriptModels>;

function send(news: News): void {
  scope.postMessage(news);
}

async function open(scene: Scene): Promise<ScriptModels> {
  return "project" in scene
    ? (await import("../lib/scripts/commands.ts")).openForCode(scene.project, send)
    : (await import("../lib/scripts/run.ts")).openForScripts(scene);
}

async function work({ data: job }: MessageEvent<Job>): Promise<void> {
  // If they cannot be opened, the script that needs them says so.
  if ("models" in job) return void (opened = open(job.models)).catch(() => {});
  const [{ runScript }, models] = await Promise.all([import("../lib/scripts/run.ts"), opened]);
  await runScript(job.script, job.context, models, {
    report: (remark) => send({ remark }),
    print: (printed) => send({ printed }),
    fail: (message, line) => send({ failure: { message, line } }),
  }, () => send({ state: "started" }));
  send({ state: "finished" });
}

if (self.name === SCRIPT_WORKER.name) {
  scope.onmessage = (event) => work(event).catch((error) => send({ failure: { message: String(withAdvice(error)) } }));
}
