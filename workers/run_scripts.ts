// Runs scripts, one after another, on a thread that can be stopped.
import { withAdvice } from "../lib/lazy.ts";
import type { ScriptModels } from "../lib/scripts/api.ts";
import type { Job, News } from "../lib/scripts/job.ts";

/** Importing this, rather than naming the file, puts the worker into every package, bundle and binary. */
export const SCRIPT_WORKER = { url: import.meta.url, name: "mops-scripts" } as const;

const scope = self as unknown as Worker;
let opened: ScriptModels;

function send(news: News): void {
  scope.postMessage(news);
}

async function work({ data: { script, context, models } }: MessageEvent<Job>): Promise<void> {
  const { runScript, openForScripts } = await import("../lib/scripts/run.ts");
  if (models && "project" in models) {
    opened = await (await import("../lib/scripts/commands.ts")).openForCode(models.project, send);
  } else if (models) opened = await openForScripts(models);
  await runScript(script, context, opened, {
    report: (remark) => send({ remark }),
    print: (printed) => send({ printed }),
    fail: (message, line) => send({ failure: { message, line } }),
  }, () => send({ state: "started" }));
  send({ state: "finished" });
}

if (self.name === SCRIPT_WORKER.name) {
  scope.onmessage = (event) => work(event).catch((error) => send({ failure: { message: String(withAdvice(error)) } }));
}
