// `merge` on chosen cases, and as git calls it.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readLoneFile } from "../lib/tree/read.ts";
import { merge, UsageError } from "../mod.ts";
import { keepSides, nodesOf, PEOPLE, recipeWith, shelves } from "./support/merges.ts";
import { BOOKSHOP, copyOf, folderWith, replaceIn, shell, writeFiles } from "./support/run.ts";

const treeOf = (text) => readLoneFile("result", new TextEncoder().encode(text));
const textOf = ({ bytes }) => new TextDecoder().decode(bytes);

async function mergeTexts(base, ours, theirs, path = "stock.mps") {
  const folder = folderWith({ base, ours, theirs });
  const report = await merge(...["base", "ours", "theirs"].map((name) => join(folder, name)), { path });
  assert.deepEqual(readdirSync(folder).sort(), ["base", "ours", "theirs"]);
  return { ...report, text: Deno.readTextFileSync(join(folder, "ours")) };
}

function mergeEdits(ours, theirs, base = shelves()) {
  const sides = [ours, theirs].map((change) => {
    const side = base.copy();
    return change(side), side.bytes;
  });
  return mergeTexts(base.bytes, ...sides);
}

Deno.test("markers stand around the clashing line alone, and the rest is merged", async () => {
  const { status, conflicts, text } = await mergeEdits(
    (it) => it.set("a", "pages", "1").set("a", "note", "kept"),
    (it) => it.set("a", "pages", "2").delete("c"),
  );
  const line = text.split("\n").indexOf("<<<<<<< ours") + 1;
  const message = 'the property pages of Book "A" is "1" in ours and "2" in theirs';
  assert.deepEqual([status, conflicts], ["conflict", [{ kind: "two-values", line, message }]]);
  assert.match(text, /\n<{7} ours\n.*value="1".*\n={7}\n.*value="2".*\n>{7} theirs\n/);
  const expected = shelves().set("a", "pages", "2").set("a", "note", "kept").delete("c");
  assert.equal(keepSides(text, () => "theirs"), textOf(expected));
});

Deno.test("two targets of one name are told apart, and two hints for one target are no clash", async () => {
  const refer = (id, hint) => (it) => it.refer("a", "author", id, PEOPLE, hint);
  const { conflicts: [{ message }] } = await mergeEdits(refer("1", "it"), refer("2", "it"));
  assert.match(message, /is "it" shop\.people\/1 in ours and "it" shop\.people\/2 in theirs$/);
  const [one, other] = [refer("1", "Inner"), refer("1", "Outer.Inner")];
  const [first, second] = [await mergeEdits(one, other), await mergeEdits(other, one)];
  assert.deepEqual([first.status, first.text], ["merged", second.text]);
});

Deno.test("the same root under two IDs is a conflict, and a file that both sides added merges", async () => {
  const add = (id) => (it) => it.add(id).set(id, "name", "New");
  assert.equal((await mergeEdits(add("x"), add("y"))).conflicts[0].kind, "added-twice");
  const { text } = await mergeTexts("", shelves().add("x").bytes, shelves().add("y").bytes);
  assert.equal(text, textOf(shelves().add("x").add("y")));
});

Deno.test("a used language stays while nodes need it, whatever became of its version", async () => {
  const base = shelves(), needed = { id: "00000000-0000-0000-0000-000000000002", name: "shop.lang", version: 1 };
  base.tree.usedLanguages = [needed, { id: "00000000-0000-0000-0000-000000000009", name: "idle", version: 1 }];
  const clear = (it) => it.delete("r").delete("s").tree.usedLanguages.splice(0);
  const migrate = (it) => it.add("x").tree.usedLanguages.forEach((language) => language.version = 2);
  const { text } = await mergeEdits(clear, migrate, base);
  assert.deepEqual(treeOf(text).usedLanguages, [{ ...needed, version: 2 }]);
  const { conflicts } = await mergeEdits((it) => it.tree.usedLanguages[0].version = 3, migrate, base);
  assert.match(conflicts[0].message, /version of the language "shop.lang" is "3" in ours and "2" in theirs/);
});

Deno.test("line ends and a byte order mark are no change", async () => {
  const [base, ours, theirs] = [shelves(), shelves().delete("a"), shelves().delete("c")].map(textOf);
  const { text } = await mergeTexts(base, ours.replaceAll("\n", "\r\n"), `\ufeff${theirs}`);
  assert.equal(text, textOf(shelves().delete("a").delete("c")).replaceAll("\n", "\r\n"));
});

Deno.test("what cannot be read without loss gets git's text merge", async () => {
  const base = textOf(shelves());
  const ours = base.replace("<persistence", "<!-- mine -->\n<persistence");
  const { status, textMerge, text } = await mergeTexts(base, ours, base.replace('"S"', '"T"'));
  assert.deepEqual([status, text], ["merged", ours.replace('"S"', '"T"')]);
  assert.equal(textMerge, "ours, line 3: saving would lose this comment");
  assert.deepEqual((await mergeTexts("a\n", "b\n", "c\n")).conflicts.map(({ kind, line }) => [kind, line]), [[
    "text",
    1,
  ]]);
  const binary = await mergeTexts("\0a", "\0b", "\0c", "stock.mpb");
  assert.deepEqual([binary.status, binary.text], ["conflict", "\0b"]);
  await assert.rejects(merge("absent", "absent", "absent"), UsageError);
});

const dependency = (number, reexport = false) =>
  `    <dependency reexport="${reexport}">00000000-0000-0000-0000-00000000000${number}(m${number})</dependency>\n`;
const version = (number, value = 0) =>
  `    <module reference="00000000-0000-0000-0000-00000000000${number}(m${number})" version="${value}" />\n`;
const solution = (dependencies, versions) =>
  `<solution name="shop">\n  <!-- stays -->\n  <dependencies>\n${dependencies.join("")}  </dependencies>\n` +
  `  <dependencyVersions>\n${versions.join("")}  </dependencyVersions>\n</solution>\n\n`;

Deno.test("descriptors merge by element, and sorted lists stay sorted", async () => {
  const { text } = await mergeTexts(
    solution([dependency(1), dependency(2)], [version(1), version(2)]),
    solution([dependency(1, true), dependency(2), dependency(4), dependency(5)], [version(1), version(2), version(4)]),
    solution([dependency(5), dependency(1), dependency(3)], [version(1, 7), version(3)]),
    "shop.msd",
  );
  const lines = (text) => text.split("\n").sort();
  const versions = [version(1, 7), version(3), version(4)];
  assert.deepEqual(
    lines(text),
    lines(solution([dependency(1, true), ...[3, 4, 5].map((it) => dependency(it))], versions)),
  );
  assert.ok(text.includes(versions.join("")));
});

Deno.test("in a descriptor, two values and a change against a removal are conflicts", async () => {
  const ours = solution([dependency(1, true), dependency(2)], [version(1, 1)]);
  const theirs = solution([dependency(2)], [version(1, 2)]);
  const base = solution([dependency(1), dependency(2)], [version(1)]);
  const { conflicts, text } = await mergeTexts(base, ours, theirs, "shop.msd");
  assert.deepEqual(conflicts.map(({ message }) => message), [
    '<dependency> "m1" is changed in ours and removed in theirs',
    'version of <module> "m1" is "1" in ours and "2" in theirs',
  ]);
  assert.deepEqual(["ours", "theirs"].map((side) => keepSides(text, () => side)), [ours, theirs]);
});

Deno.test("text from a model stays text in the messages and between markers", async () => {
  const hostile = (value) => shelves().set("a", "name", `\n::error::\u009b##[group]\n=======\n${value}`).bytes;
  const cwd = folderWith({ base: hostile(0), ours: hostile(1), theirs: hostile(2) });
  const { code, stdout } = await shell("mops merge base ours theirs ::warning::.mps", { cwd });
  assert.equal(code, 1);
  assert.match(stdout, /^\\u003a:warning::\.mps:\d+: conflict: [ -~]*\n$/);
  assert.doesNotMatch(stdout, /##\[/);
  assert.equal(Deno.readTextFileSync(join(cwd, "ours")).match(/^=======/gm).length, 1);
});

const INSTALL = recipeWith("merge=mops");
const CLASSICS = "solutions/shop/models/shop.stock/Classics.mpsr",
  PEOPLE_FILE = "solutions/shop/models/shop.people.mps";

/** The example project with the branches main and topic. `change` gets a function that edits a file, and 1 or 2. */
async function branches(change) {
  const cwd = copyOf(BOOKSHOP);
  await shell(`git init -q -b main\n${INSTALL}git add .; git commit -qm start; git branch topic`, { cwd });
  for (const [at, branch] of ["topic", "main"].entries()) {
    await shell(`git checkout -q ${branch}`, { cwd });
    change((path, from, to) => replaceIn(join(cwd, path), from, to), at + 1);
    await shell(`git commit -qam ${branch}`, { cwd });
  }
  return cwd;
}

for (const command of ["git merge --no-edit topic", "git rebase topic"]) {
  Deno.test(`the recipe's driver serves "${command}", in both layouts and in descriptors`, async () => {
    assert.equal(INSTALL.trimEnd().split("\n").length, 2);
    const cwd = await branches((edit, n) => {
      edit(CLASSICS, "\n  </node>", `\n    <node concept="2book0" id="new${n}" role="3books" />\n  </node>`);
      edit(PEOPLE_FILE, "</model>", `  <node concept="2persn" id="new${n}" />\n</model>`);
      const use = `<devkit ref="00000000-0000-0000-0000-00000000000${n}(kit${n})" />`;
      edit("solutions/shop/models/shop.stock/.model", "</languages>", `${use}</languages>`);
      edit(
        "solutions/shop/shop.msd",
        "</solution>",
        `  <dependencies>\n${dependency(n)}  </dependencies>\n</solution>`,
      );
      edit(".mps/modules.xml", "</projectModules>", `<modulePath path="$PROJECT_DIR$/m${n}.msd" /></projectModules>`);
    });
    const plain = await shell(`git -c merge.mops.driver='git merge-file %A %O %B' merge topic || git merge --abort`, {
      cwd,
    });
    assert.equal(plain.stdout.match(/^CONFLICT/gm).length, 5);
    const { code, stdout, stderr } = await shell(`${command}; mops validate --recursive .; git diff --exit-code`, {
      cwd,
    });
    assert.equal(code, 0, stdout + stderr);
    for (const n of [1, 2]) {
      assert.equal((await shell(`git grep -lE 'new${n}|kit${n}|\\(m${n}|/m${n}' | wc -l`, { cwd })).stdout.trim(), "5");
    }
  });
}

Deno.test("git shows a conflict with its cause, and either side of it is valid", async () => {
  const cwd = await branches((edit, n) => edit(CLASSICS, '"474"', `"${n}"`));
  const { code, stdout } = await shell("git merge topic", { cwd });
  assert.equal(code, 1);
  assert.match(
    stdout,
    /Classics\.mpsr:\d+: conflict: the property pages of Book "Emma" is "2" in ours and "1" in theirs/,
  );
  const marked = Deno.readTextFileSync(join(cwd, CLASSICS));
  for (const [side, pages] of [["ours", "2"], ["theirs", "1"]]) {
    writeFiles(cwd, { [CLASSICS]: keepSides(marked, () => side) });
    assert.equal(nodesOf(treeOf(keepSides(marked, () => side)))["5Kq0aB7xL2b"].properties.pages, pages);
    assert.equal((await shell("mops validate --recursive .", { cwd })).code, 0);
  }
});

Deno.test("the language in the checkout tells a list from a single role", async () => {
  const cwd = folderWith();
  const text = Deno.readTextFileSync(join(BOOKSHOP, CLASSICS));
  const statusWith = async (concept, role) => {
    const holding = (inner) =>
      text.replace(/ {2}<node [^]*<\/node>/, `<node concept="${concept}" id="1">${inner}</node>`);
    const [ours, theirs] = [2, 3].map((id) => holding(`<node concept="2book0" id="${id}" role="${role}" />`));
    writeFiles(cwd, { base: holding(""), ours, theirs });
    return (await shell(`mops merge base ours theirs '${join(BOOKSHOP, CLASSICS)}'`, { cwd })).code;
  };
  assert.deepEqual([await statusWith("2shelf", "3books"), await statusWith("2book0", "3price")], [0, 1]);
});
