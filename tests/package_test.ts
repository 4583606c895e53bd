// The package as JSR would serve it: only the published files, loaded over HTTP, with read permission alone.
import assert from "node:assert/strict";
import { join } from "node:path";
import { manyNodes, model } from "./support/models.ts";
import { BOOKSHOP, folderWith, ROOT, run } from "./support/run.ts";

const { exports, publish } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json")));

Deno.test("the cli export runs a job with workers, and scripts, straight from a server", async () => {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const path = new URL(request.url).pathname;
    if (!publish.include.includes(path.split("/")[1])) return new Response(null, { status: 404 });
    return new Response(Deno.readFileSync(join(ROOT, path)), { headers: { "content-type": "application/typescript" } });
  });
  const large = model(manyNodes(40_000));
  const cwd = folderWith(Object.fromEntries([..."abcdefgh"].map((name) => [`${name}.mps`, large])));
  const host = `127.0.0.1:${server.addr.port}`;
  const deno = [Deno.execPath(), "run", "--quiet", "--no-prompt", "--allow-read", `--allow-import=${host}`];
  const cli = [`--reload=http://${host}`, new URL(exports["./cli"], `http://${host}`).href];
  const result = await run([...deno, ...cli, "validate", "--recursive", "--jobs", "3", "."], { cwd });
  const scripted = await run([...deno, ...cli, "validate", "--spec", join(BOOKSHOP, "mops.yaml")]);
  await server.shutdown();
  assert.match(scripted.stdout, /^OK test .*\n.* 0 errors, 0 warnings\n$/, scripted.stderr);
  // A worker that fails to load writes to stderr.
  assert.deepEqual(result, {
    code: 0,
    stdout: "Checked 8 targets (8 files, 320,008 nodes): 0 errors, 0 warnings\n",
    stderr: "",
  });
});
