// Runs the commands that a text shows, as a reader would.
import assert from "node:assert/strict";
import { BOOKSHOP, copyOf, shell } from "./run.ts";

/** `sh` blocks, `console` blocks with their output, and other lines that start with `$`. */
export function commandsIn(text) {
  return [...text.matchAll(/^```sh\n(.*?)^```|^```console\n\$ ([^\n]*)\n(.*?)^```|^ *\$ ([^\n]*)/gms)]
    .map(([, block, shown, output, line]) => ({ command: block ?? shown ?? line, output }));
}

/** Runs them in turn in a git checkout of the example project. Each must succeed. */
export async function assertCommandsWork(commands) {
  assert.ok(commands.length > 0, "no command was found");
  const cwd = copyOf(BOOKSHOP);
  await shell("git init -q -b main . && git add . && git commit -qm start", { cwd });
  for (const { command, output } of commands) {
    const result = await shell(command, { cwd });
    assert.deepEqual({ command, ...result }, { command, code: 0, stdout: output ?? result.stdout, stderr: "" });
  }
}
