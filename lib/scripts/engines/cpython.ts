// CPython as Pyodide builds it, but without Pyodide's bridge to JavaScript, which is never started. That leaves all
// of its state in one memory, and saves two thirds of its start.
// @ts-ignore: the package has no types for this export.
import createModule from "npm:pyodide@314.0.8/pyodide.asm.mjs";

const LIBRARY = "/lib/python314.zip";
const ENVIRONMENT = {
  LANG: "C.UTF-8",
  PYTHONHOME: "/",
  PYTHONUNBUFFERED: "1",
  PYTHONIOENCODING: "utf-8:backslashreplace",
  // Sets then have the same order in every run.
  PYTHONHASHSEED: "0",
};
const EACCES = 2, SIGINT = 2, O_ACCMODE = 3, O_TRUNC = 512, F_GETFD = 1, F_SETFD = 2, STDERR = 2;

/** The imports that keep their effect. They tell the time, give memory or chance, and read the standard library. */
const HARMLESS = new RegExp(
  "^(clock_(time|res)_get|emscripten_(date_now|get_now|get_heap_max|resize_heap)|_(tzset|localtime|gmtime|mktime|timegm)_js" +
    "|random_get|environ_(sizes_)?get|fd_(seek|fdstat_get)|__syscall_(l?stat64|fstat64|getcwd)" +
    "|_emscripten_get_progname|_Py_emscripten_runtime|_PyEM_TrampolineCall_JS)$",
);

type Import = (...args: number[]) => number | null;

/** The parts of Emscripten's module that are used here. */
interface Module {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  ENV: Record<string, string>;
  FS: {
    streams: (object | null)[];
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
    close(stream: object): void;
  };
  UTF8ToString(address: number): string;
  stringToNewUTF8(text: string): number;
  _Py_Initialize(): void;
  _PyRun_SimpleString(code: number): number;
  _Py_EMSCRIPTEN_SIGNAL_HANDLING: number;
  _sbrk(bytes: number): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
}

/** All that the interpreter can reach. */
export interface Devices {
  /** Returns what Python's `os.write` returns. */
  write(fd: number, bytes: Uint8Array): number;
  /** Returns undefined for a descriptor that is no device. */
  read(fd: number): Uint8Array | undefined;
  /** Asked many times a millisecond. Python gets a SIGINT for each true. */
  interrupts(): boolean;
}

export class CPython {
  devices!: Devices;
  private module!: Module;
  private saved!: { memory: Uint8Array; stack: number };

  /** Starts the interpreter, runs `setup` in it, and saves that state. */
  static async start(setup: string, devices: Devices): Promise<CPython> {
    const python = new CPython();
    python.devices = devices;
    const { instantiate } = WebAssembly;
    // Emscripten's own hook for this would leave it to us to find the package's files.
    WebAssembly.instantiate = ((bytes: BufferSource, imports: { env: Record<string, Import> }) => {
      WebAssembly.instantiate = instantiate;
      python.confine(imports.env);
      return instantiate(bytes, imports);
    }) as typeof instantiate;
    let folder = "";
    const module = python.module = await createModule({
      // Taken for a browser, it would open a channel that keeps the thread alive.
      API: { config: {}, runtimeEnv: { IN_DENO: true } },
      noInitialRun: true,
      thisProgram: "python",
      stdin: () => null,
      locateFile: (name: string, packageFolder: string) => (folder = packageFolder) + name,
      preRun: [(module: Module) => Object.assign((python.module = module).ENV, ENVIRONMENT)],
    }) as Module;
    module.FS.mkdirTree("/lib");
    module.FS.writeFile(LIBRARY, Deno.readFileSync(folder + "python_stdlib.zip"));
    module._Py_Initialize();
    python.run(setup);
    module.HEAPU8[module._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;
    python.saved = { memory: module.HEAPU8.slice(0, module._sbrk(0)), stack: module.stackSave() };
    return python;
  }

  /** The bytes of memory that are taken. */
  get used(): number {
    return this.module._sbrk(0);
  }

  /** Returns to the saved state, however the last code ended, with at most `room` bytes free. */
  reset(room: number): void {
    const { module, saved: { memory, stack } } = this;
    module.stackRestore(stack);
    module.HEAPU8.fill(0, memory.length, this.used).set(memory);
    for (const stream of module.FS.streams.slice(STDERR + 1)) if (stream) module.FS.close(stream);
    // A memory cannot shrink, so what an earlier script added is taken out of use.
    module._sbrk(Math.max(0, module.HEAPU8.length - memory.length - room));
  }

  run(code: string): void {
    if (this.module._PyRun_SimpleString(this.module.stringToNewUTF8(code)) !== 0) throw new Error("Python failed");
  }

  /** WebAssembly leads outside only through its imports, so all but a few are replaced by refusals. */
  private confine(imports: Record<string, Import>): void {
    const real = { ...imports };
    const own: Record<string, Import> = {
      __syscall_openat: (folder, path, flags, mode) =>
        this.module.UTF8ToString(path) === LIBRARY && !(flags & (O_ACCMODE | O_TRUNC))
          ? real.__syscall_openat(folder, path, flags, mode)
          : -EACCES,
      __syscall_fcntl64: (_, command) => command === F_GETFD || command === F_SETFD ? 0 : -EACCES,
      fd_close: (fd) => fd > STDERR ? real.fd_close(fd) : 0,
      fd_write: (fd, vectors, count, result) =>
        this.transfer(vectors, count, result, (bytes) => this.devices.write(fd, bytes)),
      fd_read: (fd, vectors, count, result) => {
        const answer = this.devices.read(fd);
        if (!answer) return real.fd_read(fd, vectors, count, result);
        return this.transfer(vectors, 1, result, (bytes) => (bytes.set(answer), answer.length));
      },
      _Py_CheckEmscriptenSignals_Helper: () => this.devices.interrupts() ? SIGINT : 0,
      // These ask whether a descriptor is one of Node's sockets, and set up the bridge's table.
      _try_fcntl64: () => 0,
      _maybe_poll_async: () => null,
      __hiwire_deduplicate_new: () => 0,
    };
    // Pyodide's loader would add the last two.
    for (const name of [...Object.keys(real), "Jsv_GetError_import", "JsvError_Check"]) {
      if (typeof (real[name] ?? own.fd_read) !== "function" || HARMLESS.test(name)) continue;
      // The linker reads a function's signature from its properties.
      imports[name] = Object.assign(own[name] ?? refusal(name), real[name]);
    }
  }

  /** Hands each buffer of a read or write to `move`, and stores the sum of its results. */
  private transfer(vectors: number, count: number, result: number, move: (bytes: Uint8Array) => number): number {
    const { HEAPU8, HEAPU32 } = this.module;
    let moved = 0;
    for (let at = vectors >>> 2; count-- > 0; at += 2) {
      moved += move(HEAPU8.subarray(HEAPU32[at], HEAPU32[at] + HEAPU32[at + 1]));
    }
    HEAPU32[result >>> 2] = moved;
    return 0;
  }
}

/** A system call fails in a way that Python turns into an exception. Anything else ends the script. */
function refusal(name: string): Import {
  if (name.startsWith("fd_")) return () => EACCES;
  if (name.startsWith("__syscall_")) return () => -EACCES;
  return () => {
    throw new Error(`${name} is not open to scripts`);
  };
}
