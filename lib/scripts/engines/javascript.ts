// JavaScript, in QuickJS. It has nothing but the language's own objects.
import variant from "npm:@jitl/quickjs-wasmfile-release-sync@0.32.0";
import * as quickjs from "npm:quickjs-emscripten-core@0.32.0";
import type { Call, Engine } from "../engine.ts";

/** Small enough that QuickJS notices an endless recursion before the thread's own stack ends. */
const STACK_BYTES = 192 * 1024;

const PRELUDE = `(host) => {
  const { parse, stringify } = JSON;
  const { context, links, fields, commands } = parse(host("start"));
  const types = {}, UNREAD = {};
  let handleOf;
  class View {
    #handle;
    constructor(handle) { this.#handle = handle; }
    static { handleOf = (view) => view.#handle; }
  }
  const toViews = (type, value) => typeof value === "number"
    ? types[type].known[value] ??= new types[type](value)
    : Object.freeze(value.map((handle) => toViews(type, handle)));
  const revive = (link, value) => value === null ? undefined : link ? toViews(link, value)
    : typeof value === "object" ? Object.freeze(Object.setPrototypeOf(value, null)) : value;

  for (const type in fields) {
    types[type] = class extends View {
      static known = [];
      toJSON() {
        return Object.fromEntries(Object.keys(fields[type]).filter((f) => !fields[type][f]).map((f) => [f, this[f]]));
      }
    };
    for (const [field, link] of Object.entries(fields[type])) {
      const column = [];
      const read = (handle) => {
        const [first, values, positions] = parse(host("read", type, field, handle));
        const revived = values.map((value) => revive(link, value));
        while (column.length < first) column.push(UNREAD);
        for (let i = 0; i < positions.length; i++) column[first + i] = revived[positions[i]];
        return column[handle];
      };
      Object.defineProperty(types[type].prototype, field, {
        enumerable: true,
        get() {
          const handle = handleOf(this);
          return handle < column.length && column[handle] !== UNREAD ? column[handle] : read(handle);
        },
        set() { throw new TypeError("a " + type + " is read-only"); },
      });
    }
  }

  for (const name in links) context[name] = toViews("model", links[name]);
  globalThis.context = context;
  globalThis.report = (code, message, view) => {
    const type = view == null ? "" : Object.keys(types).find((type) => view instanceof types[type]) ?? "other";
    const refusal = host("report", code, message, type, type in types ? handleOf(view) : 0);
    if (refusal) throw new TypeError(refusal);
  };
  const show = (value) => typeof value === "object" && !(value instanceof Error) ? stringify(value) : String(value);
  const log = globalThis.print = (...values) => void host("print", values.map(show).join(" "));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };

  function withReferences(key, value) {
    return this[key] instanceof View ? this[key].reference ?? { ...value, owner: this[key].owner } : value;
  }
  const call = (name, ...values) => {
    const [refusal, type, handles] = parse(host("call", name, stringify(values, withReferences)));
    if (refusal) throw new Error(refusal);
    if (type) return typeof handles === "number" ? toViews(type, handles) : [...toViews(type, handles)];
  };
  for (const name of commands) if (name !== "finish") globalThis[name] = (...values) => call(name, ...values);
  return (result) => { if (commands.length > 0) call("finish", result); };
}`;

export const engine: Engine = {
  encode: JSON.stringify,
  async load(host) {
    const runtime = (await quickjs.newQuickJSWASMModuleFromVariant(variant as unknown as quickjs.QuickJSSyncVariant))
      .newRuntime({ maxStackSizeBytes: STACK_BYTES, interruptHandler: () => host("clock") !== "" });
    // Nothing could be awaited, and a rejected promise would hide a failure.
    const guest = runtime.newContext({ intrinsics: { ...quickjs.DefaultIntrinsics, Promise: false } });
    const bridge = guest.newFunction(
      "host",
      (...call) => guest.newString(host(...call.map((value) => guest.dump(value)) as Call)),
    );
    return (source) => {
      const finish = guest.callFunction(guest.evalCode(PRELUDE, "mops").unwrap(), guest.undefined, bridge).unwrap();
      const ended = guest.evalCode(`(function () {${source}\n})()`, "script", { type: "global" });
      const { error } = ended.error ? ended : guest.callFunction(finish, guest.undefined, ended.value);
      if (!error) return;
      const thrown = guest.dump(error);
      const message = typeof thrown?.message === "string"
        ? `${thrown.name ?? "Error"}: ${thrown.message}`
        : `it threw ${JSON.stringify(thrown)}`;
      const hint = /not a function/.test(message) && /\basync\b/.test(source)
        ? " (scripts have no async functions)"
        : "";
      host("fail", message + hint, Number(/\bscript:(\d+)/.exec(thrown?.stack)?.[1] ?? 0));
    };
  },
};
