// What somebody tries who has read only the skill.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { createModel, editModel, openProject } from "../mod.ts";
import * as edits from "./support/edits.ts";
import { BOOKSHOP, folderWith, mops, replaceIn, shell } from "./support/run.ts";

const { bookshop, called, conceptSpec, edit, linkSpec, refused } = edits;
const STRUCTURE = "shop.lang.structure", CORE = "jetbrains.mps.lang.core.structure";
const declare = (spec, model = STRUCTURE) => ({ op: "addRoot", model, ...spec });
const rename = (target, value) => ({ op: "setProperty", target, name: "name", value });

Deno.test("in a checkout, the only project below the working folder is the project", async () => {
  const cwd = folderWith({ "code/shop/inner/.mps/misc.xml": "" });
  cpSync(BOOKSHOP, join(cwd, "code/shop"), { recursive: true });
  assert.match((await mops("list", { cwd })).stderr, /no project/);
  Deno.mkdirSync(join(cwd, ".git"));
  const stdin = JSON.stringify({ operations: [rename(edits.AUSTEN, "Jane")] });
  const { files } = JSON.parse((await shell("mops edit model", { cwd, stdin })).stdout);
  assert.ok(files.includes("code/shop/solutions/shop/models/shop.people.mps"));
  assert.match((await mops("list shop.people", { cwd })).stdout, /root\tJane\t/);
  Deno.mkdirSync(join(cwd, "other/.mps"), { recursive: true });
  const { code, stderr } = await mops("list", { cwd });
  assert.match(stderr, /pass --project-root with "code\/shop" or "other"\n/);
  assert.equal(code, 2);
});

Deno.test("a root goes by its name, also by the one that the batch gave it", async () => {
  const root = await bookshop();
  assert.equal((await openProject(root).getNode("shop.people/Jane Austen")).fileId, "7Hn2cD9yM4a");
  await edit(root, rename("shop.people/Jane Austen", "Jane"), rename("shop.people/Jane", "J"));
  assert.equal((await openProject(root).getNode(edits.AUSTEN)).name, "J");
  const twice = await refused(root, [rename(edits.CARROLL, "J"), rename("shop.people/J", "K")]);
  assert.deepEqual([twice.code, twice.candidates.length], ["AMBIGUOUS_TARGET", 2]);
  const misspelt = await refused(root, [rename("shop.stock/Clasics", "K")]);
  assert.deepEqual([misspelt.code, misspelt.candidates], ["NODE_NOT_FOUND", ["Classics"]]);
});

Deno.test("a name in a model that is not at hand is not taken for an ID", async () => {
  const root = await bookshop(), other = "r:00000000-0000-4000-8000-000000000001(other.structure)";
  const references = [{ role: "dataType", to: `${CORE}/integer` }];
  const size = { role: "propertyDeclaration", concept: "PropertyDeclaration", properties: called("size"), references };
  await edit(root, declare(conceptSpec("Crate", `${CORE}/BaseConcept`, size)));
  const { features } = await openProject(root).getConcept("Crate");
  assert.equal(features.find(({ name }) => name === "size").type, "integer");
  const parent = { role: "extends", target: { model: other, node: "12", resolve: "Far" } };
  const near = declare({ concept: "ConceptDeclaration", properties: called("Near"), references: [parent] });
  assert.ok((await editModel({ operations: [near] }, { projectRoot: root, constraints: "advisory" })).saved);
  const { candidates } = await refused(root, [declare(conceptSpec("Next", "other.structure/Far"))]);
  assert.deepEqual(candidates, ["other.structure/12"]);
});

Deno.test("a spec names a link by its role, and uses the link that specialises a required one", async () => {
  const root = await bookshop(), item = `${STRUCTURE}/Item`;
  assert.deepEqual((await openProject(root).getConcept("LinkDeclaration")).spec.properties, [
    { name: "role", value: "…" },
  ]);
  const special = linkSpec("book", "aggregation", "0..1", `${STRUCTURE}/Book`);
  special.references.push({ role: "specializedLink", to: "$general" });
  await edit(
    root,
    declare(conceptSpec("Wrapper", item, { ...linkSpec("inner", "aggregation", "1", item), as: "general" })),
    declare(conceptSpec("Jacket", `${STRUCTURE}/Wrapper`, special)),
  );
  const { spec, features } = await openProject(root).getConcept("Jacket");
  assert.deepEqual(spec.children.map(({ role }) => role), ["book"]);
  assert.equal(features.find(({ name }) => name === "book").cardinality, "1");
});

Deno.test("a declaration in another model of its language is refused", async () => {
  const projectRoot = await bookshop();
  await createModel("shop.lang", ".kinds", { projectRoot });
  for (const concept of ["EnumerationDeclaration", "ConceptDeclaration"]) {
    const { violations } = await refused(projectRoot, [
      declare({ concept, properties: called("A") }, "shop.lang.kinds"),
    ]);
    assert.match(violations[0].message, /"A" is not in the structure model/);
  }
});

Deno.test("an old fault does not block a move of its node, but blocks a copy", async () => {
  const root = await bookshop("standalone");
  replaceIn(join(root, edits.MODELS, "shop.people.mps"), '"1775"', '"long ago"');
  const copy = await refused(root, [{ op: "copyAsRoot", source: edits.AUSTEN, model: "shop.stock" }]);
  assert.match(copy.violations[0].message, /long ago/);
  const move = { op: "moveAsRoot", target: edits.AUSTEN, model: "shop.stock" };
  const worse = await refused(root, [{ op: "setReference", target: edits.REVIEW, role: "book" }, move]);
  assert.deepEqual(worse.violations.map(({ constraint }) => constraint), ["missing-required-role"]);
  assert.ok((await editModel({ operations: [move] }, { projectRoot: root })).saved);
});

Deno.test("explain also knows the topics of examples", async () => {
  assert.match((await mops("explain git")).stdout, /merge\.mops\.driver/);
});
