// The reading commands, on the example project.
import assert from "node:assert/strict";
import { join } from "node:path";
import { rankName } from "../lib/query/name_pattern.ts";
import { convertId, openProject, QueryError, UsageError, validate } from "../mod.ts";
import { crosscheck } from "./bench/crosscheck.ts";
import { child, externalRef, localRef, model, MODEL_REF, named, root } from "./support/models.ts";
import { BOOKSHOP, copyOf, folderWith, mops, mopsJson, replaceIn, writeFiles } from "./support/run.ts";

const MODELS = "solutions/shop/models";
const PEOPLE_REF = "r:2f86b9d4-61c0-47ae-b53d-c41e08a7f902(shop.people)";
const [SHELF, EMMA, PERSUASION] = ["6636617730080837770", "6636617730080837771", "6636617730080837772"].map((id) =>
  `${MODEL_REF}/${id}`
);
const AUSTEN = `${PEOPLE_REF}/8887582054549233930`;
const inShop = { cwd: BOOKSHOP };

/** The lines of a successful command, with a tab as "|". */
async function rows(args, options = inShop) {
  const { code, stdout, stderr } = await mops(args, options);
  assert.deepEqual([code, stderr], [0, ""]);
  return stdout.replaceAll("\t", "|").split("\n").slice(0, -1);
}
const cell = (position) => (row) => row.split("|")[position];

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

const ODD_ID = "~Object.equals(a/b%):c";
const odd = {
  cwd: folderWith({
    "m.mps": model(
      root("10", named("a&#9;b&#10;\x9b") + localRef("gone") + externalRef("ppl1:~x(y)") + child(ODD_ID)) + root("a") +
        root("11"),
    ),
    ".mps/modules.xml": "",
  }),
};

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

Deno.test("find instances follows inheritance, takes three forms of name, and narrows to a scope", async () => {
  for (const name of ["Item", "shop.lang.Item", "shop.lang.structure.Item"]) {
    assert.deepEqual((await rows(`find instances ${name}`)).map(cell(2)), ["Item", "Book", "Book"]);
  }
  assert.deepEqual((await rows("find instances --exact Item")).map(cell(2)), ["Item"]);
  assert.deepEqual(await rows("find instances --exact Item in shop"), []);
  assert.deepEqual(await rows(["find", "instances", "Book", "in", PERSUASION]), [
    `node|Persuasion|Book|${PERSUASION}|parent|Classics|Shelf|${SHELF}`,
  ]);
  assert.equal((await rows("find instances INamedConcept in shop")).length, 6);
  assert.equal((await rows("find instances BaseConcept in shop .stock Classics")).length, 4);
});

Deno.test("an answer that may be short says so", async () => {
  const cwd = copyOf(BOOKSHOP);
  Deno.removeSync(join(cwd, "languages"), { recursive: true });
  assert.match((await rows("find instances INamedConcept", { cwd })).join("\n"), /^# .*not on disk: shop\.lang$/m);
  assert.deepEqual((await rows("find instances Book --limit 1")).slice(1), [
    "# truncated: showing 1; pass --limit 0 for all",
  ]);
  assert.equal((await rows("find instances Book --limit 2")).length, 2);
  const { stdout, stderr } = await mops("find instances Book --limit 1 --refs-only", inShop);
  assert.deepEqual([stdout, stderr.split(":")[0]], [`${EMMA}\n`, "# truncated"]);
  const { nodes, ...rest } = await mopsJson("find instances Book --limit 1", inShop);
  assert.deepEqual([rest, nodes[0].parent.role], [{ type: "nodes", limit: 1, truncated: true }, "books"]);
});

Deno.test("find usages covers local and external references, and targets in libraries", async () => {
  assert.deepEqual(await rows(["find", "usages", AUSTEN, "in", EMMA]), [
    `usage|author|Emma|Book|${EMMA}|parent|Classics|Shelf|${SHELF}`,
  ]);
  assert.equal((await rows(["find", "usages", AUSTEN.replace("shop.people", "stale")])).length, 2);
  const { type, usages: [{ role, owner }] } = await mopsJson("find usages shop.stock 5Kq0aB7xL2b", inShop);
  assert.deepEqual([type, role, owner.type, owner.name], ["usages", "book", "root", "StaffPick"]);
  for (const core of ["r:00000000-0000-4000-0000-011c89590288(core)", "jetbrains.mps.lang.core.structure"]) {
    assert.equal((await rows(["find", "usages", core, "1169194658468"])).length, 4);
  }
  assert.equal((await rows(["find", "usages", `${PEOPLE_REF}/~x%28y%29`], odd)).length, 1);
});

Deno.test("name patterns", async () => {
  const names = ["JsonNumber", "json", "MyJson", "XMLJsonParser", "my_json_number", "Jane", "Major"];
  const found = (pattern) =>
    names.filter((name) => rankName(pattern, name) !== undefined).sort((a, b) =>
      rankName(pattern, a) - rankName(pattern, b)
    );
  assert.deepEqual(found("JSON"), ["json", "JsonNumber", "MyJson", "XMLJsonParser", "my_json_number"]);
  assert.deepEqual(found("JN"), ["JsonNumber", "my_json_number"]);
  assert.deepEqual(found("xjp"), ["XMLJsonParser"]);
  assert.deepEqual(found("j*r"), ["JsonNumber", "XMLJsonParser", "my_json_number", "Major"]);
  assert.deepEqual(found("jr"), []);
  assert.deepEqual((await rows("find root-by-name shelf")).map(cell(1)), ["Shelf", "ShelfTemplate"]);
});

Deno.test("a broken model is named in a note, and the rest is answered", async () => {
  const cwd = copyOf(BOOKSHOP);
  replaceIn(join(cwd, MODELS, "shop.people.mps"), "</model>", "");
  writeFiles(cwd, { [`${MODELS}/empty.mps`]: "", "solutions/bad.msd": "<" });
  Deno.removeSync(join(cwd, ".mps/modules.xml"));
  for (const command of ["find instances Book", "find root-by-name Classics", "list --depth 3"]) {
    const text = (await rows(command, { cwd })).join("\n");
    assert.match(text, /Classics.*\n# .*empty\.mps.*\n# .*shop\.people\.mps" could not be read/s, command);
  }
  assert.match((await rows("list", { cwd })).at(-1), /^# .*bad\.msd/);
  const { references: [{ target }], notes } = await mopsJson(["get", "node", EMMA], { cwd });
  assert.deepEqual([target.resolved, target.resolve, notes.length], [undefined, "Jane Austen", 3]);
});

Deno.test("what is not found, or found twice, exits with 1 and its code", async () => {
  const cwd = copyOf(BOOKSHOP);
  writeFiles(cwd, {
    "twin.mps": model(root("1"), { ref: "r:1(shop.people)" }).replaceAll("shop.lang", "other").replace("b8e4", "0000"),
  });
  const failures = {
    "get node shop.stock 1": /^NODE_NOT_FOUND: /,
    "find usages shop.stock 1": /^NODE_NOT_FOUND: /,
    "get node shop.stok 1": /^MODEL_NOT_FOUND: .*\n {2}shop\.stock\n/,
    "generate-ids nothing 1": /^MODEL_NOT_FOUND: /,
    "list shop .stok": /^TARGET_NOT_FOUND: .*\n {2}shop\.stock\n/,
    "find instances Shelf in nowhere": /^TARGET_NOT_FOUND: /,
    "find instances Shelv": /^CONCEPT_NOT_FOUND: .*\n {2}shop\.lang\.structure\.Shelf\n/,
    "find instances Book": /^AMBIGUOUS_TARGET: .*\n {2}shop\.lang\.structure\.Book\n {2}other\.structure\.Book\n$/,
    "get node shop.people 1": /^AMBIGUOUS_TARGET: .*shop\.people\.mps.*twin\.mps/s,
  };
  await Promise.all(
    Object.entries(failures).map(async ([command, message]) => {
      const { code, stdout, stderr } = await mops(command, { cwd });
      assert.deepEqual([code, stdout], [1, ""], command);
      assert.match(stderr, message);
    }),
  );
});

Deno.test("misuse exits with 2", async () => {
  const misuses = [
    "list --depth 9",
    "list --summary --depth 1",
    "list --role books shop",
    "list --limit=-1",
    "find",
    "get node",
  ]
    .concat("get node nothing", "find instances", "find instances Book in", "find instances Book --json --refs-only")
    .concat(
      "find root-by-name a in shop.stock Classics",
      "generate-ids shop.stock many",
      "convert-id a-b",
      "list --project-root gone",
    );
  await Promise.all(misuses.map(async (command) => assert.equal((await mops(command, inShop)).code, 2, command)));
  assert.equal((await mops("list", { cwd: folderWith() })).code, 2);
});

Deno.test("the project comes from --project-root anywhere, the working folder, or a model's path", async () => {
  const elsewhere = { cwd: folderWith({ "m.mps": model(root("1")) }) };
  for (const position of [0, 1, 2, 3]) {
    assert.equal(
      (await rows(["find", "instances", "Book"].toSpliced(position, 0, "--project-root", BOOKSHOP), elsewhere)).length,
      2,
    );
  }
  assert.equal(
    (await mopsJson(["get", "node", EMMA], { cwd: join(BOOKSHOP, MODELS) })).file,
    "shop.stock/Classics.mpsr",
  );
  const byPath = await mopsJson(["get", "node", join(BOOKSHOP, MODELS, "shop.stock"), "5Kq0aB7xL2b"], elsewhere);
  assert.equal(byPath.references[0].target.name, "Jane Austen");
  assert.equal((await mopsJson("get node m.mps 1", elsewhere)).id, "1");
});

Deno.test("generate-ids prints distinct canonical IDs, and avoids those in use", async () => {
  const ids = await rows("generate-ids shop.stock 50");
  assert.equal(new Set(ids).size, 50);
  for (const id of ids) assert.equal(convertId(id).fileId, id);
  assert.match((await rows(`generate-ids --long ${MODELS}/shop.people.mps 1`))[0], /^\d+$/);
  const draws = [6636617730080837771n, 640n];
  crypto.getRandomValues = (array) => array.fill(draws.shift() << 1n);
  const generating = openProject(BOOKSHOP).generateIds("shop.stock", 1);
  assert.deepEqual(await generating.finally(() => delete crypto.getRandomValues), [{ id: "640", fileId: "a0" }]);
});

Deno.test("convert-id prints both spellings", async () => {
  for (const id of ["4Yb5JA31wzj", "5731700211659966675"]) {
    assert.deepEqual(await rows(["convert-id", id]), ["file|4Yb5JA31wzj", "decimal|5731700211659966675"]);
  }
  assert.deepEqual(await mopsJson("convert-id -1"), { id: "18446744073709551615", fileId: "fZZZZZZZZZZ" });
  assert.equal((await rows("convert-id 10")).at(-1), "# read as decimal; in a file, 10 means 64");
});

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

Deno.test("get node and find usages agree with an independent reading of the XML", async () => {
  const { sampled, usages } = await crosscheck(BOOKSHOP, 60);
  assert.ok(sampled === 60 && usages >= 30);
});

Deno.test("an answer says so where a broken model, a copy or a wrong role may mislead", async () => {
  const cwd = copyOf(BOOKSHOP);
  const people = Deno.readTextFileSync(join(cwd, MODELS, "shop.people.mps"));
  writeFiles(cwd, { [`${MODELS}/copy.mps`]: people, [`${MODELS}/cut.mps`]: people.slice(0, 900) });
  assert.match(
    (await mops("find instances Magazine", { cwd })).stderr,
    /^CONCEPT_NOT_FOUND: .*cut.mps" could not be read/,
  );
  assert.match(
    (await mopsJson(["get", "node", AUSTEN], { cwd })).notes.join(),
    /same ID has the node too, in .*people/,
  );
  assert.equal(
    (await rows("list shop.stock Classics --role book")).at(-1),
    '# no child has the role "book"; the roles in use are "books"',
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

Deno.test("modules keep their models however the project is reached", async () => {
  const expected = await rows("find instances Book in shop --refs-only");
  assert.equal(expected.length, 2);
  for (const [folder, option] of [["..", " --project-root ./bookshop/"], [MODELS, ""], [`${MODELS}/shop.stock`, ""]]) {
    assert.deepEqual(
      await rows(`find instances Book in shop --refs-only${option}`, { cwd: join(BOOKSHOP, folder) }),
      expected,
    );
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

Deno.test("a lost index is noted, a linked model counts once, and a wrong model is refused", async () => {
  const cwd = copyOf(BOOKSHOP);
  Deno.symlinkSync("shop.people.mps", join(cwd, MODELS, "zlias.mps"));
  assert.equal((await rows("find root-by-name JA", { cwd })).length, 1);
  replaceIn(join(cwd, MODELS, "shop.stock/Classics.mpsr"), 'index="2book0"', 'index="other"');
  assert.match(
    (await rows("find instances Book", { cwd })).at(-1),
    /^# .*shop.stock" uses an index that it does not declare/,
  );
  assert.match((await mops(`list shop.lang ${MODELS}/shop.stock`, { cwd })).stderr, /^TARGET_NOT_FOUND/);
  assert.match((await mops("generate-ids mops.yaml 1", { cwd })).stderr, /^MODEL_NOT_FOUND/);
});
