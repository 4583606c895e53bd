import assert from "node:assert/strict";
import { join } from "node:path";
import { format, UsageError, validate } from "../mod.ts";
import { child, externalRef, HEADER, manyNodes, model, named, root, rootFile } from "./support/models.ts";
import { BOOKSHOP, copyOf, folderWith, mops, run, writeFiles, WRITING_MOPS } from "./support/run.ts";
import { contentsOf } from "./support/save_states.ts";
import { SAVED, scrambled } from "./support/saved.ts";

const MESSY = scrambled(SAVED);
const writing = (words, cwd) => run([...WRITING_MOPS, "format", ...words.split(" ")], { cwd });

Deno.test("--check and --dry-run list what differs and write nothing; format restores MPS's bytes", async () => {
  const files = { "a.mps": SAVED, "sub/b\x1b.mps": MESSY, "sub/c.mpb": "", "source_gen/d.mps": MESSY };
  const cwd = folderWith(files);
  const listed =
    "Would format sub/b\\u001b.mps\nRead 2 models (2 files): 1 file to format, 1 binary model passed over\n";
  assert.deepEqual(await mops("format --check .", { cwd }), { code: 1, stdout: listed, stderr: "" });
  assert.deepEqual(await mops("format --dry-run .", { cwd }), { code: 0, stdout: listed, stderr: "" });
  assert.deepEqual(contentsOf(cwd), files);
  const untouched = Deno.statSync(join(cwd, "a.mps")).ino;
  const { code, stdout } = await writing("--json . a.mps", cwd);
  const totals = { models: 2, files: 2, binaryModels: 1 };
  assert.deepEqual([code, JSON.parse(stdout)], [0, {
    status: "ok",
    saved: true,
    files: ["sub/b\x1b.mps"],
    refused: [],
    totals,
  }]);
  assert.deepEqual(contentsOf(cwd), { ...files, "sub/b\x1b.mps": SAVED });
  assert.equal(Deno.statSync(join(cwd, "a.mps")).ino, untouched);
  assert.equal((await mops("format --check .", { cwd })).code, 0);
});

Deno.test("a root file stands for its whole model, and no other", async () => {
  const [a, b] = [root("1", named("A") + child("3", externalRef("ppl1:4"))), root("2")].map(rootFile);
  const cwd = folderWith({ ".model": HEADER, "A.mpsr": a, "B.mpsr": b, "other.mps": MESSY });
  const { stdout } = await writing("B.mpsr A.mpsr .model", cwd);
  assert.equal(
    stdout,
    "Formatted .model\nFormatted A.mpsr\nFormatted B.mpsr\nRead 1 model (3 files): 3 files formatted\n",
  );
  assert.deepEqual((await validate([cwd])).findings, []);
});

Deno.test("a refused model keeps all its bytes, and the others are saved", async () => {
  const files = {
    "good.mps": MESSY,
    "empty.mps": "",
    "fixed.mps": MESSY,
    "m/.model": HEADER,
    "m/A.mpsr": rootFile(root("1")).replace("  <imports>", "  <!-- why -->\n$&"),
    "roots/A.mpsr": rootFile(root("1")),
  };
  const cwd = folderWith(files), outside = folderWith({ "a.mps": MESSY });
  Deno.chmodSync(join(cwd, "fixed.mps"), 0o444);
  Deno.symlinkSync(join(outside, "a.mps"), join(cwd, "link.mps"));
  const stdout = `Formatted good.mps
empty.mps:1:1: refused: the file is empty
fixed.mps: refused: it is read-only
link.mps: refused: it leads to ${outside}/a.mps, outside the project
lost.mps: refused: cannot read this path: it does not exist
m/A.mpsr:4:3: refused: saving would lose this comment
roots: refused: this folder has .mpsr root files but no .model header; restore the header
Read 1 model (1 file): 1 file formatted, 6 refused
`;
  assert.deepEqual(await writing(". lost.mps", cwd), { code: 1, stdout, stderr: "" });
  assert.deepEqual(contentsOf(cwd), { ...files, "good.mps": SAVED, "link.mps": MESSY });
});

Deno.test("format needs a path, a model, and leave to write", async () => {
  const cwd = folderWith({ "notes.txt": "" });
  await assert.rejects(format([]), UsageError);
  assert.deepEqual((await format([cwd], { check: true })).refused, [{
    file: cwd,
    message: "the folder holds no model",
  }]);
  const { code, stderr } = await mops("format .", { cwd });
  assert.deepEqual([code, /--allow-write/.test(stderr)], [2, true]);
});

Deno.test("formatting keeps a project's findings, and what a killed save left is cleared", async () => {
  const project = copyOf(BOOKSHOP);
  const options = { recursive: true, layers: ["project", "semantic"] };
  const { findings } = await validate([project], options);
  writeFiles(project, { ".mops-lock": "", ".mops-save/0.new": "half" });
  assert.equal((await format([join(project, "solutions"), join(project, "languages")])).status, "ok");
  assert.deepEqual((await validate([project], options)).findings, findings);
  assert.deepEqual(Object.keys(contentsOf(project)).sort(), Object.keys(contentsOf(BOOKSHOP)).sort());
});

Deno.test("a project below the searched folder is recovered too", async () => {
  const kept = { "deep/shop/.mps/modules.xml": "", "deep/shop/a.mps": SAVED };
  const folder = folderWith({ ...kept, "deep/shop/.mops-save/0.new": "half" });
  assert.equal((await format([folder])).status, "ok");
  assert.deepEqual(contentsOf(folder), kept);
});

Deno.test("two large runs at once, each on two threads, format every file once", async () => {
  const large = model(manyNodes(8_000));
  const cwd = folderWith(Object.fromEntries(Array.from({ length: 30 }, (_, number) => [`${number}.mps`, large])));
  const results = await Promise.all([writing(".", cwd), writing(".", cwd)]);
  assert.deepEqual(results.map(({ stdout, stderr }) => stderr + stdout.split("\n").at(-2)).sort(), [
    "Read 30 models (30 files): 0 files formatted",
    "Read 30 models (30 files): 30 files formatted",
  ]);
  assert.equal(new Set(Object.values(contentsOf(cwd))).size, 1);
});
