// Queries through the library.
import assert from "node:assert/strict";
import { openProject, QueryError, UsageError, validate } from "../mod.ts";
import { AUSTEN, EMMA } from "./support/queries.ts";
import { BOOKSHOP } from "./support/run.ts";

Deno.test("the library gives one linked view of each node", async () => {
  const project = openProject(BOOKSHOP);
  const emma = await project.getNode(EMMA);
  const { matches: [first] } = await project.findInstances("Book");
  assert.ok(first === emma && emma.parent.children[0] === emma && emma.model.roots[0] === emma.parent);
  assert.equal(emma.references[0].target, await project.getNode(["shop.people", "7Hn2cD9yM4a"]));
  assert.deepEqual((await project.getModel("shop.stock")).nodes.map(({ name }) => name), [
    "Classics",
    "Emma",
    undefined,
    "Persuasion",
    "StaffPick",
  ]);
  await assert.rejects(
    project.getNode(["shop.stock", "1"]),
    (error) => error instanceof QueryError && error.code === "NODE_NOT_FOUND",
  );
});

Deno.test("a node shows its fields as JSON and in a log", async () => {
  const emma = await openProject(BOOKSHOP).getNode(EMMA);
  assert.equal(JSON.parse(JSON.stringify(emma)).properties.pages, "474");
  assert.match(Deno.inspect(emma), /name: "Emma"/);
});

Deno.test("the library refuses a wrong request from a caller without types", async () => {
  const project = openProject(BOOKSHOP);
  await assert.rejects(project.findUsages(await project.getNode(EMMA)), UsageError);
  for (const options of [{ layer: ["project"] }, { layers: "project" }, { exclude: "x" }, { baseline: null }]) {
    await assert.rejects(validate([BOOKSHOP], options), UsageError);
  }
});

Deno.test("queries that run at once give the answers of those that run in turn", async () => {
  const project = openProject(BOOKSHOP);
  const [emma, books, usages] = await Promise.all([
    project.getNode(EMMA),
    project.findInstances("Book"),
    project.findUsages(AUSTEN),
  ]);
  assert.deepEqual([books.matches.length, usages.matches.length, books.matches[0] === emma], [2, 2, true]);
});
