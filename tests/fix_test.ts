// `mops fix`, on damaged copies of the example project as MPS would save it.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CATALOGUE } from "../lib/findings/catalogue.ts";
import { PLANNERS } from "../lib/repairs/plan.ts";
import { check, fix, format, UsageError } from "../mod.ts";
import { codesOf } from "./support/check.ts";
import { BOOKSHOP, copyOf, replaceIn, ROOT, shell } from "./support/run.ts";

const MODELS = "solutions/shop/models";
const PEOPLE = `${MODELS}/shop.people.mps`, CLASSICS = `${MODELS}/shop.stock/Classics.mpsr`;
const PICK = `${MODELS}/shop.stock/StaffPick.mpsr`;

const SOUND = copyOf(BOOKSHOP);
await format([SOUND]);
const read = (root, file) => readFileSync(join(root, file), "utf8");
const indexOf = (name) => new RegExp(`name="(?:[\\w.]+\\.)?${name}".*? index="(.*?)"`).exec(read(SOUND, CLASSICS))[1];
const IMPORT = /index="(\w+)" ref="r:2f86/.exec(read(SOUND, CLASSICS))[1];
const contentsOf = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name).slice(root.length)).filter((file) =>
        !file.startsWith("/.git")
      )
      .map((file) => [file, read(root, file)]),
  );

function damaged(...edits) {
  const root = copyOf(SOUND);
  for (const [file, from, to] of edits) replaceIn(join(root, file), from, to);
  return root;
}

const lineWith = (text) => new RegExp(`.*${RegExp.escape(text)}.*\n`);
const twice = (file, text) => [file, lineWith(text), lineWith(text).exec(read(SOUND, file))[0].repeat(2)];

const REVERSIBLE = {
  "a lost feature": [[CLASSICS, lineWith('name="pages"'), ""]],
  "a lost language, with all its concepts and features": [[CLASSICS, / *<language id="b8e4.*?<\/language>\n/s, ""]],
  "a lost entry of the core language": [[PEOPLE, / *<language id="ceab.*?<\/language>\n/s, ""]],
  "a lost import": [[CLASSICS, lineWith("<import "), ""], [`${MODELS}/shop.stock/.model`, "</imports>", " </imports>"]],
  "a repeated feature": [twice(CLASSICS, 'name="pages"')],
  "a repeated import": [twice(CLASSICS, "<import ")],
  "names for indices that the file has": [
    [CLASSICS, `concept="${indexOf("Book")}"`, 'concept="Book"'],
    [CLASSICS, `role="${indexOf("pages")}"`, 'role="pages"'],
    [CLASSICS, `to="${IMPORT}:`, 'to="shop.people:'],
  ],
  "names for indices that it lacks": [
    [CLASSICS, new RegExp(`(?<=concept=")${RegExp.escape(indexOf("Price"))}`, "g"), "shop.lang.structure.Price"],
    [CLASSICS, new RegExp(`(?<=role=")${RegExp.escape(indexOf("amount"))}`, "g"), "amount"],
    [CLASSICS, / *<concept id="4100000000000000005".*?<\/concept>\n/s, ""],
  ],
  "a decimal ID, in a node and in references from two models": [
    [PEOPLE, "7Hn2cD9yM4a", "8887582054549233930"],
    [CLASSICS, /7Hn2cD9yM4a/g, "8887582054549233930"],
  ],
  "a local target that lies in an imported model": [[CLASSICS, `to="${IMPORT}:`, 'node="']],
  "an import of the diff view": [[
    CLASSICS,
    /r:2f86(.*?)\)/,
    "f:diff_old#r:2f86b9d4-61c0-47ae-b53d-c41e08a7f902(shop.people@old)",
  ]],
  "a mistyped import": [[CLASSICS, "r:2f86", "r:2f68"]],
  "a bare enumeration name": [[CLASSICS, /\w+\/hardcover/, "hardcover"]],
  "a missing used language": [[PEOPLE, /<languages>.*<\/languages>/s, "<languages />"]],
  "stale hints and names": [[CLASSICS, /resolve="Jane Austen"/g, 'resolve="J."'], [
    CLASSICS,
    "structure.Book",
    "structure.Tome",
  ]],
  "a module that is listed twice": [twice(".mps/modules.xml", "shop.msd")],
};

for (const [name, edits] of Object.entries(REVERSIBLE)) {
  Deno.test(`fix restores the bytes after ${name}`, async () => {
    const projectRoot = damaged(...edits), before = contentsOf(projectRoot);
    const { findings } = await check([], { projectRoot });
    assert.deepEqual(findings.filter(({ fixable }) => !fixable), []);
    const preview = await fix([], { projectRoot, dryRun: true });
    assert.deepEqual(contentsOf(projectRoot), before);
    const report = await fix([], { projectRoot });
    assert.deepEqual(report, { ...preview, saved: true, status: "ok" });
    assert.ok(report.repairs.length >= Math.max(findings.length, 1));
    const isModel = ([file]) => !file.endsWith(".msd");
    assert.deepEqual(
      Object.entries(contentsOf(projectRoot)).filter(isModel),
      Object.entries(contentsOf(SOUND)).filter(isModel),
    );
    assert.deepEqual((await fix([], { projectRoot })).repairs, []);
  });
}

Deno.test("exactly the codes whose page promises a repair have one", () => {
  const promised = [...CATALOGUE].flatMap(([code, { fix }]) => fix ? code : []);
  assert.deepEqual(promised.sort(), [...Object.keys(PLANNERS), "module-listed-twice"].sort());
});

for (const code of ["missing-dependency", "language-not-extended", "language-not-recorded", "self-import"]) {
  Deno.test(`fix mends the fixture of ${code}`, async () => {
    const projectRoot = copyOf(BOOKSHOP);
    cpSync(join(ROOT, "fixtures/codes", code), projectRoot, { recursive: true });
    const { repairs } = await fix([], { projectRoot });
    assert.deepEqual([[...new Set(repairs.map(({ code }) => code))], codesOf(await check([], { projectRoot }))], [[
      code,
    ], []]);
  });
}

const DOUBTFUL = {
  "no concept that is at hand": [[CLASSICS, `concept="${indexOf("Book")}"`, 'concept="Zzzzz"']],
  "no property that is at hand": [[CLASSICS, `role="${indexOf("pages")}"`, 'role="born"']],
  "no imported model at hand": [[PICK, /node="\w+"/, 'node="1"']],
  "another node has the ID": [[CLASSICS, 'id="5Kq0aB7xL2d"', 'id="6636617730080837770"']],
  "the two entries differ": [[
    CLASSICS,
    "<property id=",
    `<property id="7" name="x" index="${indexOf("pages")}" /><property id=`,
  ]],
  "no one member": [[CLASSICS, /\w+\/hardcover/, "leather"]],
  "lacks the node": [[CLASSICS, "r:2f86", "r:2f68"], [CLASSICS, ":7Hn2cD9yM4a", ":1"]],
  "cannot be saved anew": [[CLASSICS, lineWith('name="pages"'), "<!-- a note -->"]],
  "is not declared": [[CLASSICS, lineWith('name="pages"'), ""], [PICK, /concept="[^"]+"/, 'concept="Zzzzz"']],
  "saving would lose": [[PEOPLE, /<languages>.*<\/languages>/s, "<languages /><!-- a note -->"]],
  "its name is": [[CLASSICS, `to="${IMPORT}:`, 'node="'], [CLASSICS, "Jane Austen", "Mary Shelley"]],
  "lacks the concept": [[PEOPLE, /b8e40c77/g, "11111111"], [PEOPLE, "4100000000000000004", "4"]],
  "the descriptor of its module": [
    ...REVERSIBLE["a missing used language"],
    ["solutions/shop/shop.msd", /uuid=".*?"/, ""],
  ],
};

Deno.test("where there is doubt, it changes no byte and says why", async () => {
  for (const [reason, edits] of Object.entries(DOUBTFUL)) {
    const projectRoot = damaged(...edits), before = contentsOf(projectRoot);
    const { status, remaining, files } = await fix([], { projectRoot });
    assert.deepEqual([status, files, contentsOf(projectRoot)], ["failed", [], before], reason);
    assert.deepEqual((await check([], { projectRoot })).findings.filter(({ fixable }) => fixable), [], reason);
    assert.match(remaining.findings.map(({ message }) => message).join("\n"), new RegExp(`Not repaired: .*${reason}`));
  }
});

Deno.test("two faults in one attribute are repaired, and listed, once each", async () => {
  const projectRoot = damaged([CLASSICS, `to="${IMPORT}:7Hn2cD9yM4a`, 'to="shop.people:8887582054549233930']);
  Deno.removeSync(join(projectRoot, PEOPLE));
  const { repairs } = await fix([], { projectRoot });
  assert.deepEqual(repairs.map(({ code }) => code).sort(), ["invalid-node-id", "unknown-import-index"]);
  assert.equal(read(projectRoot, CLASSICS), read(SOUND, CLASSICS));
});

Deno.test("a hint or name that fits something else is left, since the ID may be what is wrong", async () => {
  const projectRoot = damaged([PICK, 'resolve="Emma"', 'resolve="Persuasion"'], [
    CLASSICS,
    "structure.Book",
    "structure.Person",
  ]);
  assert.deepEqual((await fix([], { projectRoot })).files, []);
});

Deno.test("a path narrows the repairs, but references follow a respelt ID", async () => {
  const projectRoot = damaged(
    ...REVERSIBLE["a decimal ID, in a node and in references from two models"],
    ...REVERSIBLE["a bare enumeration name"],
  );
  await fix([join(projectRoot, PEOPLE)]);
  assert.deepEqual(codesOf(await check([], { projectRoot })), ["invalid-enum-value"]);
  await assert.rejects(fix([join(projectRoot, "mops.yaml")]), UsageError);
  await assert.rejects(fix([join(projectRoot, "absent")]), UsageError);
});

Deno.test("an entry that only git knows is taken from there", async () => {
  const cwd = copyOf(SOUND);
  Deno.removeSync(join(cwd, "languages"), { recursive: true });
  replaceIn(join(cwd, ".mps/modules.xml"), lineWith("shop.lang.mpl"), "");
  await shell("git init -q; git add .; git commit -qm start", { cwd });
  replaceIn(join(cwd, CLASSICS), lineWith('name="pages"'), "");
  const { code, stdout } = await shell("git commit -qam lose; mops fix", { cwd });
  assert.match(
    stdout,
    /^\S+Classics.mpsr:\d+:\d+: fixed unknown-role-index: declare the property "pages" \(2 times\)\n.*\nMade 2 repairs in 1 file\n$/,
  );
  assert.deepEqual([code, read(cwd, CLASSICS)], [0, read(SOUND, CLASSICS)]);
});
