// Python, in one CPython that is started once, and returned to its first state for each script.
import type { Call, Engine, Host } from "../engine.ts";
import { CPython, type Devices } from "./cpython.ts";
import { HOST_FD, PRELUDE } from "./python_prelude.ts";

const LONGEST_LINE = 1 << 20;
const encoder = new TextEncoder(), decoder = new TextDecoder();

/** One script's calls to the host, its output and its clock. */
class Connection implements Devices {
  source = "";
  private answer = new Uint8Array();
  private readonly unfinished = ["", "", ""];
  private polls = 0;
  private interrupted = false;

  constructor(private readonly host: Host) {}

  write(fd: number, bytes: Uint8Array): number {
    const text = decoder.decode(bytes);
    if (fd === HOST_FD) {
      const call: Call | ["source"] = JSON.parse(text);
      if (call[0] === "fail") this.flush();
      this.answer = encoder.encode(call[0] === "source" ? JSON.stringify(this.source) : this.host(...call));
      return this.answer.length;
    }
    if (fd in this.unfinished) this.print(fd, text);
    return bytes.length;
  }

  read(fd: number): Uint8Array | undefined {
    return fd === HOST_FD ? this.answer : undefined;
  }

  interrupts(): boolean {
    if (this.interrupted || (++this.polls & 0xf) !== 0) return false;
    return this.interrupted = this.host("clock") !== "";
  }

  flush(): void {
    for (const text of this.unfinished) if (text) this.host("print", text);
    this.unfinished.fill("");
  }

  /** Only whole lines are passed on. */
  private print(fd: number, text: string): void {
    const end = this.unfinished[fd].length > LONGEST_LINE ? text.length : text.lastIndexOf("\n");
    if (end >= 0) this.host("print", this.unfinished[fd] + text.slice(0, end));
    this.unfinished[fd] = end >= 0 ? text.slice(end + 1) : this.unfinished[fd] + text;
  }
}

let python: CPython;

export const engine: Engine = {
  encode: JSON.stringify,
  exemptMemory: () => python.used,
  async load(host, memoryLimit) {
    const connection = new Connection(host);
    python ??= await CPython.start(PRELUDE, connection);
    python.devices = connection;
    python.reset(memoryLimit);
    return (source) => {
      connection.source = source;
      python.run("run()");
      connection.flush();
    };
  },
};
