// What `edit model` changes beyond the nodes that a batch names.
import assert from "node:assert/strict";
import { join } from "node:path";
import { renamedQualifier } from "../lib/edit/draft/hints.ts";
import { editModel, openProject } from "../mod.ts";
import * as edits from "./support/edits.ts";
import { BOOKSHOP, copyOf, replaceIn } from "./support/run.ts";

const { AUSTEN, CARROLL, CLASSICS, EMMA, MODELS, PRICE } = edits;
const { addModule, bookshop, called, conceptSpec, declared, edit, filesIn, linkSpec, refused, sketch } = edits;
const rename = (target, value, name = "name") => ({ op: "setProperty", target, name, value });
const textOf = (root, path) => Deno.readTextFileSync(join(root, path));
const SHOP_LANG = "b8e40c77-52d9-4c1b-9f36-1a7e3d05c6f2";

Deno.test("a rename updates hints and the root's file, and no other file", async () => {
  const root = await bookshop(), before = filesIn(root);
  const { files } = await edit(root, rename(AUSTEN, "../J/A"));
  const changed = ["shop.people/.._J_A.mpsr", "shop.people/Jane Austen.mpsr", "shop.stock/Classics.mpsr"];
  assert.deepEqual(files, changed.map((path) => join(root, MODELS, path)));
  const shelf = `${MODELS}/shop.stock/Classics.mpsr`;
  assert.equal(textOf(root, shelf), before[shelf].replaceAll("Jane Austen", "../J/A"));
  await edit(root, rename(AUSTEN, "Jane Austen"));
  assert.deepEqual(filesIn(root), before);
});

Deno.test("a computed hint follows the rename of an ancestor", () => {
  assert.equal(renamedQualifier("Outer.Inner", "Inner", "Outer", "New"), "New.Inner");
  assert.equal(renamedQualifier("Outer", undefined, "Outer", "New"), "New");
  assert.equal(renamedQualifier("Outer.Outer", "Outer", "Outer", "New"), "New.Outer");
  assert.equal(renamedQualifier("Outer", "other", "Outer", "New"), "Outer");
});

Deno.test("files in another format, and line ends, stay as they are", async () => {
  const root = copyOf(BOOKSHOP), shelf = `${MODELS}/shop.stock/Classics.mpsr`;
  Deno.writeTextFileSync(join(root, shelf), textOf(root, shelf).replaceAll("\n", "\r\n"));
  const run = (...operations) => editModel({ operations }, { projectRoot: root });
  assert.deepEqual((await run(rename(EMMA, "Emma"))).files, []);
  assert.deepEqual((await run(rename(PRICE, 13, "amount"))).files, [join(root, shelf)]);
  assert.doesNotMatch(textOf(root, shelf), /[^\r]\n/);
});

Deno.test("a move to another module brings languages, imports, dependencies and versions", async () => {
  const root = await bookshop(), model = addModule(root, "solution", "archive", 1);
  await edit(root, { op: "moveAsRoot", target: AUSTEN, model });
  assert.equal(await sketch(root, EMMA), "Book:Emma(author>Jane Austen Price:12)");
  assert.match(textOf(root, `archive/models/${model}.mps`), /<use id="b8e4[^"]*" name="shop.lang" version="0" \/>/);
  assert.match(textOf(root, "archive/archive.msd"), /<language slang="l:b8e4[^"]*:shop.lang" version="0" \/>/);
  assert.match(textOf(root, `${MODELS}/shop.stock/.model`), /\(archive.main\)" \/>/);
  const descriptor = textOf(root, "solutions/shop/shop.msd");
  assert.match(descriptor, /<dependency reexport="false">1{8}[-\d]*\(archive\)<\/dependency>/);
  assert.match(descriptor, /<module reference="1{8}[-\d]*\(archive\)" version="2" \/>/);
  await edit(root, { op: "moveAsRoot", target: CARROLL, model });
  assert.equal(textOf(root, "solutions/shop/shop.msd"), descriptor);
});

Deno.test("a moved node whose ID is taken gets another, and its references follow", async () => {
  const root = await bookshop("standalone");
  replaceIn(join(root, MODELS, "shop.stock.mps"), 'id="5Kq0aB7xL2d"', 'id="7Hn2cD9yM4a"');
  const { warnings } = await edit(root, { op: "moveAsRoot", target: AUSTEN, model: "shop.stock" });
  assert.match(warnings.join(), /already had the ID of Person "Jane Austen"/);
  assert.equal(await sketch(root, EMMA), "Book:Emma(author>Jane Austen Price:12)");
});

Deno.test("a concept extends one of another language, and gets its first instance in the same batch", async () => {
  const root = await bookshop(), model = addModule(root, "language", "shop.extra", 2);
  const member = (name, as) => ({
    role: "members",
    concept: "EnumerationMemberDeclaration",
    properties: called(name),
    as,
  });
  const property = (name, to) => ({
    role: "propertyDeclaration",
    concept: "PropertyDeclaration",
    properties: called(name),
    references: [{ role: "dataType", to }],
  });
  const { created } = await edit(root, {
    op: "addRoot",
    model,
    concept: "EnumerationDeclaration",
    as: "moods",
    properties: called("Mood"),
    references: [{ role: "defaultMember", to: "$calm" }],
    children: [member("calm", "calm"), member("wild", "wild")],
  }, {
    op: "addRoot",
    model,
    as: "poet",
    ...conceptSpec(
      "Poet",
      declared(4),
      property("mood", "$moods"),
      property("temper", "$moods"),
      property("alive", "jetbrains.mps.lang.core.structure/fKAQMTB"),
      linkSpec("muse", "reference", "1", declared(4)),
    ),
  }, {
    op: "addRoot",
    model: "shop.people",
    concept: "Poet",
    as: "byron",
    properties: Object.entries({ name: "Byron", mood: "wild", temper: "calm", alive: false })
      .map(([name, value]) => ({ name, value })),
    references: [{ role: "muse", to: AUSTEN }],
  });
  const project = openProject(root);
  const [poet, wild, byron] = await Promise.all(["poet", "wild", "byron"].map((as) => project.getNode(created[as])));
  assert.deepEqual([poet.properties.conceptId, wild.properties.memberId], [poet.id, wild.id]);
  assert.deepEqual(
    poet.children.map(({ id, properties: p }) => id === (p.propertyId ?? p.linkId)),
    Array(4).fill(true),
  );
  assert.deepEqual({ ...byron.properties }, { name: "Byron", mood: `${wild.fileId}/wild` });
  assert.ok(textOf(root, "shop.extra/shop.extra.mpl").includes(`<extendedLanguage>${SHOP_LANG}(shop.lang)<`));
  assert.match(textOf(root, `${MODELS}/shop.people/.model`), /name="shop.extra" version="3"/);
});

Deno.test("a copy of a declaration declares something new", async () => {
  const root = await bookshop();
  const { created } = await edit(
    root,
    { op: "copyAsRoot", source: declared(5), model: "shop.lang.structure", as: "copy" },
    rename("$copy", "Cost"),
  );
  const { id, properties, children: [amount] } = await openProject(root).getNode(created.copy);
  assert.deepEqual([properties.conceptId, amount.properties.propertyId], [id, amount.id]);
});

for (const layout of edits.LAYOUTS) {
  Deno.test(`registries and values follow renamed declarations in a ${layout} model`, async () => {
    const root = await bookshop(layout);
    const { warnings } = await edit(
      root,
      { op: "addChild", target: CLASSICS, role: "books", concept: "Book" },
      rename(declared(2), "Tome"),
      rename(declared(12), "length"),
      rename(declared(16), "writer", "role"),
      rename(declared(22), "bound"),
      { op: "addRoot", model: "shop.lang.structure", ...conceptSpec("Book", declared(4)) },
      { op: "addRoot", model: "shop.stock", concept: "shop.lang.structure.Book", properties: called("A person") },
      rename(EMMA, 1, "length"),
    );
    const text = Object.values(filesIn(join(root, MODELS))).join();
    assert.deepEqual(warnings, []);
    assert.doesNotMatch(text, /"pages"|"author"|hardcover/);
    assert.match(text, /id="4100000000000000002" name="shop.lang.structure.Tome"/);
    assert.match(text, /value="3zA84rV6w0m\/bound"/);
  });
}

Deno.test("instances follow a concept to another language, and a property to another concept", async () => {
  const root = await bookshop(), model = addModule(root, "language", "shop.money", 3);
  await edit(
    root,
    { op: "moveAsRoot", target: declared(5), model },
    { op: "moveAsChild", target: declared(12), into: declared(3), role: "propertyDeclaration" },
  );
  const price = await openProject(root).getNode(PRICE);
  assert.deepEqual([price.concept, price.properties.amount], ["shop.money.structure.Price", "12"]);
  assert.match(textOf(root, `${MODELS}/shop.stock/Classics.mpsr`), /structure.Item"[^\n]*\n[^\n]*name="pages"/);
});

Deno.test("a language that is not at hand is known from registries, with a warning or, if strict, a violation", async () => {
  const root = await bookshop();
  Deno.removeSync(join(root, "languages"), { recursive: true });
  replaceIn(join(root, ".mps/modules.xml"), /<modulePath[^>]*mpl[^>]*>/, "");
  const operations = [
    rename(CARROLL, "L. Carroll"),
    {
      op: "addChild",
      target: CLASSICS,
      role: "books",
      concept: "Book",
      properties: [{ name: "binding", value: "hardcover" }],
    },
  ];
  const { violations } = await refused(root, operations, { constraints: "strict" });
  assert.deepEqual(violations.map(({ operation, constraint }) => [operation, constraint]), [[0, "unchecked"]]);
  assert.match(
    (await edit(root, ...operations)).warnings.join(),
    /^nodes of Book, Person and Shelf .* without shop.lang;/,
  );
  assert.equal(textOf(root, `${MODELS}/shop.stock/Classics.mpsr`).split("3zA84rV6w0m/hardcover").length, 3);
  assert.deepEqual((await refused(root, [rename(EMMA, "soft", "binding")])).candidates, ["hardcover"]);
});

Deno.test("a model that cannot be saved is not edited, and blocks a move that would break it", async () => {
  const root = await bookshop();
  replaceIn(join(root, MODELS, "shop.stock/Classics.mpsr"), "<registry>", "<!-- mine --><registry>");
  const { code, message } = await refused(root, [rename(EMMA, "E")]);
  assert.deepEqual([code, /Classics.mpsr:7:3: /.test(message)], ["MODEL_REFUSED", true], message);
  const { status, warnings } = await refused(root, [
    { op: "moveAsRoot", target: AUSTEN, model: addModule(root, "solution", "archive", 1) },
  ]);
  assert.equal(status, "failed");
  assert.match(warnings[0], /^shop.stock uses what the batch changes, but cannot be updated/);
});

Deno.test("a module that the project does not list is read, and never written", async () => {
  const root = await bookshop();
  replaceIn(join(root, ".mps/modules.xml"), /<modulePath[^>]*mpl[^>]*>/, "");
  assert.equal((await refused(root, [rename(declared(2), "Tome")])).code, "MODEL_READ_ONLY");
});
