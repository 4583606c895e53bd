// Each operation of `edit model`, in both layouts.
import assert from "node:assert/strict";
import { OPERATIONS } from "../lib/edit/batch/notation.ts";
import { editModel, openProject } from "../mod.ts";
import * as edits from "./support/edits.ts";
import { mops } from "./support/run.ts";

const { AUSTEN, BUNDLE, CARROLL, CLASSICS, EMMA, PERSUASION, PRICE, REVIEW } = edits;
const { bookshop, called, edit, filesIn, LAYOUTS, refused, sketch } = edits;
const BY_AUSTEN = { references: [{ role: "author", to: AUSTEN }] };
const nodeAt = (root, address) => openProject(root).getNode(address);
const namesIn = async (root, address) => (await nodeAt(root, address)).children.map(({ name }) => name).join(" ");

const CASES = {
  async setProperty(root) {
    const set = (name, value) => ({ op: "setProperty", target: EMMA, name, value });
    await edit(root, set("pages", "+007"), set("isbn", '<a & "b">\n'), set("binding", "paperback"));
    const { pages, isbn, binding } = (await nodeAt(root, EMMA)).properties;
    assert.deepEqual([pages, isbn, binding], ["7", '<a & "b">\n', "3zA84rV6w0l/paperback"]);
    await edit(root, set("pages"), set("isbn", null), set("binding", "hardcover"));
    assert.deepEqual({ ...(await nodeAt(root, EMMA)).properties }, { name: "Emma", binding: "3zA84rV6w0m/hardcover" });
  },
  async setReference(root) {
    const set = (role, to) => ({ op: "setReference", target: PERSUASION, role, to });
    await edit(root, set("author", { model: "shop.people", nodeId: "7Hn2cD9yM4b" }));
    assert.equal((await nodeAt(root, PERSUASION)).references[0].resolve, "Lewis Carroll");
    await edit(root, set("author", null));
    assert.equal(await sketch(root, PERSUASION), "Book:Persuasion");
    const { violations } = await refused(root, [{ op: "setReference", target: REVIEW, role: "book" }]);
    assert.equal(violations[0].constraint, "missing-required-role");
  },
  async addChild(root) {
    const add = (name, position) => ({
      op: "addChild",
      target: CLASSICS,
      role: "books",
      concept: "shop.lang.Book",
      properties: called(name),
      ...BY_AUSTEN,
      position,
    });
    await edit(root, add("A", "first"), add("B", null), add("C", 2), add("D", 99));
    assert.equal(await namesIn(root, CLASSICS), "A Emma C Persuasion B D");
    assert.match((await refused(root, [add("E", "only")])).message, /already has a child in "books"/);
  },
  async addRoot(root) {
    const { created } = await edit(root, {
      op: "addRoot",
      model: { model: "shop.stock" },
      concept: "Shelf",
      as: "$new",
      properties: called("New"),
      children: [
        { role: "books", move: PERSUASION },
        { role: "books", copy: EMMA },
        { role: "books", concept: "Book", as: "third", ...BY_AUSTEN, children: [{ role: "price", move: PRICE }] },
      ],
    });
    const austen = "author>Jane Austen";
    assert.equal(await sketch(root, created.third), `Book(${austen} Price:12)`);
    assert.equal(await namesIn(root, created.new), "Persuasion Emma ");
    assert.equal(await sketch(root, CLASSICS), `Shelf:Classics(Book:Emma(${austen}))`);
  },
  async copyAsChild(root) {
    const { created } = await edit(
      root,
      { op: "copyAsChild", target: CLASSICS, source: EMMA, role: "books", position: 1, as: "copy" },
      { op: "setProperty", target: "$copy/price", name: "amount", value: 5 },
      { op: "setProperty", target: { base: "copy", path: "price[last]" }, name: "amount", value: 6 },
    );
    assert.equal(await namesIn(root, CLASSICS), "Emma Emma Persuasion");
    assert.equal(await sketch(root, created.copy), "Book:Emma(author>Jane Austen Price:6)");
    assert.equal(await sketch(root, PRICE), "Price:12");
  },
  async copyAsRoot(root) {
    const sequel = (await nodeAt(root, edits.declared(15))).properties.role;
    const { created } = await edit(
      root,
      { op: "setReference", target: PERSUASION, role: sequel, to: EMMA },
      { op: "copyAsRoot", model: "shop.people", source: CLASSICS, as: "copy" },
    );
    const { children: [emma, persuasion] } = await nodeAt(root, created.copy);
    assert.deepEqual(persuasion.references.map(({ target }) => target.fileId), ["7Hn2cD9yM4a", emma.fileId]);
    assert.notEqual(emma.fileId, "5Kq0aB7xL2b");
  },
  async moveAsChild(root) {
    await edit(
      root,
      { op: "moveAsChild", target: EMMA, into: CLASSICS, role: "books", position: 1 },
      { op: "moveAsChild", target: PRICE, into: PERSUASION, role: "price" },
    );
    assert.equal(await namesIn(root, CLASSICS), "Persuasion Emma");
    assert.equal((await nodeAt(root, PRICE)).parent.name, "Persuasion");
    const circle = await refused(root, [{
      op: "moveAsChild",
      target: PERSUASION,
      into: PRICE,
      role: "smodelAttribute",
    }]);
    assert.match(circle.message, /cannot move into itself/);
  },
  async moveAsRoot(root) {
    await edit(root, { op: "moveAsRoot", target: CLASSICS, model: "shop.people" });
    assert.equal(await sketch(root, "shop.people"), "Classics, Jane Austen, Lewis Carroll");
    assert.equal((await nodeAt(root, REVIEW)).references[0].target.model.name, "shop.people");
  },
  async delete(root) {
    const { violations } = await refused(root, [{ op: "delete", target: AUSTEN }, { op: "delete", target: CARROLL }]);
    assert.deepEqual(
      violations.map(({ operation, constraint }) => `${operation} ${constraint}`),
      Array(2).fill("0 unresolved-external-reference"),
    );
    await edit(root, ...[AUSTEN, CLASSICS, REVIEW].map((target) => ({ op: "delete", target })));
    assert.deepEqual([await sketch(root, "shop.stock"), await sketch(root, "shop.people")], ["", "Lewis Carroll"]);
    assert.doesNotMatch(Object.keys(filesIn(root)).join(), /Classics|Austen/);
  },
  async deleteChild(root) {
    const several = await refused(root, [{ op: "deleteChild", target: CLASSICS, role: "books" }]);
    assert.match(several.message, /has 2 children in "books"; give first, last, or an index up to 1$/);
    await edit(
      root,
      { op: "deleteChild", target: CLASSICS, role: "books", position: 1 },
      { op: "deleteChild", target: EMMA, role: "price" },
    );
    assert.equal(await sketch(root, CLASSICS), "Shelf:Classics(Book:Emma(author>Jane Austen))");
  },
  async replace(root) {
    const book = {
      concept: "Book",
      properties: called("New"),
      ...BY_AUSTEN,
      children: [{ role: "price", move: PRICE }],
    };
    await edit(
      root,
      { op: "replace", target: EMMA, with: book, as: "book" },
      { op: "setReference", target: REVIEW, role: "book", to: "$book" },
      { op: "replace", target: CARROLL, with: { copy: AUSTEN } },
    );
    assert.equal(await namesIn(root, CLASSICS), "New Persuasion");
    assert.equal((await nodeAt(root, PRICE)).parent.name, "New");
    assert.equal(await sketch(root, "shop.people"), "Jane Austen, Jane Austen");
  },
  async wrap(root) {
    const children = [{ role: "parts", move: PERSUASION }];
    const wrapper = { concept: "Bundle", properties: called("Set"), ...BY_AUSTEN, children };
    await edit(root, BUNDLE, { op: "wrap", target: EMMA, ...wrapper, role: "parts", position: "first" });
    assert.equal(await namesIn(root, CLASSICS), "Set");
    assert.equal(await namesIn(root, (await nodeAt(root, EMMA)).parent.reference), "Emma Persuasion");
  },
  async unwrap(root) {
    const wrap = (as) => ({ op: "wrap", target: EMMA, concept: "Bundle", ...BY_AUSTEN, role: "parts", as });
    const { created } = await edit(root, BUNDLE, wrap("outer"), wrap("inner"));
    assert.match(
      (await refused(root, [{ op: "unwrap", target: EMMA, keep: created.outer }])).message,
      /must lie below/,
    );
    await edit(root, { op: "unwrap", target: created.outer, keep: EMMA });
    assert.equal(await namesIn(root, CLASSICS), "Emma Persuasion");
  },
};

for (const op of Object.keys(OPERATIONS)) {
  for (const layout of LAYOUTS) Deno.test(`${op} in a ${layout} model`, async () => CASES[op](await bookshop(layout)));
}

Deno.test("what get node prints is a spec", async () => {
  const cwd = await bookshop();
  const printed = async (address) => JSON.parse((await mops(["get", "node", address], { cwd })).stdout);
  const { created } = await edit(
    cwd,
    { ...await printed(EMMA), op: "addChild", target: CLASSICS, role: "books", as: "book" },
    { op: "replace", target: CARROLL, with: await printed(REVIEW), as: "review" },
  );
  assert.equal(await sketch(cwd, created.book), await sketch(cwd, EMMA));
  assert.equal(await sketch(cwd, created.review), "Review:StaffPick(book>Emma)");
});

Deno.test("the references of a printed spec lead to its new nodes, or else into the model that it is from", async () => {
  const cwd = await bookshop();
  await edit(cwd, { op: "setReference", target: PERSUASION, role: "sequel", to: EMMA });
  const printed = async (address) => JSON.parse((await mops(["--project-root", cwd, "get", "node", address])).stdout);
  for (const model of ["shop.stock", "shop.people"]) {
    const { created } = await edit(
      cwd,
      { ...await printed(CLASSICS), op: "addRoot", model, as: "shelf" },
      { ...await printed(REVIEW), op: "addRoot", model, as: "review" },
    );
    const project = openProject(cwd);
    const [emma, persuasion] = (await project.getNode(created.shelf)).children;
    assert.ok(persuasion.references.find(({ role }) => role === "sequel").target === emma);
    assert.ok((await project.getNode(created.review)).references[0].target === await project.getNode(EMMA));
  }
});

Deno.test("a role that only another concept is seen to have must be named in full", async () => {
  const cwd = await bookshop();
  Deno.removeSync(`${cwd}/languages/shop.lang/models/shop.lang.structure.mps`);
  const setting = (name) => [{ op: "setProperty", target: CLASSICS, name, value: 1 }];
  const { code, candidates } = await refused(cwd, setting("pages"));
  assert.deepEqual([code, candidates], ["ROLE_NOT_FOUND", ["shop.lang.structure.Book.pages"]]);
  const { warnings } = await editModel({ operations: setting("Book.pages") }, { projectRoot: cwd });
  assert.ok(warnings.includes("nothing at hand shows that Shelf has shop.lang.structure.Book.pages"));
});
