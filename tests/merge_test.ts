// `merge` on chosen cases, and as git calls it.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readLoneFile } from "../lib/tree/read.ts";
import { merge, UsageError } from "../mod.ts";
import {
  CONCEPTS,
  filledShelves,
  keepSides,
  nodesOf,
  OWN,
  PEOPLE,
  PLACES,
  recipeWith,
  ROLES,
  rootFile,
  shelves,
} from "./support/merges.ts";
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

/** One edit moves something. With the sides either way round, the merge must give the other edit and then the move. */
async function assertFollows(base, move, change) {
  const expected = textOf(move(change(base.copy())));
  for (const sides of [[move, change], [change, move]]) {
    const { conflicts, text } = await mergeEdits(...sides, base);
    assert.deepEqual([conflicts, text], [[], expected], String(change));
  }
}

/** With the sides either way round, there is one conflict. Gives it, and the text with each edit's side kept. */
async function conflictOf(base, one, other) {
  const [first, second] = [await mergeEdits(one, other, base), await mergeEdits(other, one, base)];
  assert.deepEqual([first.conflicts.length, second.conflicts.map(({ kind }) => kind)], [1, [first.conflicts[0]?.kind]]);
  const kept = ({ text }, ...sides) => sides.map((side) => treeOf(keepSides(text, () => side)));
  const [trees, swapped] = [kept(first, "ours", "theirs"), kept(second, "theirs", "ours")];
  assert.deepEqual(trees.map((tree) => nodesOf(tree)), swapped.map((tree) => nodesOf(tree)));
  return { ...first.conflicts[0], kept: trees.map((tree) => nodesOf(tree)) };
}

Deno.test("the references of a root file that moves to another model keep their targets", async () => {
  const changes = [
    (it) => it.set("r", "pages", "1"),
    (it) => it.refer("a", "author"),
    (it) => it.refer("a", "sequel", "c").refer("c", "author", "q", PEOPLE),
    (it) => it.add("n", "r").refer("n", "sequel", "n").refer("n", "author", "x").refer("b", "author", "p", PEOPLE),
    (it) => it.add("x", "r"),
  ];
  for (const change of changes) {
    await assertFollows(rootFile(), (it) => it.moveFile(PEOPLE), change);
    await assertFollows(rootFile(), (it) => it.moveFile(PEOPLE, "x"), change);
  }
  await assertFollows(rootFile(), (it) => it.moveFile(PEOPLE), (it) => it.refer("b", "author", "y"));
  const move = (it) => it.moveFile(PLACES);
  const { text } = await mergeEdits(move, (it) => move(it).refer("a", "author"), rootFile());
  assert.equal(text, textOf(move(rootFile()).refer("a", "author")));
});

Deno.test("a target that may or may not have moved along with a root file is a conflict", async () => {
  const cases = [[rootFile(), ["x"]], [rootFile().refer("a", "author"), []], [rootFile().refer("c", "sequel", "z"), [
    "x",
  ]]];
  for (const [base, along] of cases) {
    const move = (it) => it.moveFile(PLACES, ...along);
    const { kind, message, kept } = await conflictOf(base, move, (it) => it.refer("b", "author", "y"));
    assert.deepEqual([kind, ...kept.map(({ b }) => b.references.author)], [
      "two-models",
      "shop.places/y",
      "shop.stock/y",
    ]);
    assert.match(message, /author of Book "B" leads to shop.stock\/34 in theirs, .* to shop.places in ours$/);
  }
});

Deno.test("in a model with a new ID local references stay local, and those to the old ID stay external", async () => {
  const base = shelves().refer("a", "sequel", "b").refer("a", "author", "gone");
  const move = (it) => it.moveFile(PEOPLE, "gone").refer("c", "author", "b", OWN);
  await assertFollows(base, move, (it) => it.refer("a", "sequel", "s").refer("b", "sequel", "c"));
  await assertFollows(base, move, (it) => it.refer("b", "author", "s", PEOPLE));
  const { kind } = await conflictOf(base, (it) => move(it).delete("s"), (it) => it.refer("b", "sequel", "s"));
  assert.equal(kind, "reference-to-deleted");
});

Deno.test("if the sides give a file to two models, its targets are right with either", async () => {
  const { kind, kept } = await conflictOf(rootFile(), (it) => it.moveFile(PEOPLE), (it) => it.moveFile(PLACES));
  assert.deepEqual([kind, kept], ["two-values", [PEOPLE, PLACES].map((it) => nodesOf(rootFile().moveFile(it).tree))]);
});

const pullUp = (it) => it.moveFeatures("Shelf", "pages", "author", "parts");

Deno.test("a change follows a feature that moves to another concept, and a concept to another language", async () => {
  const changes = [
    (it) => it.set("a", "pages").refer("a", "author"),
    (it) => it.set("a", "pages", "5").refer("a", "author", "2", PEOPLE),
    (it) => it.add("n", "r", "parts", 1).set("n", "pages", "5").refer("n", "author", "b").set("n", "note", "new"),
    (it) => it.delete("a").move("b", "s"),
    (it) => it.move("c", "r", "parts", 0),
  ];
  for (const move of [pullUp, (it) => it.moveConcept("Book")]) {
    for (const change of changes) await assertFollows(filledShelves(), move, change);
  }
  await assertFollows(filledShelves(), (it) => it.moveConcept("Book"), (it) => pullUp(it.set("a", "pages", "5")));
  const rename = (it) => it.changeRoles(({ name }) => name === "pages" ? { name: "length" } : {});
  await assertFollows(filledShelves(), rename, pullUp);
  await assertFollows(filledShelves(), (it) => rename(pullUp(it)), changes[1]);
});

Deno.test("where nothing shows that two features are one, a change of both is a conflict", async () => {
  const clear = (it) => it.set("a", "pages");
  const redeclare = (it) => it.changeRoles(({ name }) => name === "pages" ? { id: "99" } : {});
  const inPart = (it) => it.moveFeatures("Shelf", "pages").set("b", "pages", "1");
  for (const move of [redeclare, inPart]) {
    const { kind, kept } = await conflictOf(filledShelves(), move, clear);
    assert.deepEqual([kind, ...kept.map(({ a }) => a.properties.pages)], ["changed-and-deleted", "474", undefined]);
  }
  const fill = (it) => it.set("a", "pages", "1");
  const { message } = await conflictOf(shelves(), (it) => fill(it).moveFeatures("Shelf", "pages"), fill);
  assert.match(message, /is "1" \(as shop\S*Shelf.pages\) in ours and "1" \(as shop\S*Book.pages\) in theirs/);
  const moveTo = (owner) => (it) => it.moveFeatures(owner, "author");
  assert.equal((await conflictOf(filledShelves(), moveTo("Shelf"), moveTo("Map"))).kind, "two-values");
  const add = (id) => (it) => it.add(id, "s", "extras").add(id + id, id, "extras");
  const children = await conflictOf(shelves(), (it) => add("x")(it).moveFeatures("Shelf", "extras"), add("y"));
  assert.match(children.message, /the sides have that role from different concepts/);
});

Deno.test("features that merely share an ID stay apart", async () => {
  const other = (it) =>
    it.changeRoles(({ name }) => name === "note" ? { owner: CONCEPTS.Map, id: ROLES.pages.id } : {});
  const swap = (it) => other(it.set("a", "pages").set("b", "note", "1")), fill = (it) => it.set("c", "pages", "2");
  assert.equal((await mergeEdits(swap, fill, filledShelves())).text, textOf(fill(swap(filledShelves()))));
  const both = other(filledShelves().set("a", "note", "1"));
  await assertFollows(both, (it) => it.set("a", "note"), (it) => it.set("a", "pages", "2"));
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
