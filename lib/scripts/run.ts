// Runs a script on this thread, within its limits. It changes the thread's globals, so only a worker may call it.
import nodeConsole from "node:console";
import { runInThisContext } from "node:vm";
import type { ScriptLanguage } from "../spec/schema.ts";
import type { Script } from "../spec/spec.ts";
import { messageOf } from "../text.ts";
import { type ModelRequest, openModels } from "../validate/open_models.ts";
import { type Listener, ScriptApi, type ScriptModels } from "./api.ts";
import type { Engine, Host } from "./engine.ts";
import { GRACE_MS, overtime } from "./job.ts";

const WASM_PAGE = 1 << 16;
const ENGINES: Record<ScriptLanguage, () => Promise<{ engine: Engine }>> = {
  javascript: () => import("./engines/javascript.ts"),
  lua: () => import("./engines/lua.ts"),
  python: () => import("./engines/python.ts"),
};

const { grow } = WebAssembly.Memory.prototype;

export async function openForScripts(request: ModelRequest): Promise<ScriptModels> {
  const opened = await openModels(request, { jobs: 1 });
  // A target that lies in no project is all that there is to see.
  const around = [...Map.groupBy(opened, ({ project }) => project)].flatMap(([project, members]) =>
    project.root === undefined ? members.map(({ model }) => model) : project.models
  );
  return {
    targets: new Map(opened.map(({ model }, position) => [model, request.targets[position].name])),
    project: around.filter(({ target }) => target.files.length > 0),
  };
}

/** `onStart` is called when the interpreter is ready, and the script's time begins. */
export async function runScript(
  script: Script,
  context: object,
  models: ScriptModels,
  listener: Listener,
  onStart: () => void,
): Promise<void> {
  // The interpreters complain here of what the script's failure says better.
  for (const output of [console, nodeConsole]) output.log = output.warn = output.error = () => {};
  const { engine } = await ENGINES[script.language]();
  const api = new ScriptApi(context, models, listener);
  const memoryLimit = script.memory_limit_mb * 2 ** 20;
  let deadline = Infinity, outOfMemory = false;
  const isLate = (): boolean => performance.now() > deadline;
  const fail = (message: string, line?: number): void => {
    const memory = `it passed its memory limit of ${script.memory_limit_mb} MB (memory_limit_mb)`;
    listener.fail(isLate() ? overtime(script) : outOfMemory ? memory : message, line || undefined);
  };
  const answer = (...call: Parameters<Host>): string | void => {
    if (call[0] === "start") return engine.encode(api.start());
    if (call[0] === "read") return engine.encode(api.read(call[1], call[2], call[3]));
    if (call[0] === "call") return engine.encode(api.call(call[1], JSON.parse(call[2])));
    if (call[0] === "report") return api.report(call[1], call[2], call[3], call[4]);
    if (call[0] === "print") return api.print(call[1]);
    return call[0] === "fail" ? fail(call[1], call[2]) : isLate() ? "late" : "";
  };
  const host: Host = (...call) => {
    try {
      return answer(...call) ?? "";
    } catch (error) {
      fail(messageOf(error));
      return "";
    }
  };

  WebAssembly.Memory.prototype.grow = grow;
  const run = await engine.load(host, memoryLimit);
  const ceiling = memoryLimit + (engine.exemptMemory?.() ?? 0);
  // All three interpreters get their memory here.
  WebAssembly.Memory.prototype.grow = function (pages: number): number {
    outOfMemory = this.buffer.byteLength + pages * WASM_PAGE > ceiling;
    if (outOfMemory) throw new RangeError("over the limit");
    return grow.call(this, pages);
  };
  deadline = performance.now() + 1000 * script.timeout_seconds;
  onStart();
  try {
    stopAfter(1000 * script.timeout_seconds + GRACE_MS, () => run(script.source));
    // It may have caught the interruption, and so skipped its work.
    if (isLate()) fail("");
  } catch (error) {
    fail(
      error instanceof RangeError ? "its calls are nested too deeply" : `the interpreter stopped: ${messageOf(error)}`,
    );
  }
}

/** Current Deno cannot terminate a worker that is busy, so the worker stops itself. */
function stopAfter(milliseconds: number, work: () => void): void {
  Object.assign(globalThis, { limitedWork: work });
  runInThisContext("limitedWork()", { timeout: Math.ceil(milliseconds) });
}
