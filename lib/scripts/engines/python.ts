// Python, in MicroPython, with its bridge to JavaScript and its file system closed.
import { loadMicroPython } from "npm:@micropython/micropython-webassembly-pyscript@1.27.0";
import type { Call, Engine } from "../engine.ts";

const STACK_WORDS = 1 << 14;
const EACCES = 13;
const LINE_FEED = 0x0a;

const PRELUDE = String.raw`
def main(host, source):
    import builtins, io, re, sys
    from json import loads
    start = loads(host("start"))
    types, UNREAD = {}, object()

    class View:
        def keys(self):
            return list(self._fields)
        def items(self):
            return [(field, self[field]) for field in self._fields]
        def get(self, field, default=None):
            value = self[field] if field in self._fields else None
            return default if value is None else value
        def __iter__(self):
            return iter(self._fields)
        def __contains__(self, field):
            return field in self._fields
        def __getattr__(self, field):
            raise AttributeError('write %s["%s"] to read a field' % (self._kind, field))
        def __repr__(self):
            return repr({field: self[field] for field, link in self._fields.items() if not link})

    def to_views(kind, value):
        cls, known = types[kind]
        many = type(value) is list
        for handle in range(len(known), 1 + (max(value, default=-1) if many else value)):
            view = cls()
            view._handle = handle
            known.append(view)
        return [known[handle] for handle in value] if many else known[value]

    def define(kind, fields):
        columns = {field: [] for field in fields}
        def read(field, handle):
            first, values, positions = loads(host("read", kind, field, handle))
            column, link, end = columns[field], fields[field], first + len(positions)
            if link:
                values = [None if value is None else to_views(link, value) for value in values]
            if len(column) < end:
                column.extend([UNREAD] * (2 * end - len(column)))
            column[first:end] = [values[position] for position in positions]
            return column[handle]
        class Typed(View):
            _kind, _fields = kind, fields
            def __getitem__(self, field):
                try:
                    value = columns[field][self._handle]
                except IndexError:
                    value = UNREAD
                return read(field, self._handle) if value is UNREAD else value
        types[kind] = Typed, []

    for kind, fields in start["fields"].items():
        define(kind, fields)

    def report(code, message, node=None):
        kind, handle = (node._kind, node._handle) if isinstance(node, View) else ("" if node is None else "other", 0)
        refusal = host("report", code if type(code) is str else 0, message if type(message) is str else 0, kind, handle)
        if refusal:
            raise TypeError(refusal)

    # MicroPython takes these as plain text, so a rule would silently never match.
    def checked(function):
        def call(pattern, *rest):
            escaped = in_class = False
            for at, sign in enumerate(pattern if type(pattern) is str else ""):
                if not in_class and (sign in "bBAZ123456789" if escaped else sign == "{" and pattern[at + 1:].lstrip(",")[:1].isdigit()):
                    raise ValueError("MicroPython's re has no " + ("\\" + sign if escaped else "counted repeats such as {2}"))
                in_class = in_class if escaped or sign not in "[]" else sign == "["
                escaped = not escaped and sign == "\\"
            return function(pattern, *rest)
        return call
    sys.modules["re"] = type("re", (), {name: checked(getattr(re, name)) for name in ("compile", "match", "search", "sub")})

    real_import = builtins.__import__
    def guarded_import(name, *rest):
        if name in ("js", "jsffi"):
            raise ImportError("no module named '%s'" % name)
        return real_import(name, *rest)
    builtins.__import__ = guarded_import

    context = start["context"]
    for name, handles in start["links"].items():
        context[name] = to_views("model", handles)
    try:
        exec(compile(source, "script", "exec"), {"__name__": "__main__", "context": context, "report": report})
    except BaseException as error:
        if isinstance(error, SystemExit) and not (error.args and error.args[0]):
            return
        text = io.StringIO(4096)
        sys.print_exception(error, text)
        lines = text.getvalue().strip().split("\n")
        frames = [line for line in lines if line.startswith('  File "script", line ')]
        message = " ".join(line for line in lines if not line.startswith(("Traceback (", '  File "')))
        host("fail", message, int(frames[-1].split(" line ")[1].split(",")[0]) if frames else 0)

import jsffi
bridge = jsffi.create_proxy(main)
main(bridge, bridge("source"))
`;

/**
 * MicroPython has no hook by which to stop a script and learn its line. But it makes nearly all its calls through
 * JavaScript functions, which the next instance that is created gets with a counter around them.
 */
function callRegularly(check: () => void): void {
  const { instantiate } = WebAssembly;
  let calls = 0;
  WebAssembly.instantiate = ((bytes: BufferSource, imports: { env: Record<string, (...args: number[]) => number> }) => {
    WebAssembly.instantiate = instantiate;
    for (const name of ["invoke_ii", "invoke_iiii", "invoke_iiiii"]) {
      const invoke = imports.env[name];
      imports.env[name] = (callee, a, b, c, d) => {
        if ((++calls & 0xffff) === 0) check();
        return invoke(callee, a, b, c, d);
      };
    }
    return instantiate(bytes, imports);
  }) as typeof instantiate;
}

export const engine: Engine = {
  encode: JSON.stringify,
  async load(host, memoryLimit) {
    const print = (text: string): string => host("print", text);
    // A heap that starts small grows by doubling, and so would reach only half of the limit.
    const heapsize = Math.floor(0.9 * memoryLimit) - 2 ** 24;
    let interrupted = false;
    callRegularly(() => {
      if (!interrupted && (interrupted = host("clock") !== "")) python._module._mp_sched_keyboard_interrupt();
    });
    const python = await loadMicroPython({
      heapsize,
      pystack: STACK_WORDS,
      stdin: () => null,
      stdout: print,
      stderr: print,
    });
    // Its files live in memory, but /dev/tty among them leads to the real terminal.
    python.FS.open = () => {
      throw new python.FS.ErrnoError(EACCES);
    };
    return (source) => {
      const bridge = (...call: Call | ["source"]): string => call[0] === "source" ? source : host(...call);
      // Python reaches JavaScript objects only through this table, and from any object it could get to all others.
      // So every entry is one function that inherits nothing.
      const only = Object.freeze(Object.setPrototypeOf(bridge, null));
      const table = new Proxy([], { get: (_, key) => key === "length" ? 0 : only, set: () => true });
      Object.assign(globalThis, { proxy_js_ref: table });
      python.runPython(PRELUDE);
      // Only whole lines are passed on.
      if (python._module._stdoutBuffer.length > 0) python._module.stdout(LINE_FEED);
      if (python._module._stderrBuffer.length > 0) python._module.stderr(LINE_FEED);
    };
  },
};
