// What the reading commands share: finding the project, notes and errors.
import assert from "node:assert/strict";
import { join } from "node:path";
import { crosscheck } from "./bench/crosscheck.ts";
import { model, root } from "./support/models.ts";
import { AUSTEN, EMMA, inShop, MODELS, rows } from "./support/queries.ts";
import { BOOKSHOP, copyOf, folderWith, mops, mopsJson, replaceIn, writeFiles } from "./support/run.ts";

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
