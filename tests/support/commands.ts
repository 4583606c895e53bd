// Runs the commands that a text shows, as a reader would.
import assert from "node:assert/strict";
import { BOOKSHOP, copyOf, shell } from "./run.ts";

/** The commands in `sh` blocks and on lines that start with `$`. */
export function commandsIn(text) {
  return [...text.matchAll(/^```sh\n(.*?)^```|^ *\$ ([^\n]*)/gms)].map(([, block, line]) => block ?? line);
}

/** Runs them in turn in a git checkout of the example project. Each must succeed. */
export async function assertCommandsWork(commands) {
  assert.ok(commands.length > 0, "no command was found");
  const cwd = copyOf(BOOKSHOP);
  await shell("git init -q . && git add . && git commit -qm start", { cwd });
  for (const command of commands) {
    const { code, stderr } = await shell(command, { cwd });
    assert.deepEqual({ command, code, stderr }, { command, code: 0, stderr: "" });
  }
}
