// The scope of `check`: projects, paths with their dependents, and git's revisions and index.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { check, UsageError } from "../mod.ts";
import { codesOf } from "./support/check.ts";
import { BOOKSHOP, copyOf, folderWith, mops, replaceIn, shell, writeFiles } from "./support/run.ts";

const MODELS = "solutions/shop/models";
const PEOPLE = `${MODELS}/shop.people.mps`, CLASSICS = `${MODELS}/shop.stock/Classics.mpsr`;
const PICK = `${MODELS}/shop.stock/StaffPick.mpsr`, SOLUTION = "solutions/shop/shop.msd";
const LANGUAGE = "languages/shop.lang/shop.lang.mpl", STRUCTURE = "languages/shop.lang/models/shop.lang.structure.mps";
const COMMIT = "git add -A; git commit -qm x";
const BAD_PAGES = `sed -i.old 's/"474"/"many"/' ${CLASSICS}; rm ${CLASSICS}.old`;
const AUSTEN_GONE = [PEOPLE, 'id="7Hn2cD9yM4a"', 'id="7Hn2cD9yM4x"'];
const BOOK_GONE = [STRUCTURE, 'value="4100000000000000002"', 'value="4100000000000000099"'];

async function inGit(script = "") {
  const cwd = copyOf(BOOKSHOP);
  const { code, stderr } = await shell(`git init -q -b main; ${COMMIT}; ${script}`, { cwd });
  assert.equal(code, 0, stderr);
  return cwd;
}

function edit(cwd, ...edits) {
  for (const [file, from, to] of edits) replaceIn(join(cwd, file), from, to);
  return cwd;
}

async function report(script, cwd) {
  const { stdout, stderr } = await shell(`${script} --json`, { cwd });
  assert.notEqual(stdout, "", stderr);
  return JSON.parse(stdout);
}
const kinds = (report) => [...new Set(codesOf(report))].sort();
const found = async (script, cwd) => kinds(await report(script, cwd));

Deno.test("without a path, it checks the project around the folder, or every project below", async () => {
  const cwd = folderWith();
  for (const name of ["a", "b"]) cpSync(BOOKSHOP, join(cwd, name), { recursive: true });
  edit(join(cwd, "b"), AUSTEN_GONE);
  assert.deepEqual(await found("mops check", join(cwd, "a", MODELS)), []);
  assert.deepEqual(await found("mops check", join(cwd, "b", MODELS)), ["unresolved-external-reference"]);
  assert.deepEqual([...new Set((await report("mops check", cwd)).findings.map(({ file }) => file))], [`b/${CLASSICS}`]);
  assert.deepEqual(await found("mops check", folderWith()), ["no-models-found"]);
});

Deno.test("a path brings in what it can have broken elsewhere, and no other fault", async () => {
  const cwd = edit(copyOf(BOOKSHOP), AUSTEN_GONE, [STRUCTURE, 'value="4100000000000000005"', 'value="77"']);
  assert.deepEqual(await found(`mops check ${PEOPLE}`, cwd), ["unresolved-external-reference"]);
  for (const path of [STRUCTURE, LANGUAGE, "languages"]) {
    assert.deepEqual(await found(`mops check ${path}`, cwd), ["unknown-concept"], path);
  }
  assert.deepEqual(await found("mops check absent.mps", cwd), ["target-read-failed"]);
});

Deno.test("an unlisted copy neither hides nor causes a finding", async () => {
  const cwd = copyOf(BOOKSHOP);
  for (const part of ["languages", "solutions"]) cpSync(join(cwd, part), join(cwd, "build", part), { recursive: true });
  edit(join(cwd, "build"), [PICK, "<node ", "<<<<<<< <node "]);
  const { findings, summary } = await report("mops check", cwd);
  assert.deepEqual([findings, summary.unlistedModules], [[], 2]);
  assert.deepEqual(await found("mops check", edit(cwd, AUSTEN_GONE, BOOK_GONE)), [
    "unknown-concept",
    "unresolved-external-reference",
  ]);
});

const EDITS = [
  AUSTEN_GONE,
  BOOK_GONE,
  [STRUCTURE, 'value="4100000000000000012"', 'value="77"'],
  [STRUCTURE, "fLJekj5/_0__n", "fLJekj4/_1"],
  [STRUCTURE, 'value="Person" />', 'value="Person" /><property role="TrG5h" value="Book" />'],
  [LANGUAGE, 'languageVersion="0"', 'languageVersion="1"'],
  [SOLUTION, 'location="models"', 'location="other"'],
  [SOLUTION, "<models>", "<<<<<<< HEAD\n<models>"],
  [SOLUTION, "</solution>", "<languageVersions>\n<<<<<<< HEAD\n</languageVersions></solution>"],
  [".mps/modules.xml", /<modulePath[^>]*shop\.lang\.mpl[^>]*>/, ""],
  [CLASSICS, 'id="5Kq0aB7xL2b"', 'id="5Kq0aB7xL2x"'],
];

Deno.test("--since finds all that a whole check finds after an edit, and nothing once that is committed", async () => {
  await Promise.all(EDITS.map(async (change) => {
    const cwd = edit(await inGit(), change);
    const prints = ({ findings }) =>
      findings.flatMap((each) => /^stale-/.test(each.code) ? [] : each.fingerprint).sort();
    const whole = prints(await report("mops check", cwd));
    assert.notDeepEqual(whole, [], change.join());
    assert.deepEqual(prints(await report("mops check --since HEAD", cwd)), whole, change.join());
    assert.deepEqual(await found(`${COMMIT}; mops check --since HEAD`, cwd), []);
  }));
});

Deno.test("an old fault is counted, even where its file moved, and its repeat is new", async () => {
  const cwd = await inGit(`${BAD_PAGES}; ${COMMIT}; git mv ${MODELS}/shop.stock ${MODELS}/moved`);
  const { findings, summary } = await report("mops check --since HEAD", cwd);
  assert.deepEqual([findings, summary.existing], [[], 1]);
  edit(cwd, [`${MODELS}/moved/Classics.mpsr`, '"249"', '"many"']);
  assert.deepEqual((await report("mops check --since HEAD", cwd)).findings.map(({ node }) => node.name), [
    "Persuasion",
  ]);
});

Deno.test("what was deleted or given another ID is gone", async () => {
  assert.deepEqual(await found("mops check --since HEAD", await inGit(`rm ${PEOPLE}`)), ["missing-model"]);
  assert.deepEqual(await found("mops check --since HEAD", await inGit("rm -r languages")), [
    "listed-module-missing",
    "missing-module",
  ]);
  const cwd = edit(await inGit(), [PEOPLE, "r:2f86", "r:0000"]);
  assert.match((await report("mops check --since HEAD", cwd)).findings[0].message, /now has the ID r:0000/);
});

Deno.test("a model or language that gets the name of an unknown ID shows that ID to be mistyped", async () => {
  for (const [file, from, to] of [[PEOPLE, "shop.other)", "shop.people)"], [LANGUAGE, '"shop.other"', '"shop.lang"']]) {
    const cwd = await inGit();
    edit(cwd, [file, to, from], [PEOPLE, file === PEOPLE ? "2f86b9d4" : /b8e40c77/g, "11111111"]);
    await shell(COMMIT, { cwd });
    edit(cwd, [file, from, to]);
    for (const scope of ["", "--since HEAD", file]) {
      assert.deepEqual(await found(`mops check ${scope}`, cwd), ["mistyped-id"], `${file} ${scope}`);
    }
  }
});

Deno.test("--since counts the models that git does not see", async () => {
  const cwd = await inGit();
  const notesAfter = async (script) => (await report(`${script}; mops check --since HEAD`, cwd)).notes;
  assert.equal(await notesAfter("true"), undefined);
  const [ignored] = await notesAfter(`echo New.mpsr > .gitignore; cp ${PICK} ${MODELS}/shop.stock/New.mpsr`);
  assert.match(ignored, /^1 model not compared, .*shop.stock"$/);
  const [nested] = await notesAfter("git rm -rq --cached solutions; git commit -qm x; git init -q solutions");
  assert.match(nested, /^2 models not compared/);
});

Deno.test("an unread model is excused only while none of its files has changed", async () => {
  const cwd = await inGit(`echo '<<<<<<< HEAD' >> ${PICK}; ${COMMIT}`);
  edit(cwd, [PEOPLE, "1775", "1776"]);
  assert.deepEqual(await found("mops check --since HEAD", cwd), []);
  assert.deepEqual(await found(`${BAD_PAGES}; mops check --since HEAD`, cwd), [
    "invalid-property-value",
    "merge-conflict-marker",
  ]);
});

Deno.test("untracked files count for --since, and only staged content for --staged", async () => {
  const cwd = await inGit();
  writeFiles(cwd, { [`${MODELS}/new.mps`]: "<model" });
  assert.deepEqual(await found("mops check --since HEAD", cwd), ["malformed-xml"]);
  assert.deepEqual(await found("mops check --staged", cwd), []);
  assert.deepEqual(await found("git add -N .; mops check --staged", cwd), []);
  assert.deepEqual(await found(`git add .; rm ${MODELS}/new.mps; mops check --staged`, cwd), ["malformed-xml"]);
  assert.deepEqual(await found(`git reset -q; git rm -q --cached ${PEOPLE}; mops check --staged`, cwd), [
    "missing-model",
  ]);
});

Deno.test("--staged works before the first commit, and in worktrees, submodules and sparse checkouts", async () => {
  const staged = `${BAD_PAGES}; git add -A; mops check --staged`;
  assert.deepEqual(await found(`git init -q; ${staged}`, copyOf(BOOKSHOP)), ["invalid-property-value"]);
  const [origin, tree, outer] = [await inGit(), folderWith(), folderWith()];
  await shell(`git worktree add -q --detach '${tree}'`, { cwd: origin });
  assert.deepEqual(await found(staged, tree), ["invalid-property-value"]);

  await shell(`git init -q; git -c protocol.file.allow=always submodule -q add '${origin}' shop; ${COMMIT}`, {
    cwd: outer,
  });
  assert.deepEqual(await found(staged, join(outer, "shop")), ["invalid-property-value"]);
  assert.deepEqual(await found("mops check --staged", outer), []);
  assert.deepEqual(await found("git -C shop commit -qm x; git add shop; mops check --staged", outer), [
    "invalid-property-value",
  ]);

  const sparse = await inGit("git sparse-checkout set solutions .mps");
  assert.deepEqual(await found("mops check --staged", sparse), []);
  assert.deepEqual(await found(staged, sparse), ["invalid-property-value"]);
});

Deno.test("--staged works in the middle of a merge", async () => {
  const pages = (value) => `sed -i.old 's/"474"/"${value}"/' ${CLASSICS}; rm ${CLASSICS}.old; ${COMMIT}`;
  const cwd = await inGit(`git checkout -qb b; ${pages(1)}; git checkout -q main; ${pages(2)}; git merge -q b || true`);
  assert.deepEqual(await found("mops check --staged", cwd), ["merge-conflict-marker"]);
  assert.deepEqual(await found(`git checkout -q --theirs ${CLASSICS}; git add .; mops check --staged`, cwd), []);
});

Deno.test("a wrong request is refused with its cause", async () => {
  const cwd = await inGit();
  const refusal = async (run, pattern) => {
    const { code, stderr } = await run;
    assert.match(stderr, pattern);
    assert.equal(code, 2);
  };
  await refusal(shell("mops check --since nowhere", { cwd }), /git knows no revision "nowhere"/);
  await refusal(shell("mops check --since=--output=x", { cwd }), /git knows no revision/);
  await refusal(shell("mops check --since HEAD solutions", { cwd }), /leave out the paths/);
  await refusal(shell("mops check --staged", { cwd: copyOf(BOOKSHOP) }), /not in a git checkout/);
  await refusal(mops("check --staged", { cwd }), /--allow-run=git/);
  await assert.rejects(check([], { recursive: true }), UsageError);
});

Deno.test("a namesake of a part of MPS is no mistyped ID, unless the IDs nearly agree", async () => {
  const withId = (id) => {
    const rename = (file) => [file, /\(shop\.people\)/g, "(jetbrains.mps.people)"];
    return edit(copyOf(BOOKSHOP), rename(PEOPLE), rename(CLASSICS), [CLASSICS, /r:2f86[^(]*/, id]);
  };
  assert.deepEqual(await found("mops check", withId("r:11111111-1111-1111-1111-111111111111")), []);
  assert.deepEqual(await found("mops check", withId("r:2f86b9d4-61c0-47ae-b53d-c41e08a7f903")), ["mistyped-id"]);
});

Deno.test("a root of Java classes that is given twice is found in either spelling", async () => {
  const root = (source) =>
    `<modelRoot contentPath="\${module}/lib" type="java_classes"><sourceRoot ${source} /></modelRoot>`;
  const roots = root('location="a.jar"') + root('path="${module}/lib/a.jar"');
  assert.deepEqual(await found("mops check", edit(copyOf(BOOKSHOP), [SOLUTION, "</models>", `${roots}</models>`])), [
    "duplicate-model-root",
  ]);
});

Deno.test("--commit judges a commit against what was pushed, and a merge against both sides", async () => {
  const pushed = (name) => `git update-ref refs/remotes/origin/${name} HEAD`;
  const cwd = await inGit(`${pushed("start")}; git branch topic; ${BAD_PAGES}; ${COMMIT}; git checkout -q topic`);
  assert.deepEqual(await found("mops check --commit main", cwd), ["invalid-property-value"]);
  assert.deepEqual(await found("mops check --commit main --since main", cwd), []);
  await shell(`${COMMIT}; ${pushed("topic")}; git checkout -q main; ${pushed("main")}`, {
    cwd: edit(cwd, AUSTEN_GONE),
  });
  assert.deepEqual(await found("mops check --commit main", cwd), []);
  const merged = await report("git merge -q --no-edit topic > /dev/null; mops check --commit HEAD", cwd);
  assert.deepEqual([merged.findings, merged.summary.existing > 0], [[], true]);
  assert.match((await shell("mops check --commit nope", { cwd })).stderr, /knows no revision "nope"/);
  assert.match((await shell("mops check --commit HEAD --staged", { cwd })).stderr, /exclude each other/);
});

Deno.test("the summary does not claim all of a project while a part is unread", async () => {
  const cwd = edit(copyOf(BOOKSHOP), [CLASSICS, "</model>", ""]);
  assert.match((await mops("check", { cwd })).stdout, /in full, leaving out what could not be read of 1 target\n$/);
});

Deno.test("a fault in another project of the checkout is not said to be repaired by a fix in this one", async () => {
  const cwd = folderWith({ ".git/HEAD": "" });
  cpSync(BOOKSHOP, join(cwd, "shop"), { recursive: true });
  cpSync(join(BOOKSHOP, "../codes/missing-dependency/solutions"), join(cwd, "other/solutions"), { recursive: true });
  writeFiles(cwd, {
    "other/.mps/modules.xml": Deno.readTextFileSync(join(BOOKSHOP, ".mps/modules.xml"))
      .replace(/(\s*<modulePath .*)+/, '<modulePath path="$PROJECT_DIR$/solutions/sales/sales.msd" />'),
  });
  const marks = async (folder, line) =>
    (await report(line, join(cwd, folder))).findings.map(({ code, fixable }) => [code, fixable]);
  assert.deepEqual(await marks("shop", "mops check solutions/shop"), [["missing-dependency", undefined]]);
  assert.deepEqual(await marks("other", "mops check"), [["missing-dependency", true]]);
});

Deno.test("a new import of a model that its module lacks is an error, and that of a library's model is not", async () => {
  const move = JSON.stringify({
    operations: [{ op: "moveAsRoot", target: "shop.people/Jane Austen", model: "shop.new" }],
  });
  const cwd = await inGit(`mops create model shop .new; echo '${move}' | mops edit model; git add -u`);
  const { findings } = await report("mops check --staged", cwd);
  assert.deepEqual(findings.map(({ code }) => code), ["missing-model"]);
  assert.match(findings[0].message, /"shop.new" is not in the module "shop"; add it to git/);
  assert.deepEqual(await found("mops check --since HEAD", cwd), []);

  Deno.removeSync(join(cwd, MODELS, "shop.new.mps"));
  assert.deepEqual([await found("mops check --since HEAD", cwd), await found("mops check", cwd)], [
    ["missing-model"],
    [],
  ]);
  const library = '<dependency reexport="false">00000000-0000-4000-8000-000000000009(shop.new)</dependency>';
  edit(cwd, [SOLUTION, "</solution>", `<dependencies>${library}</dependencies></solution>`]);
  assert.deepEqual(await found("mops check --since HEAD", cwd), []);
});

Deno.test("a model that has left its module is not said to have a new ID, and a range is no revision", async () => {
  const cwd = await inGit(`git mv ${PEOPLE} .`);
  assert.match((await shell("mops check --staged", { cwd })).stdout, /"shop.people" no longer lies in a module/);
  assert.match((await shell("mops check --since main...HEAD", { cwd })).stderr, /must be one git revision/);
});
