// What belongs to a project, and the answers that must not be short or stale.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { openProject, validate } from "../mod.ts";
import { codesOf } from "./support/check.ts";
import { model, named, root } from "./support/models.ts";
import { BOOKSHOP, copyOf, folderWith, mops, replaceIn, shell, writeFiles } from "./support/run.ts";

const MODELS = "solutions/shop/models";
const PEOPLE = `${MODELS}/shop.people.mps`, CLASSICS = `${MODELS}/shop.stock/Classics.mpsr`;
const STRUCTURE = "languages/shop.lang/models/shop.lang.structure.mps";
const namesOf = (items) => items.map(({ name }) => name);

function edited(...edits) {
  const folder = copyOf(BOOKSHOP);
  for (const [file, from, to] of edits) replaceIn(join(folder, file), from, to);
  return folder;
}

Deno.test("a project is what modules.xml lists, through .. too; the rest of the checkout is its library", async () => {
  const top = copyOf(BOOKSHOP);
  const list = Deno.readTextFileSync(join(top, ".mps/modules.xml")).replaceAll("DIR$/", "DIR$/../");
  Deno.removeSync(join(top, ".mps"), { recursive: true });
  writeFiles(top, { "sales/.mps/modules.xml": list.replace(/.*shop\.lang.*/, ""), ".git/HEAD": "" });
  const project = openProject(join(top, "sales"));
  assert.deepEqual(namesOf((await project.list()).children), ["shop"]);
  assert.deepEqual(namesOf((await project.list(["/"])).children), ["shop", "shop.lang", "shop.lang.generator"]);
  assert.deepEqual(namesOf((await project.findInstances("shop.lang.Item")).matches), ["Emma", "Persuasion"]);
});

Deno.test("an unlisted copy hides no fault, doubles no answer, and is noted", async () => {
  const folder = edited([PEOPLE, 'id="7Hn2cD9yM4a"', 'id="7Hn2cD9yM4x"'], [CLASSICS, "4100000000000000012", "99"]);
  for (const part of ["solutions", "languages"]) {
    cpSync(join(BOOKSHOP, part), join(folder, "build", part), { recursive: true });
  }
  const report = await validate([join(folder, MODELS)], { recursive: true, layers: ["project", "semantic"] });
  assert.deepEqual([...new Set(codesOf(report))].sort(), ["unknown-feature", "unresolved-external-reference"]);
  const { matches, notes } = await openProject(folder).findRootsByName("Classics");
  assert.deepEqual([matches.length, notes], [1, [
    "left out: 2 modules that .mps/modules.xml does not list; the scope / covers them",
  ]]);
});

Deno.test("a generator in a file of its own is a module", async () => {
  const folder = folderWith({
    "g/g.mpst": `<generator alias="main" namespace="shop.gen" uuid="1-2-3-4-5"><models>
      <modelRoot contentPath="\${module}" type="default"><sourceRoot location="../elsewhere" /></modelRoot></models></generator>`,
    "elsewhere/t.mps": model(root("1")),
  });
  const [{ name, moduleKind, children }] = (await openProject(join(folder, "g")).list([], { depth: 2 })).children;
  assert.deepEqual([name, moduleKind, namesOf(children)], ["shop.gen", "generator", ["shop.stock"]]);
});

Deno.test("each cause of a short answer is noted", async () => {
  const notesOf = async (folder, scope) => (await openProject(folder).findRootsByName("*", { scope })).notes.join();
  const variable = edited(["solutions/shop/shop.msd", '"${module}"', '"${shop_home}"']);
  for (const scope of [[], ["shop"]]) {
    assert.match(await notesOf(variable, scope), /variable "shop_home", which is not set/);
  }
  assert.match(await notesOf(edited([PEOPLE, 'index="TrG5h"', 'index="other"'])), /people.mps" uses an index/);
  assert.match(await notesOf(edited([CLASSICS, "ppl1:7", "ppl1:07"])), /shop.stock" has a fault \(invalid-node-id\)/);
  const binary = edited();
  writeFiles(binary, { [`${MODELS}/old.mpb`]: "" });
  assert.match(await notesOf(binary, ["shop"]), /old\.mpb/);
  assert.equal(await notesOf(binary, ["shop.lang"]), "");
});

Deno.test("the usages of a deleted node are its dangling references", async () => {
  const project = openProject(edited([PEOPLE, 'id="7Hn2cD9yM4a"', 'id="1"'], [CLASSICS, 'id="5Kq0aB7xL2b"', 'id="2"']));
  const { matches, notes } = await project.findUsages(["shop.people", "7Hn2cD9yM4a"]);
  assert.deepEqual(matches.map(({ owner }) => owner.name), ["Emma", "Persuasion"]);
  assert.match(notes[0], /dangle/);
  assert.equal((await project.findUsages(["shop.stock", "5Kq0aB7xL2b"])).matches[0].owner.name, "StaffPick");
});

Deno.test("one project finds the usages in any order, and notes a lost import that may hide one", async () => {
  const [austen, emma] = [["shop.people", "7Hn2cD9yM4a"], ["shop.stock", "5Kq0aB7xL2b"]];
  const rolesOf = async (project, address) => (await project.findUsages(address)).matches.map(({ role }) => role);
  for (const order of [[austen, emma], [emma, austen]]) {
    const project = openProject(BOOKSHOP);
    for (const address of order) {
      assert.deepEqual(await rolesOf(project, address), address === emma ? ["book"] : ["author", "author"]);
    }
  }
  const lost = await openProject(edited([CLASSICS, /<import .*shop\.people.*/, ""])).findUsages(austen);
  assert.match(lost.notes[0], /shop\.stock" uses an index that it does not declare/);
});

Deno.test("a concept that only a declaration's reference names is found by its short name", async () => {
  const project = openProject(edited(
    [STRUCTURE, "<imports>", '<imports><import index="lib" ref="r:1(lib.structure)" />'],
    [STRUCTURE, '1TJDcQ" node="3zA84rV6w03" resolve="Item"', '1TJDcQ" to="lib:abc" resolve="Ware"'],
  ));
  assert.deepEqual(namesOf((await project.findInstances("Ware")).matches), ["Emma", "Persuasion"]);
});

Deno.test("a parent in an unlisted language goes by its declared name, not by a stale hint", async () => {
  const folder = edited(
    [STRUCTURE, "<imports>", '<imports><import index="lib" ref="r:1(other.structure)" />'],
    [STRUCTURE, '1TJDcQ" node="3zA84rV6w03" resolve="Item"', '1TJDcQ" to="lib:3zA84rV6w03" resolve="Old"'],
  );
  const copy = (file) =>
    Deno.readTextFileSync(join(BOOKSHOP, file)).replaceAll("shop.lang", "other").replaceAll("b8e40c77", "00000000");
  writeFiles(folder, {
    "other/other.mpl": copy("languages/shop.lang/shop.lang.mpl").replace(/<generators>.*<\/generators>/s, ""),
    "other/models/other.structure.mps": copy(STRUCTURE).replace(/<model ref="[^(]*/, '<model ref="r:1'),
  });
  await assert.rejects(openProject(folder).getConcept("Item"), { code: "AMBIGUOUS_TARGET" });
});

Deno.test("declarations outside the structure model are reported, also under a mistyped language ID", async () => {
  for (const language of ["c72da2b9", "c72da2b8"]) {
    const projectRoot = copyOf(BOOKSHOP), file = STRUCTURE.replace("structure", "other");
    const text = Deno.readTextFileSync(join(BOOKSHOP, STRUCTURE))
      .replace(/<model ref="[^"]*/, '<model ref="r:1(shop.lang.other)')
      .replace('<language id="c72da2b9', `<language id="${language}`);
    writeFiles(projectRoot, { [file]: text });
    const { findings } = await validate([join(projectRoot, file)], { layers: ["semantic"], projectRoot });
    assert.equal(findings.filter(({ message }) => message.includes("is not in the structure model")).length, 7);
  }
});

Deno.test("the usages of a declaration lead to the nodes that use it", async () => {
  const project = openProject(BOOKSHOP);
  const { nodes } = await project.getModel("shop.lang.structure");
  const usesOf = async (name) => {
    const { reference } = nodes.find((node) => (node.name ?? node.properties.role) === name);
    const { matches } = await project.findUsages(reference, { scope: ["shop"] });
    return matches.map(({ role, owner }) => `${role} ${owner.name}`);
  };
  assert.deepEqual(await usesOf("Book"), ["<instance> Emma", "<instance> Persuasion"]);
  assert.deepEqual(await usesOf("born"), ["<property> Jane Austen", "<property> Lewis Carroll"]);
  assert.deepEqual(await usesOf("hardcover"), ["<value> Emma"]);
  assert.deepEqual(await usesOf("author"), ["<link> Emma", "<link> Persuasion"]);
  assert.deepEqual(await usesOf("books"), ["<link> Emma", "<link> Persuasion"]);
});

Deno.test("a renamed concept or feature shows its new name, and is found by both", async () => {
  const project = openProject(
    edited([STRUCTURE, 'value="Book"', 'value="Volume"'], [STRUCTURE, 'value="pages"', 'value="size"']),
  );
  for (const name of ["Book", "Volume"]) {
    const { matches: [emma] } = await project.findInstances(name);
    assert.deepEqual([emma.concept, emma.properties.size], ["shop.lang.structure.Volume", "474"]);
  }
});

Deno.test("reading a file outside the project changes no later answer", async () => {
  const project = openProject(BOOKSHOP);
  const outside = join(folderWith({ "m.mps": model(root("1", named("Stranger"))) }), "m.mps");
  assert.equal((await project.getNode([outside, "1"])).name, "Stranger");
  assert.deepEqual(namesOf((await project.findInstances("Book", { scope: ["/"] })).matches).slice(0, 2), [
    "Emma",
    "Persuasion",
  ]);
  assert.deepEqual((await project.findRootsByName("Stranger")).matches, []);
});

Deno.test("of a repeated property the last counts, in every field", async () => {
  const folder = folderWith({
    "m.mps": model(root("1", named("A") + named("B")) + root("2", `${named("A")}<property role="TrG5h" />`)),
  });
  const { roots } = await openProject(folder).getModel("shop.stock");
  assert.deepEqual(roots.map(({ name, properties }) => [name, properties.name]), [["B", "B"], [undefined, undefined]]);
});

Deno.test("a chain of 10,000 concepts is searched and checked within a heap of 100 MB", async () => {
  const chain = Array.from(
    { length: 10_000 },
    (_, n) =>
      `<node concept="1TIwiD" id="${n + 1}"><property role="EcuMT" value="${n + 1}" /><property role="TrG5h" value="C${
        n + 1
      }" />
      <ref role="1TJDcQ" node="${n + 2}" /></node>`,
  ).join("\n").replace('node="10001"', 'node="1"');
  const entries = Array.from(
    { length: 10_000 },
    (_, n) => `<concept id="${n + 1}" name="shop.lang.structure.C${n + 1}" flags="ng" index="c${n}" />`,
  );
  const nodes = entries.map((_, n) => `<node concept="c${n}" id="${n + 1}" />`);
  const cwd = edited(
    [STRUCTURE, "</model>", `${chain.replace('<ref role="1TJDcQ" node="1" />', "")}</model>`],
    [PEOPLE, "</language>", `${entries.join("\n")}</language>`],
    [PEOPLE, "</model>", `${nodes.join("\n")}</model>`],
  );
  const options = { cwd, env: { DENO_V8_FLAGS: "--max-old-space-size=100" } };
  assert.equal((await mops("find instances C10000 --limit 0 --refs-only", options)).stdout.split("\n").length, 10_001);
  assert.match((await mops(`validate --layers semantic ${PEOPLE}`, options)).stdout, /10,002 nodes checked/);
});

Deno.test("a pipe with the name of a descriptor is noted, not opened", async () => {
  const { stdout } = await shell("mkfifo x.msd; timeout 60 mops list --project-root .", { cwd: folderWith() });
  assert.match(stdout, /^# the module descriptor "x.msd" could not be read/m);
});
