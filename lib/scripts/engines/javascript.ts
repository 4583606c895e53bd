// JavaScript, in QuickJS. It has nothing but the language's own objects.
import variant from "npm:@jitl/quickjs-wasmfile-release-sync@0.32.0";
import * as quickjs from "npm:quickjs-emscripten-core@0.32.0";
import type { Call, Engine } from "../engine.ts";

/** Small enough that QuickJS notices an endless recursion before the thread's own stack ends. */
const STACK_BYTES = 192 * 1024;

const PRELUDE = `(host) => {
  const { parse, stringify } = JSON;
  const { context, links, fields, commands } = parse(host("start"));
  const types = {};
  const toViews = (type, value) => {
    const { View, known } = types[type];
    if (typeof value === "number") return known[value] ??= new View(value);
    for (let i = 0, handle; i < value.length; i++) value[i] = known[handle = value[i]] ??= new View(handle);
    return Object.freeze(value);
  };
  const revive = (link, value) => value === null ? null : link ? toViews(link, value)
    : typeof value === "object" ? Object.freeze(Object.setPrototypeOf(value, null)) : value;

  for (const type in fields) {
    // A class of its own, since a parent or a helper would cost a call for each view.
    class View {
      #handle;
      constructor(handle) { this.#handle = handle; }
      static {
        const getter = (column, read) => function () {
          const value = column[this.#handle];
          return value === undefined ? read(this.#handle) : value === null ? undefined : value;
        };
        types[type] = { View, known: [], getter, handleOf: (view) => view.#handle };
      }
      toJSON() {
        return Object.fromEntries(Object.keys(fields[type]).filter((f) => !fields[type][f]).map((f) => [f, this[f]]));
      }
    }
    for (const [field, link] of Object.entries(fields[type])) {
      const column = []; // By handle: null where the field is absent, and undefined until it is read.
      const read = (handle) => {
        const [first, values, positions] = parse(host("read", type, field, handle));
        const revived = values.map((value) => revive(link, value));
        while (column.length < first) column.push(undefined);
        for (let i = 0, { length } = positions; i < length; i++) column[first + i] = revived[positions[i]];
        return column[handle] ?? undefined;
      };
      Object.defineProperty(View.prototype, field, {
        enumerable: true,
        get: types[type].getter(column, read),
        set() { throw new TypeError("a " + type + " is read-only"); },
      });
    }
  }

  const typeNames = Object.keys(types), typeOf = (view) => typeNames.find((type) => view instanceof types[type].View);

  for (const name in links) context[name] = toViews("model", links[name]);
  globalThis.context = context;
  globalThis.report = (code, message, view) => {
    const type = view == null ? "" : typeOf(view) ?? "other";
    const refusal = host("report", code, message, type, type in types ? types[type].handleOf(view) : 0);
    if (refusal) throw new TypeError(refusal);
  };
  const show = (value) => typeof value === "object" && !(value instanceof Error) ? stringify(value) : String(value);
  const log = globalThis.print = (...values) => void host("print", values.map(show).join(" "));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };

  function withReferences(key, value) {
    if (typeof value === "number" && !isFinite(value)) throw new TypeError(value + " cannot be written as JSON");
    return typeOf(this[key]) ? this[key].reference ?? { ...value, owner: this[key].owner } : value;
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
