// `get concept` and `create model`, the two steps before a first batch.
import assert from "node:assert/strict";
import { join } from "node:path";
import { check, createModel, editModel, format, openProject } from "../mod.ts";
import { BOOKSHOP, copyOf, mops, shell } from "./support/run.ts";

const short = (name) => name?.split(".").at(-1);

Deno.test("a declared concept has its inherited features, and a spec that a batch takes once it is filled in", async () => {
  const projectRoot = copyOf(BOOKSHOP), project = openProject(projectRoot);
  const { ancestors, features, rootable, notes } = await project.getConcept("Book");
  assert.deepEqual([ancestors.map(short), rootable, notes], [["Item", "BaseConcept", "INamedConcept"], false, []]);
  const named = Object.fromEntries(features.map((feature) => [feature.name, feature]));
  assert.deepEqual([named.pages.type, named.binding.members, named.name.type], [
    "integer",
    ["paperback", "hardcover"],
    "string",
  ]);
  assert.deepEqual([short(named.author.type), named.author.cardinality], ["Person", "0..1"]);
  const { spec } = await project.getConcept("Review");
  const filled = JSON.parse(JSON.stringify(spec).replace('"to":"…"', '"to":"shop.stock/5Kq0aB7xL2b"'));
  const operations = [{ op: "addRoot", model: "shop.stock", ...filled }];
  assert.equal((await editModel({ operations }, { projectRoot, constraints: "strict" })).status, "ok");
  const item = await project.getConcept("Item");
  assert.deepEqual([item.abstract, item.subconcepts.map(short)], [true, ["Book"]]);
  assert.equal((await project.getConcept("LinkDeclaration")).source, "built-in");
});

Deno.test("of a language that is not at hand, it tells what the nodes show, and says so", async () => {
  const cwd = copyOf(BOOKSHOP);
  Deno.removeSync(join(cwd, "languages"), { recursive: true });
  const { stdout } = await mops("get concept Book", { cwd });
  assert.match(stdout, /^concept\tshop.lang.structure.Book\tobserved\n/);
  assert.match(stdout, /^property\tpages\tseen in 2 nodes\t"474", "249"$/m);
  assert.match(stdout, /^child\tprice\tseen in 1 node\tPrice$/m);
  assert.match(stdout, /^spec\t(?!.*price).*"role":"author"/m);
  assert.match(stdout, /^# not at hand: shop\.lang;/m);
  assert.match((await mops("get concept Bok", { cwd })).stderr, /^CONCEPT_NOT_FOUND.*Book/s);
});

for (const filePerRoot of [false, true]) {
  Deno.test(`a new model is as MPS saves it, and takes a root (filePerRoot: ${filePerRoot})`, async () => {
    const projectRoot = copyOf(BOOKSHOP);
    await createModel("shop", ".orders@tests", { projectRoot, filePerRoot, dryRun: true });
    const { name, path } = await createModel("shop", ".orders@tests", { projectRoot, filePerRoot });
    assert.equal(path, join(projectRoot, `solutions/shop/models/shop.orders@tests${filePerRoot ? "" : ".mps"}`));
    assert.equal((await format([path], { check: true })).status, "ok");
    await editModel({ operations: [{ op: "addRoot", model: name, concept: "Shelf" }] }, { projectRoot });
    assert.equal((await openProject(projectRoot).getModel(name)).roots.length, 1);
    assert.deepEqual((await check([], { projectRoot })).findings, []);
  });
}

Deno.test("a name that is taken or could lead elsewhere is refused, as is an unknown module", async () => {
  const cwd = copyOf(BOOKSHOP);
  const cases = [
    ["shop Shop.People", 1, /shop.people.mps" already has/],
    ["shop shop.stock", 1, /already has/],
    ["shop a/../../b", 2, /no model name/],
    ["shop ''", 2, /no model name/],
    ["shopp a", 1, /^TARGET_NOT_FOUND.*shop/s],
  ];
  for (const [operands, status, message] of cases) {
    const { code, stderr } = await shell(`mops create model ${operands}`, { cwd });
    assert.match(stderr, message);
    assert.equal(code, status);
  }
});
