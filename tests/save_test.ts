import assert from "node:assert/strict";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { withSave } from "../lib/files/save.ts";
import { saveChanges } from "./support/saving.ts";
import { copyOf, folderWith, ROOT, run, writeFiles } from "./support/run.ts";
import { AFTER, BEFORE, contentsOf } from "./support/save_states.ts";

const encode = (text) => text === undefined ? undefined : new TextEncoder().encode(text);
const change = (folder, name, before, after) => ({
  path: `${folder}/${name}`,
  before: encode(before),
  after: encode(after),
});

async function saver(...args) {
  const script = join(ROOT, "tests/support/save_process.ts");
  const { stdout, stderr } = await run([Deno.execPath(), "run", "--quiet", "--allow-all", script, ...args.map(String)]);
  assert.equal(stderr, "");
  return stdout.trim();
}

async function assertRecovers(folder) {
  const left = contentsOf(folder);
  for (const name in { ...BEFORE, ...AFTER }) assert.ok([BEFORE[name], AFTER[name]].includes(left[name]), name);
  await saveChanges(folder, []);
  const state = [BEFORE, AFTER].find((state) => isDeepStrictEqual(contentsOf(folder), state));
  assert.ok(state, JSON.stringify(contentsOf(folder)));
  return state;
}

/** A folder whose save was killed when all but the last file had changed. */
async function halfSaved() {
  for (let step = 20;; step++) {
    const folder = folderWith(BEFORE);
    assert.notEqual(await saver("kill", folder, step), "unharmed");
    if (contentsOf(folder)["m/.model"] === AFTER["m/.model"]) return folder;
  }
}

for (const mode of ["kill", "fail", "break"]) {
  Deno.test(`${mode} at each step leaves every file whole, and all or none saved`, async () => {
    const states = new Set();
    for (let step = 1;; step++) {
      const folder = folderWith(BEFORE);
      const outcome = await saver(mode, folder, step);
      if (outcome === "unharmed") {
        assert.deepEqual([contentsOf(folder), states.size], [AFTER, 2]);
        break;
      }
      if (mode === "fail" && outcome !== "saved") assert.deepEqual(contentsOf(folder), BEFORE);
      const state = await assertRecovers(folder);
      if (mode !== "kill") assert.equal(outcome, state === AFTER ? "saved" : "SaveError");
      states.add(state);
    }
  });
}

Deno.test("a recovery may be killed too, and gives way to an edit made since", async () => {
  const half = await halfSaved();
  for (let step = 1, outcome; outcome !== "unharmed"; step++) {
    const folder = copyOf(half);
    outcome = await saver("kill", folder, step, "recover");
    assert.equal(await assertRecovers(folder), BEFORE);
  }
  writeFiles(half, { "a.mps": "edited" });
  await assert.rejects(saveChanges(half, []), { kind: "interrupted", message: /a\.mps was edited since/ });
  assert.deepEqual([contentsOf(half)["a.mps"], contentsOf(half)["m/.model"]], ["edited", "new header"]);
});

Deno.test("writers at once lose no edit", async () => {
  const folder = folderWith({ a: "0", b: "0" });
  await Promise.all([1, 2, 3].map(() => saver("count", folder, 40)));
  assert.deepEqual(contentsOf(folder), { a: "120", b: "120" });
});

Deno.test("a file that changed after it was read is not overwritten, and the others stay too", async () => {
  for (const [before, after] of [["old", "new"], ["old", undefined], [undefined, "new"]]) {
    const folder = folderWith({ a: "old", ...before && { b: before } });
    const changes = [change(folder, "a", "old", "new"), change(folder, "b", before, after)];
    const meddle = (stage) => {
      stage(changes);
      writeFiles(folder, { b: "odd" });
    };
    await assert.rejects(withSave([folder], meddle), { kind: "changed" });
    await assert.rejects(saveChanges(folder, changes), { kind: "changed" });
    assert.deepEqual(contentsOf(folder), { a: "old", b: "odd" });
  }
  const folder = folderWith();
  await assert.rejects(saveChanges(folder, [change(folder, "deleted", "old", "new")]), { kind: "changed" });
  assert.deepEqual(contentsOf(folder), {});
});

Deno.test("a failure in one folder undoes the others", async () => {
  const top = folderWith({ "one/a": "old", "two/a": "taken" });
  const changes = [change(top, "one/a", "old", "new"), change(top, "two/a", undefined, "new")];
  await assert.rejects(withSave([`${top}/two`, `${top}/one`], (stage) => stage(changes)), { kind: "changed" });
  assert.deepEqual(contentsOf(top), { "one/a": "old", "two/a": "taken" });
});

Deno.test("modes and links are kept", async () => {
  const folder = folderWith({ "real/a": "old" });
  Deno.chmodSync(`${folder}/real/a`, 0o751);
  Deno.symlinkSync("real/a", `${folder}/link`);
  await saveChanges(folder, [change(folder, "link", "old", "new"), change(folder, "real/a", "old", "new")]);
  assert.deepEqual(contentsOf(folder), { "link": "new", "real/a": "new" });
  assert.deepEqual([Deno.readLinkSync(`${folder}/link`), Deno.statSync(`${folder}/link`).mode & 0o777], [
    "real/a",
    0o751,
  ]);
});

Deno.test("nothing is written outside the folder, to a read-only file, or over a hard link", async () => {
  const top = folderWith({ "in/fixed": "old", "in/twin": "old", "inner/a": "old" });
  const folder = `${top}/in`;
  Deno.symlinkSync("../inner", `${folder}/away`);
  Deno.symlinkSync("../inner/a", `${folder}/link`);
  Deno.linkSync(`${folder}/twin`, `${top}/twin`);
  Deno.chmodSync(`${folder}/fixed`, 0o444);
  const before = contentsOf(top);
  for (const [name, old] of [...["../inner/a", "away/a", "link", "fixed", "twin"].map((n) => [n, "old"]), ["away/b"]]) {
    await assert.rejects(saveChanges(folder, [change(folder, name, old, "new")]), { kind: "refused" });
  }
  assert.deepEqual(contentsOf(top), before);
});

Deno.test("a record that is damaged or leads outside is not followed", async () => {
  const steps = [{ number: 0, action: "delete", path: "../b", after: "absent" }, {
    number: 1,
    action: "delete",
    path: "c",
  }];
  for (const record of ["{", JSON.stringify({ version: 1, steps, newFolders: [] })]) {
    const files = { "in/.mops-save/journal.json": record, "in/.mops-save/0.old": "moved" };
    const top = folderWith(files);
    await assert.rejects(saveChanges(`${top}/in`, []), { kind: "interrupted" });
    assert.deepEqual(contentsOf(top), files);
  }
});
