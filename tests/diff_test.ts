// `diff` on chosen cases, on git's revisions, and `textconv` as git calls it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { diffLines } from "../lib/report/diff.ts";
import { newModel } from "../lib/tree/tree.ts";
import { writeModel } from "../lib/tree/write.ts";
import { diff, UsageError } from "../mod.ts";
import { binaryOf, treeOf } from "./support/binary.ts";
import * as e from "./support/editors.ts";
import {
  CONCEPTS,
  Editor,
  filledShelves,
  OWN,
  PEOPLE,
  PLACES,
  recipeWith,
  ROLES,
  rootFile,
  shelves,
} from "./support/merges.ts";
import { BOOKSHOP, copyOf, folderWith, mops, replaceIn, shell, writeFiles } from "./support/run.ts";
import { SAVED, scrambled } from "./support/saved.ts";

const STOCK = "solutions/shop/models/shop.stock", CLASSICS = `${STOCK}/Classics.mpsr`;

/** The report on two folders with these files, and its text without paths and node IDs. */
async function compare(before, after, options = {}) {
  const files = [before, after].map(folderWith), report = await diff({ files, ...options });
  const text = [...diffLines(report)].join("\n").replace(
    / \(\/.*\)$| \d+(?= |$)(?! (model|desc|node|more|moved|changed|deleted))/gm,
    "",
  );
  return { ...report, text };
}
const compareModels = (before, after, options) => compare({ "m.mps": before.bytes }, { "m.mps": after.bytes }, options);

Deno.test("added, deleted, moved and changed nodes are listed by root", async () => {
  const after = shelves().add("w", "r", "parts", 0).move("b", "w").delete("a").move("c", "s", "cover")
    .set("c", "pages", "7").refer("c", "author", "1", PEOPLE, "Jane");
  after.tree.imports.push({ model: PEOPLE, implicit: false });
  after.tree.usedLanguages.push({ id: "00000000-0000-0000-0000-000000000002", name: "shop.lang", version: 3 });
  assert.equal(
    (await compareModels(shelves().add("x", "a"), after)).text,
    `changed model shop.stock
  added language shop.lang: version
  added import shop.people
  in Book "R"
    deleted Book "A" (2 nodes) from parts[0] of Book "R"
      - Book name=A
      -   parts: Book name=X
    added Book "W" to parts[0] of Book "R"
      + Book name=W
      +   parts: Book (moved here)
    moved Book "B" from parts[1] of Book "R" to parts[0] of Book "W"
  in Book "S"
    moved Book "C" from parts[2] of Book "R" to cover[0] of Book "S"
    changed Book "C"
      property pages: (none) -> "7"
      reference author: (none) -> "Jane"

Changed 1 model: 1 node added, 2 deleted, 2 moved, 1 changed`,
  );
});

Deno.test("one move among siblings is one change, and --limit cuts an outline", async () => {
  assert.match(
    (await compareModels(shelves(), shelves().move("a", "r"))).text,
    /"A" from parts\[0\] .* to parts\[2\].*\n\n.*1 node moved$/,
  );
  const { models } = await compareModels(shelves(), shelves().delete("r"), { limit: 2 });
  assert.deepEqual(models[0].roots[0].changes[0].outline, ["Book 27 name=R", "  parts: Book 10 name=A", "… 2 more"]);
});

Deno.test("indices, order, hints, comments, line ends and the layout are no change", async () => {
  const spellings = [scrambled(SAVED), `\ufeff${SAVED.replaceAll("\n", "\r\n")}`, SAVED.replace('"Jane"', '"J."')];
  for (const text of [...spellings, SAVED.replace("<registry>", "<!-- a\nnote --><registry>")]) {
    assert.equal((await compare({ "m.mps": SAVED }, { "m.mps": text })).status, "same");
  }
  assert.equal((await compareModels(shelves(), shelves().move("r"))).status, "same");
  const people = Deno.readTextFileSync(join(BOOKSHOP, "solutions/shop/models/shop.people.mps"));
  const conversions = [
    [shelves().bytes, Object.fromEntries(writeModel(shelves(".model").tree))],
    [people, { "m.mpb": binaryOf(treeOf(people), 3) }],
  ];
  for (const [standalone, files] of conversions) {
    const { models: [{ fields, roots }] } = await compare({ "m.mps": standalone }, files);
    assert.deepEqual([fields.map(({ kind }) => kind), roots], [["path"], []]);
  }
});

Deno.test("a root whose text stays is still compared if its indices mean something else", async () => {
  const text = new TextDecoder().decode(shelves().set("s", "note", "x".repeat(20_000)).bytes);
  const moved = text.replace("0000-000000000002", "0000-000000000007");
  assert.equal((await compare({ "m.mps": text }, { "m.mps": moved })).totals.changed, 5);
  const lost = await compare({ "m.mps": text }, { "m.mps": text.replace(/.*name="note".*\n/, "") });
  assert.match(lost.text, /property <unknown 00001>: \(none\) -> "x/);
});

Deno.test("a node that moves between models keeps its identity, and references follow it", async () => {
  const people = () => new Editor(newModel(PEOPLE, "people.mps")).add("p");
  const before = { "stock.mps": shelves().refer("a", "sequel", "s").bytes, "people.mps": people().bytes };
  const after = {
    "stock.mps": shelves().delete("s").refer("a", "sequel", "s", PEOPLE).bytes,
    "people.mps": people().add("s").bytes,
  };
  assert.equal(
    (await compare(before, after)).text,
    'changed model shop.people\n  moved Book "S" from the roots of shop.stock to the roots of shop.people\n\n' +
      "Changed 1 model: 1 node moved",
  );
  const retargeted = shelves().refer("a", "sequel", "s", PEOPLE);
  const { models } = await compareModels(shelves().refer("a", "sequel", "s"), retargeted);
  const [field] = models[0].roots[0].changes[0].fields;
  assert.deepEqual([field.before, field.after], [`${OWN.text}/28`, `${PEOPLE.text}/28`]);
});

Deno.test("in a file of another model, a reference has changed only if its target has", async () => {
  const fieldsOf = async (before, after) => {
    const folder = folderWith({ a: before.bytes, b: after.bytes });
    const { models } = await diff({ files: [join(folder, "a"), join(folder, "b")] });
    return models[0].roots.flatMap(({ changes }) => changes.flatMap(({ fields }) => fields.map(({ name }) => name)));
  };
  for (const note of ["short", "x".repeat(20_000)]) {
    const root = rootFile().set("r", "note", note), whole = shelves().set("r", "note", note).refer("a", "sequel", "s");
    assert.deepEqual(await fieldsOf(root, root.copy().moveFile(PEOPLE)), []);
    assert.deepEqual(await fieldsOf(root, root.copy().moveFile(PLACES, "x")), ["author"]);
    assert.deepEqual(await fieldsOf(whole, whole.copy().moveFile(PEOPLE)), []);
    assert.deepEqual(await fieldsOf(whole, whole.copy().moveFile(PEOPLE).refer("a", "sequel", "c")), ["sequel"]);
  }
});

Deno.test("a feature that has moved to another concept is no change, but its new value is", async () => {
  const pulledUp = () => filledShelves().moveFeatures("Shelf", "pages", "author", "parts");
  assert.equal((await compareModels(filledShelves(), pulledUp())).status, "same");
  const { text } = await compareModels(filledShelves(), pulledUp().set("a", "pages", "5").refer("a", "author"));
  assert.match(text, /"A"\n +property pages: "474" -> "5"\n +reference author: \S+ -> \(none\)\n\n.*: 1 node changed$/);
  const twice = filledShelves().set("a", "note", "1")
    .changeRoles(({ name }) => name === "note" ? { owner: CONCEPTS.Map, id: ROLES.pages.id } : {});
  assert.match((await compareModels(twice, twice.copy().set("a", "pages"))).text, /"A"\n.*"474" -> \(none\)\n\n/);
});

Deno.test("descriptors are compared by element", async () => {
  const id = (number) => `00000000-0000-0000-0000-00000000000${number}(m${number})`;
  const solution = (dependencies, version) =>
    `<solution name="shop"><dependencies>${
      dependencies.map(([number, reexport]) => `<dependency reexport="${reexport}">${id(number)}</dependency>`).join("")
    }</dependencies><dependencyVersions><module reference="${
      id(1)
    }" version="${version}" /></dependencyVersions></solution>`;
  const before = { "shop.msd": solution([[1, false], [2, false], [3, false]], 0) };
  assert.equal(
    (await compare(before, { "shop.msd": solution([[4, false], [3, false], [1, true]], 1) })).text,
    `changed descriptor shop
  changed dependency m1: reexport=false -> reexport=true
  deleted dependency m2: reexport=false
  added dependency m4: reexport=false
  changed module version m1: version=0 -> version=1

Changed 1 descriptor`,
  );
  assert.equal(
    (await compare(before, { "shop.msd": solution([[3, false], [2, false], [1, false]], 0) })).status,
    "same",
  );
});

Deno.test("a small change is rendered with the rest of its line", async () => {
  const projectWith = (name, ...more) =>
    e.toyProject([
      e.editor("Leaf", e.property("name")),
      e.editor("Box", e.column("begin", e.list("items", "column"), "end")),
      e.editor("Crate", e.row("print", e.child("body"))),
    ], [e.toy("Box", { items: [e.toy("Crate", { body: e.leaf(name, "word") }, "line"), ...more] }, "root")]);
  const files = [projectWith("hello"), projectWith("bye", e.leaf("more", "new"))];
  for (const folder of files) Deno.mkdirSync(join(folder, ".mps"));
  const changesOf = async (options) =>
    (await diff({ files, ...options })).models.find(({ name }) => name === "toy.sample").roots[0].changes;
  assert.deepEqual((await changesOf()).map(({ rendered }) => rendered), [
    { before: ["print hello"], after: ["print bye"] },
    { before: undefined, after: ["more"] },
  ]);
  assert.deepEqual((await changesOf({ outline: true })).map(({ rendered }) => rendered), [undefined, undefined]);
  assert.match((await mops(["diff", ...files])).stdout, /"hello" -> "bye"\n +- print hello\n +\+ print bye\n/);
});

/** Emma has 1 page on main, 2 on topic, 3 in the index and 4 on the disk. Main has also renamed Persuasion. */
async function history() {
  const cwd = copyOf(BOOKSHOP), edit = (from, to) => `sed -i.old 's/"${from}"/"${to}"/' ${CLASSICS}`;
  const { code, stderr } = await shell(
    `git init -q -b main; echo '*.old' > .gitignore; ${edit(474, 1)}; git add .; git commit -qm start; git branch topic
    ${edit("Persuasion", "Sanditon")}; git commit -qam rename; git checkout -q topic
    ${edit(1, 2)}; git commit -qam two; ${edit(2, 3)}; git add .; ${edit(3, 4)}`,
    { cwd },
  );
  assert.equal(code, 0, stderr);
  return cwd;
}

Deno.test("revisions and paths are taken as git diff takes them", async () => {
  const cwd = await history();
  const cases = {
    "": "3>4",
    "--staged": "2>3",
    "--cached main~": "1>3",
    HEAD: "2>4",
    "HEAD^!": "1>2",
    "main...topic": "1>2",
    "main topic": "1>2 Sanditon>Persuasion",
    "topic..main": "2>1 Persuasion>Sanditon",
    "HEAD -- models": "2>4",
    "HEAD models/shop.stock": "2>4",
    "HEAD -- shop.msd gone.mps": "",
    "-- shop.msd models": "3>4",
  };
  for (const [words, expected] of Object.entries(cases)) {
    const { code, stdout } = await shell(`cd solutions/shop; mops diff --json --exit-code ${words}`, { cwd });
    const fields = JSON.parse(stdout).models.flatMap(({ roots }) => roots[0].changes.flatMap(({ fields }) => fields));
    const found = fields.map(({ before, after }) => `${before}>${after}`).join(" ");
    assert.deepEqual([words, found, code], [words, expected, expected ? 1 : 0]);
  }
  assert.equal((await diff({ projectRoot: cwd, revisions: ["main...topic"] })).models[0].path, STOCK);
  const { code, stderr } = await shell("mops diff nowhere", { cwd });
  assert.deepEqual([code, /git knows no revision "nowhere"/.test(stderr)], [2, true]);
  await assert.rejects(diff({ projectRoot: cwd, revisions: ["--output=x"] }), UsageError);
});

Deno.test("an untracked root file belongs to its model, and other files are counted", async () => {
  const cwd = await history();
  await shell(`git commit -qam four; mv ${CLASSICS} ${STOCK}/Old.mpsr; echo >> mops.yaml; echo > new.mps`, { cwd });
  replaceIn(join(cwd, STOCK, "Old.mpsr"), '"Classics"', '"Old"');
  const { code, stdout } = await shell("mops diff HEAD", { cwd });
  assert.equal(code, 0);
  assert.match(
    stdout,
    /"Classics" -> "Old"\n\nChanged 1 model: 1 node changed\nNot compared: 1 other file, 1 untracked file/,
  );
  assert.equal((await shell("mops diff HEAD HEAD", { cwd })).stdout, "");
});

Deno.test("a file that cannot be read is named, and is no pass", async () => {
  const cwd = await history();
  await shell(`git commit -qam four; git checkout -q main; sed -i.old 's/"1"/"5"/' ${CLASSICS}; git commit -qam five`, {
    cwd,
  });
  await shell("git merge topic", { cwd });
  for (
    const [words, reason] of [["", /line \d+: the file holds a merge conflict marker/], ["--staged", /not resolved/]]
  ) {
    const { code, stdout } = await shell(`mops diff ${words}`, { cwd });
    assert.equal(code, 2);
    assert.match(stdout, /^cannot read the new .*Classics\.mpsr: [^\n]*\n$/);
    assert.match(stdout, reason);
  }
  assert.match(
    (await mops("diff absent.mps mops.yaml", { cwd })).stderr,
    /cannot read "absent.mps": it does not exist/,
  );
});

Deno.test("the recipe makes git diff and git log -p readable", async () => {
  const cwd = await history(), recipe = recipeWith("diff=mops");
  assert.equal(recipe.trimEnd().split("\n").length, 2);
  const { stdout } = await shell(`${recipe}git diff -U0`, { cwd });
  assert.match(
    stdout,
    /@@ Shelf \d+ name=Classics\n- {2}books: Book \d+ .*name=Emma pages=3 author->"Jane Austen"#shop.people\/\d+\n\+.*pages=4/,
  );
  writeFiles(cwd, { [CLASSICS]: "<model\n" });
  const log = await shell("git commit -qam broken; git log -p -- '*.mpsr' '*.model'", { cwd });
  assert.equal(log.code, 0);
  assert.match(log.stdout, /\+unreadable: line .*\n\+<model\n[^]*pages=1 [^]*\+ {2}language shop.lang "version 0"/);
  assert.doesNotMatch(log.stdout, /<node|3books/);
});

Deno.test("text from a model stays text in every output", async () => {
  const hostile = "\n::error::\u009b2J\u202e##[group]";
  const after = shelves().set("a", "name", hostile).add("x").set("x", "name", hostile).refer(
    "b",
    "sequel",
    "x",
    OWN,
    hostile,
  );
  after.tree.attributes.push({ name: hostile, value: hostile });
  const escaped = hostile.replace("\n", "&#10;");
  const text = new TextDecoder().decode(after.bytes).replace(
    /(structure\.|name=")(Book|parts|sequel)/g,
    `$1${escaped}`,
  );
  const cwd = folderWith({
    "a/m.mps": shelves().bytes,
    [`b/${hostile}.mps`]: text,
    [`b/${hostile}.msd`]: `<solution name="${escaped}"><x y="${escaped}" /></solution>`,
    "b/broken.mps": hostile,
  });
  for (
    const args of [["diff", "a", "b"], ["diff", "--json", "a", "b"], ["textconv", `b/${hostile}.mps`], [
      "textconv",
      "b/broken.mps",
    ]]
  ) {
    const { stdout } = await mops(args, { cwd });
    assert.match(stdout, /\\u009b2J/);
    assert.doesNotMatch(stdout, /^\s*::|[\u009b\u202e]|##\[/m);
  }
});

Deno.test("a concept that has moved to another language takes its features along", async () => {
  const before = Deno.readTextFileSync(join(BOOKSHOP, CLASSICS)).replace(' content="root"', "");
  const { totals, text } = await compare({ "a.mps": before }, {
    "a.mps": before.replace(/b8e40c77|shop\.lang(?=\.)/g, (part) => part.replace(/^./, "a")),
  });
  assert.deepEqual([totals.changed, totals.moved, /property|reference/.test(text)], [4, 0, false], text);
});
