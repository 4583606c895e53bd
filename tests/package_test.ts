// The package as JSR would serve it: only the published files, loaded over HTTP, with read permission alone.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS, fileOf } from "../lib/cli/commands.ts";
import { manyNodes, model } from "./support/models.ts";
import { BOOKSHOP, copyOf, folderWith, ROOT, run, writeFiles, WRITING_MOPS } from "./support/run.ts";

const { exports, publish } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json")));

function serve() {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const path = new URL(request.url).pathname;
    if (!publish.include.includes(path.split("/")[1])) return new Response(null, { status: 404 });
    return new Response(Deno.readFileSync(join(ROOT, path)), { headers: { "content-type": "application/typescript" } });
  });
  const host = `127.0.0.1:${server.addr.port}`;
  const deno = [Deno.execPath(), "run", "--quiet", "--no-prompt", "--allow-read", `--allow-import=${host}`];
  return { server, deno, cli: [`--reload=http://${host}`, new URL(exports["./cli"], `http://${host}`).href] };
}

Deno.test("the cli export runs a job with workers, and scripts, straight from a server", async () => {
  const { server, deno, cli } = serve();
  const large = model(manyNodes(40_000));
  const cwd = folderWith(Object.fromEntries([..."abcdefgh"].map((name) => [`${name}.mps`, large])));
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

Deno.test("beside a package.json, all but specs and JUnit works, and those name the flag that they need", async () => {
  const { server, deno, cli } = serve();
  await using _ = server;
  const cwd = copyOf(BOOKSHOP);
  // Deno heeds the package.json only where the program starts from a file.
  writeFiles(cwd, { "package.json": "{}", "mops.ts": `import "${cli[1]}";` });
  const mops = (line, ...flags) => run([...deno, ...flags, cli[0], "mops.ts", ...line.split(" ")], { cwd });
  const options = "--recursive --exclude *.x --layers project,semantic --severity unknown-attribute=off";
  assert.match((await mops(`validate ${options} --format sarif .`)).stdout, /"results": \[\]/);
  assert.match((await mops("find instances Bok")).stderr, /^CONCEPT_NOT_FOUND.*Book/s);
  assert.match((await mops("explain duplicate-node")).stderr, /duplicate-node-id/);
  for (const line of ["validate --spec mops.yaml", "validate --recursive --format junit ."]) {
    const { code, stderr } = await mops(line);
    assert.match(stderr, /^mops: .*package\.json.*--node-modules-dir=none to deno run\n$/);
    assert.deepEqual([code, (await mops(line, "--node-modules-dir=none")).code], [2, 0]);
  }
});

Deno.test("the package that deno pack makes is all JavaScript, and finds what it loads on demand", async () => {
  const cwd = copyOf(BOOKSHOP), tarball = join(cwd, "mops.tgz");
  const packed = await run([Deno.execPath(), "pack", "--quiet", "--allow-dirty", "--output", tarball]);
  assert.equal(packed.code, 0, packed.stderr);
  await run(["tar", "xzf", "mops.tgz"], { cwd });
  const files = readdirSync(join(cwd, "package"), { recursive: true });
  // Deno runs no TypeScript in node_modules.
  assert.deepEqual(files.filter((path) => /(?<!\.d)\.ts$/.test(path)), []);
  const mops = (line, stdin) =>
    run([...WRITING_MOPS.slice(0, -1), "--no-config", "package/cli.js", ...line.split(" ")], { cwd, stdin });
  const rename = { op: "setProperty", target: "shop.people/7Hn2cD9yM4a", name: "name", value: "J. Austen" };
  assert.match((await mops("edit model", JSON.stringify({ operations: [rename] }))).stdout, /"saved": true/);
  assert.equal(JSON.parse((await mops("check --json")).stdout).status, "ok");
});

Deno.test("include.ts names exactly what is loaded on demand", () => {
  const read = (path) => Deno.readTextFileSync(join(ROOT, path));
  const files = readdirSync(join(ROOT, "lib"), { recursive: true }).filter((path) => /[\\/].*\.ts$/.test(path));
  const loaded = files.flatMap((file) =>
    Array.from(
      read(`lib/${file}`).matchAll(/"([^"]+\.ts)",\s*import\.meta/g),
      ([, path]) => join("lib", file, "..", path),
    )
  );
  const commands = Object.keys(COMMANDS).map((name) => join("lib/cli", fileOf(name)));
  const named = read("include.ts").match(/(?<=^import ")[^"]+/gm).map((path) => join(path));
  assert.deepEqual(named, [...new Set([...loaded, ...commands])].sort());
});

Deno.test("shipped code calls none of the methods that JavaScript gained after Deno 1.41", () => {
  const names = "intersection difference symmetricDifference union isSubsetOf isSupersetOf isDisjointFrom " +
    "getOrInsert getOrInsertComputed toHex toBase64 fromHex fromBase64 escape try sumPrecise isError";
  const call = new RegExp(`\\.(${names.replaceAll(" ", "|")})\\(`, "g");
  const calls = ["lib", "workers"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).filter((path) => path.endsWith(".ts"))
      .flatMap((path) => Deno.readTextFileSync(join(ROOT, folder, path)).match(call)?.map((name) => path + name) ?? [])
  );
  assert.deepEqual(calls, []);
});
