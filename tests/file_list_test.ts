// A list of changed files checks the models meant, or fails and names the cause.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { validate } from "../mod.ts";
import { codesOf } from "./support/check.ts";
import { model, root } from "./support/models.ts";
import { folderWith, mops, mopsJson, shell, writeFiles } from "./support/run.ts";

const GOOD = model(root("1")), BAD = model(root("01"));
const checkout = folderWith({
  ".git/HEAD": "",
  "README.md": "",
  "code/m/a.mps": BAD,
  "code/m/ok.mps": GOOD,
  "doc/m/x": "",
});
const listing = (stdin, folder = ".") => mopsJson("validate --files-from -", { cwd: join(checkout, folder), stdin });

Deno.test(
  "each of git's lists checks the changed models, and passes over deleted ones",
  async () => {
    const long = model([..."123456789"].map((id) => root(id)).join("\n"));
    const cwd = folderWith({ "m/ä b.mps": GOOD, "m/old.mps": long, "gone/g.mps": "", "top.mps": "", "doc/x": "" });
    await shell("git init -q; git add .; git commit -qm start; git rm -q gone/g.mps top.mps", { cwd });
    const check = async (script) =>
      JSON.parse((await shell(`${script} | mops validate --json --files-from -`, { cwd })).stdout);
    for (const script of ["git diff --name-only HEAD", "cd doc; git diff --name-only HEAD", "cd doc; git status -s"]) {
      const { status, summary } = await check(script);
      assert.deepEqual([status, summary.targets, summary.passedOver], ["ok", 0, 2], script);
    }
    await shell("git mv m/old.mps m/new.mps", { cwd });
    writeFiles(cwd, { "m/ä b.mps": BAD, "fresh/deep/c.mps": BAD });
    for (
      const list of [
        "status --porcelain",
        "status --porcelain -z",
        "diff --name-status HEAD",
        "diff --name-status -z HEAD",
      ]
    ) {
      const report = await check(`git ${list}`), untracked = list.startsWith("status") ? ["fresh/deep/c.mps"] : [];
      assert.deepEqual(
        report.targets.map(({ target }) => target).sort(),
        [...untracked, "m/new.mps", "m/ä b.mps"],
        list,
      );
      assert.deepEqual([...new Set(codesOf(report))], ["invalid-node-id"], list);
    }
  },
);

Deno.test("backslashes and folders lead to their models", async () => {
  for (const stdin of ["code\\m\\a.mps", ".\\code\\m\\a.mps", "code", "code/m/", "."]) {
    assert.deepEqual(codesOf(await listing(stdin)), ["invalid-node-id"], stdin);
  }
  assert.equal((await listing(".\n./code\n./code/m\n./code/m/ok.mps")).status, "ok");
});

Deno.test("a list from another folder fails, and says so", async () => {
  for (
    const [stdin, folder] of [["m/a.mps\nREADME.md", "."], ["a.mps", "doc"], ["./a.mps", "."], ["m", "."], [
      "m/a.mps",
      "doc",
    ]]
  ) {
    assert.match((await listing(stdin, folder)).findings[0].message, /but ".*code\/m\/a.mps" does; use the list in/);
  }
  const { findings } = await mopsJson("validate --files-from -", { cwd: folderWith(), stdin: "code/m/a.mps" });
  assert.match(findings[0].message, /outside a git checkout/);
});

Deno.test("a line that holds more than a path fails, and says so", async () => {
  const lines = [
    "1\t1\t@",
    " @ | 2 +-",
    "@ @",
    "@,@",
    '["@"]',
    '"@" "@"',
    "@:3:<node",
    "modified:   @",
    "\x1b[31m@\x1b[m",
  ];
  for (const line of lines) {
    const { findings } = await listing(`code/m/ok.mps\n${line.replaceAll("@", "code/m/a.mps")}`);
    assert.match(findings[0]?.message, /more than a path/, line);
  }
  const stdin = Buffer.from("code/m/a.mps\r\n", "utf16le");
  assert.match((await mops("validate --files-from -", { cwd: checkout, stdin })).stderr, /UTF-16 without/);
});

Deno.test("what is passed over is counted", async () => {
  const stdin = "README.md\ncode/m/gone.mps\ncode/m/a.mps\ndoc\ncode/m/ok.mps\n\n";
  const { code, stdout } = await mops("validate --exclude a.mps --files-from -", { cwd: checkout, stdin });
  assert.deepEqual([code, stdout.split("warnings, ")[1]], [0, "4 listed paths passed over\n"]);
});

Deno.test("the library reads changedFiles alike", async () => {
  const changedFiles = [` M ${checkout}/code/m/a.mps`, `${checkout}/gone/b.mps`, `${checkout}/code/m/a.mps | 2`];
  const report = await validate([], { changedFiles });
  assert.deepEqual([codesOf(report), report.summary.passedOver], [["invalid-node-id", "target-read-failed"], 1]);
});
