// The commands agree on what a project is, however a repository lays it out.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { withSave } from "../lib/files/save.ts";
import { check, createModel, editModel, fix, format, openProject, runCode } from "../mod.ts";
import { codesOf } from "./support/check.ts";
import { AUSTEN, bookshop, EMMA, filesIn, MODELS } from "./support/edits.ts";
import { copyOf, folderWith, replaceIn, shell, writeFiles } from "./support/run.ts";

const SOUND = await bookshop("standalone");
const STOCK = `${MODELS}/shop.stock.mps`, PEOPLE = `${MODELS}/shop.people.mps`;
const [LANGUAGE, SOLUTION] = ["languages/shop.lang/shop.lang.mpl", "solutions/shop/shop.msd"];
const set = (target, name, value) => ({ operations: [{ op: "setProperty", target, name, value }] });
const commit = (cwd) => shell("git init -q; git add .; git commit -qm start", { cwd });
const spoilValue = (file) => replaceIn(file, /\w+\/hardcover/, "hardcover");
const spoilUses = (file) => replaceIn(file, /<languages>.*<\/languages>/s, "<languages />");
const repairsOf = ({ repairs }) => repairs.map(({ code }) => code).sort();
const settings = (more) => JSON.stringify({ version: 1, ...more });

function listOf(...paths) {
  const entries = paths.map((path) => `<modulePath path="$PROJECT_DIR$/${path}" />`).join("");
  return `<project><component name="MPSProject"><projectModules>${entries}</projectModules></component></project>`;
}

/** The language in project `a`, and the solution in project `b`. */
async function twoProjects() {
  const top = folderWith({ "a/.mps/modules.xml": listOf(LANGUAGE), "b/.mps/modules.xml": listOf(SOLUTION) });
  for (const path of ["a/languages", "b/solutions"]) {
    cpSync(join(SOUND, path.slice(2)), join(top, path), { recursive: true });
  }
  await commit(top);
  return top;
}

/** Moves a file or folder, and leaves a link to it. */
function link(root, path, place) {
  mkdirSync(dirname(join(root, place)), { recursive: true });
  renameSync(join(root, path), join(root, place));
  symlinkSync(join(root, place), join(root, path));
}

for (const hasGit of [true, false]) {
  Deno.test(`modules that are listed beside the project's folder are written, ${hasGit ? "in" : "without"} git`, async () => {
    const top = copyOf(SOUND), projectRoot = join(top, "project");
    rmSync(join(top, ".mps"), { recursive: true });
    writeFiles(projectRoot, { ".mps/modules.xml": listOf(`../${LANGUAGE}`, `../${SOLUTION}`) });
    if (hasGit) await commit(top);
    spoilValue(join(top, STOCK));
    assert.deepEqual(repairsOf(await fix([], { projectRoot })), ["invalid-enum-value"]);
    await editModel(set(AUSTEN, "name", "Jane"), { projectRoot });
    await createModel("shop", "shop.orders", { projectRoot });
    replaceIn(join(top, STOCK), "<imports>", " <imports>");
    assert.deepEqual((await format([join(top, STOCK)], { projectRoot })).files, [join(top, STOCK)]);
    const project = openProject(projectRoot);
    assert.equal((await project.getNode(AUSTEN)).name, "Jane");
    assert.equal((await project.getModel("shop.orders")).path, join(top, MODELS, "shop.orders.mps"));
    assert.deepEqual(codesOf(await check([], { projectRoot })), []);
  });
}

Deno.test("a listed module outside the checkout is not written", async () => {
  const top = copyOf(SOUND), projectRoot = join(top, "project"), before = filesIn(join(top, MODELS));
  writeFiles(projectRoot, { ".mps/modules.xml": listOf(`../${LANGUAGE}`, `../${SOLUTION}`), ".git/HEAD": "" });
  const edit = editModel(set(AUSTEN, "name", "Jane"), { projectRoot });
  await assert.rejects(edit, { kind: "refused", reason: "it lies outside the project" });
  assert.deepEqual(filesIn(join(top, MODELS)), before);
});

for (const path of ["solutions", MODELS, STOCK]) {
  for (const place of ["shop/real", "shared/real"]) {
    Deno.test(`${path} may be a link to ${place} in the checkout`, async () => {
      const top = folderWith(), projectRoot = join(top, "shop");
      cpSync(SOUND, projectRoot, { recursive: true });
      link(top, `shop/${path}`, `${place}/${path.split("/").at(-1)}`);
      await commit(top);
      spoilValue(join(projectRoot, STOCK));
      for (const options of [{}, { since: "HEAD" }]) {
        assert.deepEqual(codesOf(await check([], { projectRoot, ...options })), ["invalid-enum-value"]);
      }
      assert.deepEqual(codesOf(await check([top])), ["invalid-enum-value"]);
      assert.equal((await openProject(projectRoot).findInstances("Book")).matches.length, 2);
      if (!place.startsWith("shop") && path !== "solutions") return;
      assert.deepEqual(repairsOf(await fix([], { projectRoot })), ["invalid-enum-value"]);
      assert.equal(readFileSync(join(projectRoot, STOCK), "utf8"), readFileSync(join(SOUND, STOCK), "utf8"));
      assert.equal((await editModel(set(EMMA, "pages", 1), { projectRoot })).saved, true);
    });
  }
}

Deno.test("fix takes paths in several projects and checkouts, and in an unlisted module", async () => {
  const [top, other] = [await twoProjects(), copyOf(SOUND)];
  replaceIn(join(other, ".mps/modules.xml"), /.*shop.msd.*/, "");
  for (const root of [join(top, "b"), other]) spoilUses(join(root, PEOPLE));
  const paths = [join(top, "a"), join(top, "b"), join(other, "solutions")];
  assert.deepEqual(repairsOf(await fix(paths)), ["language-not-used", "language-not-used"]);
  assert.deepEqual(codesOf(await check(paths)), ["unlisted-module"]);
});

Deno.test("a command at the top waits for one in a project below", async () => {
  const top = await twoProjects(), file = join(top, "b", STOCK);
  let waiting;
  await withSave([join(top, "b")], async () => {
    waiting = fix([top]);
    await Promise.race([waiting, new Promise((resolve) => setTimeout(resolve, 500))]);
    spoilValue(file);
  });
  assert.deepEqual(repairsOf(await waiting), ["invalid-enum-value"]);
});

Deno.test("a project's severities and exclusions hold from wherever it is reached", async () => {
  const top = await twoProjects(), projectRoot = join(top, "a"), before = filesIn(join(top, "b/solutions"));
  const dropMember = { operations: [{ op: "delete", target: "shop.lang.structure/3zA84rV6w0m" }] };
  const outcomes = async () => [
    (await check([top])).status,
    (await check([], { projectRoot, since: "HEAD" })).status,
    (await fix([top], { dryRun: true })).repairs.length,
  ];
  const edit = async () => (await editModel(dropMember, { projectRoot, dryRun: true })).status;
  assert.equal(await edit(), "failed");
  spoilValue(join(top, "b", STOCK));
  assert.deepEqual(await outcomes(), ["failed", "failed", 1]);
  for (const stated of [{ severity: { "invalid-enum-value": "off" } }, { exclude: ["shop.stock.mps"] }]) {
    writeFiles(top, { "b/mops.json": settings(stated) });
    writeFiles(join(top, "b/solutions"), before);
    assert.equal(await edit(), "ok");
    spoilValue(join(top, "b", STOCK));
    assert.deepEqual(await outcomes(), ["ok", "ok", 0]);
  }
});

Deno.test("an excluded model is checked when a batch changes it, and repaired when it is named", async () => {
  const projectRoot = copyOf(SOUND);
  writeFiles(projectRoot, { "mops.json": settings({ exclude: ["shop.stock.mps"] }) });
  const { violations } = await editModel({ operations: [{ op: "delete", target: EMMA }] }, { projectRoot });
  assert.deepEqual(violations.map(({ constraint }) => constraint), ["unresolved-local-reference"]);
  spoilValue(join(projectRoot, STOCK));
  assert.deepEqual(repairsOf(await fix([projectRoot])), []);
  assert.deepEqual(repairsOf(await fix([join(projectRoot, STOCK)])), ["invalid-enum-value"]);
});

Deno.test("a script at the top sees the libraries of the projects below", async () => {
  const top = await twoProjects();
  rmSync(join(top, "a"), { recursive: true });
  writeFiles(top, { "b/mops.json": settings({ libraries: [join(SOUND, "languages")] }) });
  const source = 'return getModel("shop.lang.structure").name';
  const { result } = await runCode(source, { language: "javascript", projectRoot: top, dryRun: true });
  assert.equal(result, "shop.lang.structure");
});

Deno.test("fix writes no library, even if it is named", async () => {
  const projectRoot = copyOf(SOUND), file = join(projectRoot, STOCK);
  writeFiles(projectRoot, {
    ".mps/modules.xml": listOf(LANGUAGE),
    "mops.json": settings({ libraries: ["solutions"] }),
  });
  spoilValue(file);
  const { files, remaining } = await fix([file]);
  assert.deepEqual(files, []);
  assert.match(remaining.findings.at(-1).message, /Not repaired: mops writes no libraries$/);
});
