import assert from "node:assert/strict";

/** Compares a file with what it should hold. With MOPS_UPDATE=1, writes that instead. */
export function assertFileHolds(path, content) {
  if (Deno.env.get("MOPS_UPDATE")) Deno.writeTextFileSync(path, content);
  assert.equal(content, Deno.readTextFileSync(path));
}
