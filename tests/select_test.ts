// Finding targets: --recursive, --exclude, --files-from and --whole-model.
import assert from "node:assert/strict";
import { join } from "node:path";
import { compileGlobs } from "../lib/files/glob.ts";
import { codesOf } from "./support/check.ts";
import { HEADER, localRef, model, root, rootFile } from "./support/models.ts";
import { folderWith, mops, mopsJson, shell, writeFiles } from "./support/run.ts";

const GOOD = model(root("1")), BAD = model(root("01"));
const SHOP = {
  "shop/.model": HEADER,
  "shop/A.mpsr": rootFile(root("1", localRef("2"))),
  "shop/B.mpsr": rootFile(root("2")),
};
const namesOf = (report) => report.targets.map(({ target }) => target);

Deno.test("--recursive finds both layouts, and skips tool folders and generated ones", async () => {
  const skipped = [".git", "node_modules", ".mps", "source_gen", "source_gen.caches", "classes_gen", "test_gen"];
  const cwd = folderWith({
    ...SHOP,
    ...Object.fromEntries(skipped.map((folder) => [`a/${folder}/x.mps`, BAD])),
    "shop/inner/z.mps": GOOD,
    "a/xml_gen/y.mps": GOOD,
    "a/readme.md": "",
  });
  Deno.symlinkSync("..", join(cwd, "a/loop"));
  Deno.symlinkSync("../shop", join(cwd, "a/again"));
  assert.deepEqual(namesOf(await mopsJson("validate --recursive . shop", { cwd })), [
    "a/xml_gen/y.mps",
    "shop",
    "shop/inner/z.mps",
  ]);
  assert.deepEqual(await mops("validate --recursive .", { cwd }), {
    code: 0,
    stdout: "Checked 3 targets (5 files, 4 nodes): 0 errors, 0 warnings\n",
    stderr: "",
  });
});

Deno.test("--recursive follows links out of the folder, and reports what it cannot check", async () => {
  const cwd = folderWith({ "in/roots/A.mpsr": "", "out/x.mps": BAD, "none/a.txt": "" });
  Deno.symlinkSync("../out", join(cwd, "in/link"));
  Deno.symlinkSync("gone", join(cwd, "in/dangling.mps"));
  assert.deepEqual(codesOf(await mopsJson("validate --recursive in none gone", { cwd })), [
    "target-read-failed",
    "missing-model-header",
    "invalid-node-id",
    "no-models-found",
    "target-read-failed",
  ]);
});

Deno.test("--exclude takes names, paths and wildcards, and ignores what lies above the searched folder", async () => {
  const cwd = folderWith({ "build/a/one.mps": GOOD, "build/a/tests/two@tests.mps": GOOD, "build/b/three.mps": GOOD });
  const kept = async (...globs) => {
    const report = await mopsJson(
      ["validate", "--recursive", "build", ...globs.flatMap((glob) => ["--exclude", glob])],
      { cwd },
    );
    return namesOf(report).map((name) => /\w+(?=[@.])/.exec(name)?.[0] ?? "none").join(" ");
  };
  for (const glob of ["tests", "tests/", "**/tests/**", "a/tests", "./build/a/tests", "*@tests.mps", "build/*/t?sts"]) {
    assert.equal(await kept(glob), "one three", glob);
  }
  assert.equal(await kept("a", "nothing"), "three");
  assert.equal(await kept("**/build/**"), "one two three");
  assert.equal(await kept("*.mps"), "none");
});

Deno.test("--files-from takes lines or NULs, and passes over other and deleted files", async () => {
  const paths = ["a b.mps", "README.md", "gone.mps", "gone/.model", "docs", "shop/A.mpsr", "shop/B.mpsr"];
  const cwd = folderWith({ ...SHOP, "a b.mps": GOOD, "README.md": "", "docs/x": "" });
  for (const stdin of [paths.join("\n"), `\ufeff${paths.join("\r\n")}\r\n\r\n`, `${paths.join("\0")}\0`]) {
    const report = await mopsJson("validate --whole-model --files-from -", { cwd, stdin });
    assert.deepEqual([namesOf(report), report.status], [["a b.mps", "shop"], "ok"]);
  }
  writeFiles(cwd, { list: paths.join("\n") });
  assert.deepEqual(namesOf(await mopsJson("validate --files-from list --exclude B.*", { cwd })), [
    "a b.mps",
    "shop/A.mpsr",
  ]);
  assert.equal((await mops("validate --files-from -", { cwd })).code, 0);
});

Deno.test("--whole-model widens a root file, a deleted one too, and a deleted header", async () => {
  const cwd = folderWith(SHOP);
  Deno.removeSync(join(cwd, "shop/B.mpsr"));
  const listed = async (stdin) => codesOf(await mopsJson("validate --whole-model --files-from -", { cwd, stdin }));
  assert.deepEqual(await listed("shop/B.mpsr"), ["unresolved-local-reference"]);
  assert.deepEqual(namesOf(await mopsJson("validate --whole-model shop/A.mpsr shop/B.mpsr", { cwd })), ["shop"]);
  Deno.removeSync(join(cwd, "shop/.model"));
  assert.deepEqual(await listed("shop/.model"), ["missing-model-header"]);
  Deno.removeSync(join(cwd, "shop/A.mpsr"));
  assert.deepEqual(await listed("shop/.model\nshop/A.mpsr"), []);
});

Deno.test("git's own output works, with quoted names and from a subfolder", async () => {
  const cwd = folderWith({ 'sub/Bücher "1".mps': GOOD, "top.mps": GOOD, "sub/top.mps": GOOD, "gone.mps": GOOD });
  await shell("git init -q; git add .; git commit -qm start; rm gone.mps", { cwd });
  writeFiles(cwd, { 'sub/Bücher "1".mps': BAD, "top.mps": BAD });
  for (const folder of [".", "sub"]) {
    const script = `cd ${folder}; git diff --name-only | mops validate --json --whole-model --files-from -`;
    assert.deepEqual(codesOf(JSON.parse((await shell(script, { cwd })).stdout)), [
      "invalid-node-id",
      "invalid-node-id",
    ]);
  }
});

Deno.test("a glob does not match the folders above the checkout of a listed file", async () => {
  const cwd = `${
    folderWith({ "build/repo/.git/HEAD": "", "build/repo/a.mps": "", "build/repo/build/b.mps": "" })
  }/build/repo`;
  const stdin = `  ${cwd}/a.mps \n${cwd}/build/b.mps`;
  const { targets } = await mopsJson("validate --exclude build --files-from -", { cwd, stdin });
  assert.deepEqual(targets.map(({ target }) => target), [`${cwd}/a.mps`]);
});

Deno.test("no wildcard matches the . and .. of a path", async () => {
  const cwd = join(folderWith({ "in/x": "", "a.mps": GOOD, ".hidden/b.mps": GOOD }), "in");
  for (const glob of [".*", ".?*", "{.*,x}", "../.hidden"]) {
    for (const args of ["--recursive ..", "--recursive ./../in/..", "--files-from -"]) {
      const report = await mopsJson(`validate --exclude ${glob} ${args}`, { cwd, stdin: "../a.mps\n../.hidden/b.mps" });
      const hidden = glob === "../.hidden" && args.includes("in/") ? ["b.mps"] : [];
      assert.deepEqual(namesOf(report).map((name) => name.split("/").at(-1)), [...hidden, "a.mps"], `${glob} ${args}`);
    }
  }
});

Deno.test("the syntax of globs", () => {
  const cases = {
    "a*": [["a", "a.b"], ["a/b", "ba"]],
    "a/**/b": [["a/b", "a/x/.y/b"], ["a/xb"]],
    "a/**": [["a", "a/b/c"], ["ab"]],
    "a**b": [["axb"], ["a/b"]],
    "[a-c]?[!x]": [["b😀y"], ["bxx", "b/y"]],
    "{a,b{c,*d}},": [["a,", "bxd,"], ["b,"]],
    "v{08..11}": [["v09", "v11"], ["v9", "v12"]],
    "\\*(a)+{[": [["*(a)+{["], ["x(a)+{["]],
  };
  for (const [glob, [matching, others]] of Object.entries(cases)) {
    assert.deepEqual([...matching, ...others].filter(compileGlobs([glob])), matching, glob);
  }
});

Deno.test("a model or root file whose extension is not in lower case is an error, since MPS passes over it", async () => {
  const cwd = folderWith({
    ".model": HEADER,
    "A.mpsr": SHOP["shop/A.mpsr"],
    "B.MPSR": "",
    "in/x.MPS": GOOD,
    "up/.MODEL": "",
  });
  const { findings } = await mopsJson("validate --recursive .", { cwd });
  assert.deepEqual(findings.map(({ code, message }) => `${code} ${message.split(" ").at(-1)}`), [
    'misspelt-extension "B.mpsr"',
    'misspelt-extension "x.mps"',
    'misspelt-extension ".model"',
  ]);
});
