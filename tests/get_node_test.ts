// `get node`, on the example project.
import assert from "node:assert/strict";
import { MODEL_REF } from "./support/models.ts";
import { cell, EMMA, inShop, MODELS, odd, ODD_ID, PEOPLE_REF, rows, SHELF } from "./support/queries.ts";
import { mopsJson } from "./support/run.ts";

Deno.test("get node prints the subtree, its parent and its targets", async () => {
  const { parent, properties, references, children, ...node } = await mopsJson(["get", "node", EMMA], inShop);
  const file = `${MODELS}/shop.stock/Classics.mpsr`;
  assert.deepEqual(node, {
    model: MODEL_REF,
    concept: "shop.lang.structure.Book",
    id: "6636617730080837771",
    file,
    line: 30,
    fileId: "5Kq0aB7xL2b",
  });
  assert.deepEqual([parent.type, parent.role, parent.name, parent.reference], ["root", "books", "Classics", SHELF]);
  assert.deepEqual(properties.map(({ name }) => name), ["binding", "name", "pages"]);
  const [{ role, target }] = references;
  assert.deepEqual([role, target.model, target.node, target.name], [
    "author",
    PEOPLE_REF,
    "8887582054549233930",
    "Jane Austen",
  ]);
  assert.deepEqual(children.map(({ role, properties }) => [role, properties]), [["price", [{
    name: "amount",
    value: "12",
  }]]]);
  const price = (options) => mopsJson(`get node shop.stock 5Kq0aB7xL2d${options}`, inShop);
  assert.deepEqual([(await price("")).parent.parent, (await price(" --ancestry")).parent.parent.name], [
    undefined,
    "Classics",
  ]);
  assert.deepEqual(
    (await mopsJson(["get", "node", "--depth", "1", SHELF], inShop)).children.map((
      book,
    ) => [book.children, book.childTotal]),
    [
      [undefined, 1],
      [undefined, undefined],
    ],
  );
});

Deno.test("only a target whose model is on disk can be unresolved", async () => {
  const { references } = await mopsJson("get node m.mps 64", odd);
  assert.deepEqual(references.map(({ target }) => [target.model, target.resolved]), [[PEOPLE_REF, undefined], [
    undefined,
    false,
  ]]);
});

Deno.test("digits are decimal first, and the file spelling where that finds nothing", async () => {
  assert.equal((await mopsJson("get node m.mps 10", odd)).fileId, "a");
  assert.equal((await mopsJson("get node m.mps 11", odd)).fileId, "11");
});

Deno.test("get node takes every reference that find prints, URLs and foreign IDs too", async () => {
  for (const option of ["--full-concept", "--refs-as-urls"]) {
    const references = await rows(`find instances Book --refs-only ${option}`, odd);
    const nodes = await Promise.all(references.map((reference) => mopsJson(["get", "node", reference], odd)));
    assert.deepEqual(nodes.map(({ fileId }) => fileId), ["10", ODD_ID, "a", "11"]);
  }
  assert.equal((await rows("find instances Book", odd)).map(cell(1))[0], "a\\tb\\n\\u009b");
  assert.equal(
    (await rows("--refs-as-urls find root-by-name Jane")).map(cell(3))[0],
    `http://127.0.0.1:63320/node?ref=r%3A2f86b9d4-61c0-47ae-b53d-c41e08a7f902%28shop.people%29%2F8887582054549233930`,
  );
});
