// What all commands share: arguments, loading, permissions, and where they can run.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArguments } from "../lib/cli/arguments.ts";
import { COMMANDS, fileOf } from "../lib/cli/commands.ts";
import { model, root } from "./support/models.ts";
import { BOOKSHOP, copyOf, folderWith, MOPS, mops, ROOT, run, writeFiles } from "./support/run.ts";

const parse = (line) => parseArguments(line.split(" "));
const urlOf = (path) => pathToFileURL(join(ROOT, path)).href;
const DENO = [Deno.execPath(), "run", "--quiet", "--no-prompt"];

Deno.test("options stand anywhere, in both spellings, and -- ends them", () => {
  assert.deepEqual(parse("--project-root=a=b find --refs-as-urls usages m --limit 3 -1 - -- --json -h"), {
    kind: "run",
    name: "find usages",
    options: { projectRoot: "a=b", refsAsUrls: true, limit: "3" },
    operands: ["m", "-1", "-", "--json", "-h"],
  });
  assert.deepEqual(parse("validate --exclude a --exclude= --files-from -").options, {
    exclude: ["a", ""],
    filesFrom: "-",
  });
  assert.equal(parse("--project-root list ls").name, "list");
  assert.deepEqual(parse("-h find"), { kind: "help", name: "find" });
  assert.deepEqual(parse("validate --nope --help"), { kind: "help", name: "validate" });
});

Deno.test("a mistake in the arguments is named, with what was probably meant", () => {
  const messages = {
    "valdate x": /unknown command "valdate"; did you mean "validate"\?/,
    "fnd usages": /did you mean "find"\?/,
    "find usage": /did you mean "find usages"\?.*"mops find --help"/,
    "usages": /did you mean "find usages"\?/,
    "constructor": /unknown command/,
    "find": /missing: find instances, find usages or/,
    "validate --jsn": /unknown option "--jsn"; did you mean "--json"\?/,
    "--json validate": /before the command/,
    "validate --spec --json": /--spec needs a value: FILE/,
    "validate --format x": /--format takes text, json, sarif, github or junit, not "x"/,
    "validate --json=no": /takes no value/,
    "validate --jobs 1 --jobs 2": /given twice/,
    "skill x": /unexpected argument "x"/,
  };
  for (const [line, message] of Object.entries(messages)) {
    assert.throws(() => parse(line), { name: "UsageError", message }, line);
  }
});

Deno.test("each row of the command table has its file, and each file its row", async () => {
  const files = Object.keys(COMMANDS).map(fileOf);
  assert.deepEqual(files.toSorted(), readdirSync(join(ROOT, "lib/cli/commands")).map((n) => `./commands/${n}`).sort());
  for (const file of files) assert.equal(typeof (await import(urlOf(`lib/cli/${file}`))).run, "function", file);
});

Deno.test("a lazy import names the module whose type it takes", () => {
  for (const file of readdirSync(join(ROOT, "lib"), { recursive: true }).filter((path) => path.endsWith(".ts"))) {
    const calls = Deno.readTextFileSync(join(ROOT, "lib", file)).matchAll(
      /lazy<typeof import\((".*?")\)>\(\s*(".*?")/g,
    );
    for (const [, type, path] of calls) assert.equal(path, type, file);
  }
});

Deno.test("a command runs without the code of the others, and without npm packages", async () => {
  const copy = folderWith({ "package.json": "{}", "m.mps": model(root("1")) });
  await run(["cp", "-r", "cli.ts", "lib", "workers", copy]);
  const others = Object.keys(COMMANDS).filter((name) => name !== "validate").map(fileOf);
  writeFiles(join(copy, "lib/cli"), Object.fromEntries(others.map((file) => [file, "not ( TypeScript"])));
  const { code, stderr } = await run([...DENO, "--allow-read", "cli.ts", "validate", "m.mps"], { cwd: copy });
  assert.deepEqual([code, stderr], [0, ""]);
});

Deno.test("the library works beside a package.json, and says what a spec needs there", async () => {
  const cwd = copyOf(BOOKSHOP);
  writeFiles(cwd, {
    "package.json": "{}",
    "use.ts": `import * as mops from "${urlOf("mod.ts")}";
      console.log((await mops.validate(["."], { recursive: true, exclude: ["x"], layers: ["semantic"] })).status);
      console.log(await mops.openProject().findInstances("Bok").catch((error) => error.candidates.join()));
      console.log(await mops.validateSpec("mops.yaml").then(({ status }) => status, (error) => error.message));`,
  });
  const output = async (...flags) => (await run([...DENO, "--allow-read", ...flags, "use.ts"], { cwd })).stdout;
  assert.match(await output(), /^ok\n.*Book.*\n.*package\.json.*--node-modules-dir=none to deno run\n$/);
  assert.match(await output("--node-modules-dir=none"), /\nok\n$/);
});

Deno.test(
  "a command keeps only what it needs, and names the flag that it lacks",
  async () => {
    const cwd = folderWith({
      "try.ts": `import { confine } from "${urlOf("lib/cli/permissions.ts")}";
      try { confine("demo", Deno.args); } catch (error) { console.log(error.message); Deno.exit(); }
      const acts = {
        read: () => Deno.readFileSync("try.ts"),
        write: () => Deno.writeTextFileSync("out", ""),
        git: () => new Deno.Command("git", { args: ["--version"] }).outputSync(),
      };
      const works = (name) => { try { return acts[name](), true; } catch { return false; } };
      console.log(Object.keys(acts).filter(works).join(), Deno.permissions.querySync({ name: "net" }).state);`,
    });
    const left = async (flags, ...needs) =>
      (await run([...DENO, ...flags.split(" "), "try.ts", ...needs], { cwd, env: { LD_LIBRARY_PATH: "" } })).stdout
        .trim();
    for (const flags of ["-A", "-RW --allow-run=git"]) {
      assert.equal(await left(flags), "read prompt");
      assert.equal(await left(flags, "write"), "read,write prompt");
      assert.equal(await left(flags, "git"), "read,git prompt");
    }
    assert.equal(await left("-R --allow-write=.", "write"), "read,write prompt");
    assert.match(await left("-R", "write"), /^demo needs --allow-write where/);
    assert.match(await left("-RW", "write", "git"), /^demo needs git on the PATH, and --allow-run=git where/);
  },
);

Deno.test("validate ends without leave to write or run, whatever it was given", async () => {
  const cwd = folderWith({
    "m.mps": model(),
    "watch.ts": `addEventListener("unload", () =>
        console.log(["read", "write", "run", "net"].map((name) => Deno.permissions.querySync({ name }).state).join()));
      await import("${urlOf("cli.ts")}");`,
  });
  const { stdout } = await run([...DENO, "-A", "watch.ts", "validate", "m.mps"], { cwd });
  assert.match(stdout, /^OK m.mps\n.*\ngranted,prompt,prompt,prompt\n$/);
});

Deno.test("a baseline comes from stdin", async () => {
  const cwd = folderWith({ "bad.mps": model(root("01")) });
  const { stdout: stdin } = await mops("validate --json bad.mps", { cwd });
  for (const path of ["-", "/dev/stdin"]) {
    assert.match(
      (await mops(`validate --baseline ${path} bad.mps`, { cwd, stdin })).stdout,
      /1 finding in the baseline/,
    );
  }
  assert.match((await mops("validate --baseline - --files-from -", { cwd, stdin })).stderr, /cannot both be stdin/);
});

Deno.test(
  "a project in /dev/shm gets advice that a binary can take",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    const folder = Deno.makeTempDirSync({ dir: "/dev/shm" });
    writeFiles(folder, { "m.mps": model(), ".mps/modules.xml": "" });
    const results = [
      await mops(["validate", "--recursive", folder]),
      await mops(["list", "--project-root", folder]),
      await run([...MOPS, "list"], { cwd: folder }),
    ];
    Deno.removeSync(folder, { recursive: true });
    for (const { code, stdout, stderr } of results) {
      assert.notEqual(code, 0);
      assert.match(stdout + stderr, /use a copy in another folder/);
      assert.doesNotMatch(stdout + stderr, /--allow-all/);
    }
  },
);

Deno.test("baselines, specs and lists may be UTF-16, as Windows PowerShell saves them", async () => {
  const cwd = folderWith({ "bäd.mps": model(root("01")) });
  const texts = {
    "--baseline": (await mops("validate --json bäd.mps", { cwd })).stdout,
    "--files-from": "bäd.mps\r\n",
    "--spec": "tests: [{ name: ä }]\r\n",
  };
  for (const [option, text] of Object.entries(texts)) {
    const little = Buffer.from(`\ufeff${text}`, "utf16le"), results = [];
    for (const input of [text, `\ufeff${text}`, little, Buffer.from(little).swap16()]) {
      writeFiles(cwd, { input });
      results.push(await mops(`validate ${option} input bäd.mps`, { cwd }));
    }
    assert.match(results[0].stdout, /Checked 1 target/, results[0].stderr);
    assert.deepEqual(results, Array(4).fill(results[0]));
  }
});
