import assert from "node:assert/strict";
import { assertCommandsWork, commandsIn } from "./support/commands.ts";
import { mops } from "./support/run.ts";

for (const command of ["examples all", "skill"]) {
  Deno.test(`the commands in "mops ${command}" work`, async () => {
    await assertCommandsWork(commandsIn((await mops(command)).stdout));
  });
}

Deno.test("every topic that explain and examples list has a page", async () => {
  for (const command of ["explain", "examples"]) {
    const topics = (await mops(command)).stdout.split("Finding codes")[0].match(/(?<=^ {2})[a-z-]+/gm);
    assert.ok(topics.length >= 4);
    for (const topic of topics) assert.ok((await mops([command, topic])).stdout.startsWith(`${topic}: `));
  }
});

Deno.test("explain knows the codes of failed queries and edits, and a fault that is mended by removal", async () => {
  assert.match((await mops("explain ROLE_NOT_FOUND")).stdout, /^ROLE_NOT_FOUND: The concept has no such/);
  assert.match((await mops("explain self-import")).stdout, /\nMended: without it\.\n$/);
});
