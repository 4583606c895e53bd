// `list`, on the example project.
import assert from "node:assert/strict";
import { MODEL_REF } from "./support/models.ts";
import { AUSTEN, cell, EMMA, inShop, MODELS, PEOPLE_REF, rows, SHELF } from "./support/queries.ts";
import { BOOKSHOP, copyOf, mopsJson } from "./support/run.ts";

Deno.test("list shows modules, models, roots and children", async () => {
  assert.deepEqual((await rows("list")).map(cell(1)), ["bookshop", "shop", "shop.lang", "shop.lang.generator"]);
  assert.deepEqual(await rows("ls --depth 2 --limit 1 shop .stock"), [
    `model|shop.stock|${MODEL_REF}`,
    `  root|Classics|Shelf|${SHELF}`,
    `    node|books|Emma|Book|${EMMA}`,
    "    # truncated: showing 1 of 2 children; pass --limit 0 for all",
    "  # truncated: showing 1 of 2 children; pass --limit 0 for all",
  ]);
  assert.equal((await rows("list / --depth 0"))[0], "repository|bookshop");
  assert.deepEqual((await rows("list shop.lang.generator")).map(cell(1)), [
    "shop.lang.generator",
    "shop.lang.templates@generator",
  ]);
});

Deno.test("segments are names, references, paths and IDs of either spelling", async () => {
  const ways = [
    ["shop", "shop.stock", "Classics", "Emma"],
    ["5c0b7e21-94af-4d83-b1e6-37d8a2c4f604(shop)", MODEL_REF, "5Kq0aB7xL2a", "6636617730080837771"],
    [`${MODELS}/shop.stock/Classics.mpsr`, "Classics", "5Kq0aB7xL2b"],
    [EMMA],
  ];
  for (const segments of ways) {
    assert.deepEqual(await rows(["list", "--depth=0", "--full-concept", ...segments]), [
      `node|books|Emma|shop.lang.structure.Book|${EMMA}`,
    ]);
  }
});

Deno.test("list --summary and --role", async () => {
  const cwd = copyOf(BOOKSHOP);
  const groups = async (segments) =>
    (await rows(`list --summary ${segments}`, { cwd })).slice(1).map((row) => row.trim());
  assert.deepEqual(await groups("/"), ["kind|generator|1", "kind|language|1", "kind|solution|1"]);
  assert.deepEqual(await groups("shop"), ["model|shop.people|2", "model|shop.stock|2"]);
  assert.deepEqual(await groups("shop.people"), ["concept|Person|2"]);
  assert.deepEqual(await groups("shop.stock Classics"), ["role|books|2|Book"]);
  const links = await rows("list --role linkDeclaration shop.lang .structure Book");
  assert.deepEqual(links.slice(1).map(cell(1)), Array(3).fill("linkDeclaration"));
});

Deno.test("list --json is the bare entry", async () => {
  assert.deepEqual(await mopsJson("list --limit 1 shop.people", inShop), {
    type: "model",
    name: "shop.people",
    reference: PEOPLE_REF,
    file: `${MODELS}/shop.people.mps`,
    children: [{
      type: "root",
      name: "Jane Austen",
      concept: "shop.lang.structure.Person",
      id: "8887582054549233930",
      reference: AUSTEN,
      file: `${MODELS}/shop.people.mps`,
      line: 20,
      fileId: "7Hn2cD9yM4a",
    }],
    childTotal: 2,
  });
});
