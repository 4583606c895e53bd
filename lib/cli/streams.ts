const CHUNK = 1 << 16;

export interface Output {
  /** Returns false once the reader has gone. */
  write(text: string): boolean;
  isTerminal(): boolean;
}

/** All that the command line touches besides files. */
export interface Streams {
  stdout: Output;
  stderr: Output;
  readStdin(): Promise<ArrayBuffer>;
}

export function writeAll(output: Output, pieces: Iterable<string>): void {
  let buffered = "";
  for (const piece of pieces) {
    if ((buffered += piece).length < CHUNK) continue;
    if (!output.write(buffered)) return;
    buffered = "";
  }
  output.write(buffered);
}

function outputTo(stream: () => typeof Deno.stdout | typeof Deno.stderr): Output {
  const write = (text: string): boolean => {
    for (let bytes = new TextEncoder().encode(text); bytes.length > 0;) {
      try {
        bytes = bytes.subarray(stream().writeSync(bytes));
      } catch (error) {
        if (error instanceof Deno.errors.BrokenPipe) return false;
        // A parent such as Node may have left the pipe non-blocking.
        if (!(error instanceof Deno.errors.WouldBlock)) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      }
    }
    return true;
  };
  return { write, isTerminal: () => stream().isTerminal() };
}

export const processStreams: Streams = {
  stdout: outputTo(() => Deno.stdout),
  stderr: outputTo(() => Deno.stderr),
  readStdin: () => new Response(Deno.stdin.readable).arrayBuffer(),
};
