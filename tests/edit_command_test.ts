// The command line of `edit model`: its answer, its exit statuses and its pages.
import assert from "node:assert/strict";
import { Ajv } from "ajv";
import { OPERATIONS } from "../lib/edit/batch/notation.ts";
import { editModel } from "../mod.ts";
import * as edits from "./support/edits.ts";
import { mops, run, writeFiles, WRITING_MOPS } from "./support/run.ts";

const { AUSTEN, bookshop, called, CLASSICS, EMMA, filesIn, refused, sketch } = edits;
const command = (cwd, operations, ...flags) =>
  run([...WRITING_MOPS, "edit", "model", ...flags], { cwd, stdin: JSON.stringify({ operations }) });
const DELETION = [{ op: "setProperty", target: EMMA, name: "pages", value: 1 }, { op: "delete", target: EMMA }];

Deno.test("a violation blocks the batch, unless it is advisory", async () => {
  const cwd = await bookshop(), before = filesIn(cwd);
  const blocked = await command(cwd, DELETION);
  const answer = {
    status: "failed",
    saved: false,
    created: {},
    violations: [{
      operation: 1,
      constraint: "unresolved-local-reference",
      message:
        'Reference "book" of Review "StaffPick" points to "5Kq0aB7xL2b" (resolve="Emma"), which is not in this model',
      file: "solutions/shop/models/shop.stock/StaffPick.mpsr",
      location: { line: 19, column: 24 },
    }],
    warnings: [],
    files: ["solutions/shop/models/shop.stock/Classics.mpsr"],
  };
  assert.deepEqual([blocked.code, JSON.parse(blocked.stdout), filesIn(cwd)], [1, answer, before]);
  const saved = await command(cwd, DELETION, "--constraints", "advisory");
  assert.deepEqual([saved.code, JSON.parse(saved.stdout)], [0, { ...answer, status: "ok", saved: true }]);
  const unsaved = { op: "addRoot", model: "shop.stock", concept: "Review", as: "lacksItsBook" };
  assert.deepEqual(JSON.parse((await command(cwd, [unsaved])).stdout).created, {});
  // An old error blocks nothing.
  assert.equal((await command(cwd, [{ op: "setProperty", target: AUSTEN, name: "name", value: "J" }])).code, 0);
});

Deno.test("the severities of mops.json decide what is a violation", async () => {
  const projectRoot = await bookshop();
  writeFiles(projectRoot, { "mops.json": '{"version": 1, "severity": {"unresolved-local-reference": "warning"}}' });
  const { saved, warnings } = await editModel({ operations: DELETION }, { projectRoot });
  assert.deepEqual([saved, /StaffPick.mpsr:19:24: unresolved-local-reference: /.test(warnings[0])], [true, true]);
});

Deno.test("a dry run needs no leave to write, and takes a file with a byte order mark", async () => {
  const cwd = await bookshop(),
    operations = [{ op: "addRoot", model: "shop.people", concept: "Person", properties: called("A") }];
  writeFiles(cwd, { "batch.json": `\ufeff${JSON.stringify({ operations }, null, 1).replaceAll("\n", "\r\n")}` });
  const before = filesIn(cwd), { code, stdout } = await mops("edit model --dry-run --file batch.json", { cwd });
  const { saved, files } = JSON.parse(stdout);
  assert.deepEqual([code, saved, files, filesIn(cwd)], [
    0,
    false,
    ["solutions/shop/models/shop.people/A.mpsr"],
    before,
  ]);
});

Deno.test("a failed operation exits with 1, and a malformed batch with 2", async () => {
  const cwd = await bookshop();
  assert.deepEqual(await command(cwd, [DELETION[0], { ...DELETION[0], name: "binding", value: "soft" }]), {
    code: 1,
    stdout: "",
    stderr: 'INVALID_REQUEST: operation 1 (setProperty): "soft" is no member of Binding; the choices are:\n' +
      "  paperback\n  hardcover\n",
  });
  for (const stdin of ["", "{", "[]"]) {
    assert.equal((await run([...WRITING_MOPS, "edit", "model"], { cwd, stdin })).code, 2);
  }
});

Deno.test("each mistake is named", async () => {
  const root = await bookshop(), book = { op: "addChild", target: CLASSICS, role: "books", concept: "Book" };
  const mistakes = [
    [
      [{ op: "remove", target: EMMA }],
      /^UsageError: unknown op "remove" in operations\[0\].*the choices are setProperty, /,
    ],
    [[{ op: "delete" }], /^UsageError: operations\[0\] lacks the key target/],
    [[{ ...book, position: -1 }], /^UsageError: operations\[0\].position must be 0 or more/],
    [
      [{ ...book, children: [{ role: "price", concep: "Price" }] }],
      /^UsageError: operations\[0\].children\[0\] must be a spec/,
    ],
    [[{ ...book, concept: "Bok" }], /^CONCEPT_NOT_FOUND: operation 0 \(addChild\).*shop.lang.structure.Book/],
    [[{ ...book, role: "name" }], /^ROLE_NOT_FOUND: .*\(that is a property\).* books/],
    [[{ op: "setProperty", target: edits.PRICE, name: "name", value: "a" }], /^ROLE_NOT_FOUND: .* amount/],
    [[{ ...book, properties: called("\0") }], /^INVALID_REQUEST: operation 0/],
    [[{ ...book, as: "a" }, { ...book, as: "$a" }], /^INVALID_REQUEST: operation 1 .* already bound/],
    [[{ ...book, as: "a" }, { op: "delete", target: "$b" }], /^NODE_NOT_FOUND: operation 1 .* \$a/],
    [[{ op: "delete", target: "shop.stok/1" }], /^MODEL_NOT_FOUND: .*shop.stock/],
    [
      [{ op: "delete", target: CLASSICS }, DELETION[0]],
      /^NODE_NOT_FOUND: operation 1 .*operation 0 deleted Book "Emma"/,
    ],
  ];
  for (const [operations, expected] of mistakes) {
    const { name, code = name, message, candidates = [] } = await refused(root, operations);
    assert.match(`${code}: ${message} ${candidates.join(" ")}`, expected);
  }
});

Deno.test("two commands at once lose no edit", async () => {
  const cwd = await bookshop("standalone");
  const add = (name) =>
    command(cwd, [{ op: "addRoot", model: "shop.people", concept: "Person", properties: called(name) }]);
  await Promise.all(["A", "B"].map(add));
  assert.equal(await sketch(cwd, "shop.people"), "A, B, Jane Austen, Lewis Carroll");
});

Deno.test("the example of each operation fits the printed schema, and works where the example project has its concepts", async () => {
  const fits = new Ajv({ strict: false }).compile(JSON.parse((await mops("explain edit --schema")).stdout));
  const projectRoot = await bookshop();
  for (const { example } of Object.values(OPERATIONS)) {
    const batch = { operations: [example] };
    assert.deepEqual([fits(batch), fits({ operations: [{ ...example, other: 1 }] })], [true, false]);
    if (example.target !== "MODEL/ID") {
      assert.equal((await editModel(batch, { projectRoot, dryRun: true })).status, "ok");
    }
  }
  assert.match((await mops("explain edit.wrap")).stdout, /^edit.wrap: .*\n {2}position\? +its place/s);
  assert.match((await mops("explain edit.warp")).stderr, /did you mean edit.wrap/);
});

Deno.test("a dry run refuses the files that a save would", async () => {
  const cwd = await bookshop();
  Deno.chmodSync(`${cwd}/solutions/shop/models/shop.stock/Classics.mpsr`, 0o444);
  const operations = [{ op: "setProperty", target: "shop.stock/5Kq0aB7xL2b", name: "pages", value: "1" }];
  await assert.rejects(editModel({ operations }, { projectRoot: cwd, dryRun: true }), /Classics.mpsr: it is read-only/);
});

Deno.test("a key that is given twice is refused, but not one that recurs elsewhere or within a text", async () => {
  const cwd = await bookshop();
  const send = (fields) =>
    mops("edit model --dry-run", {
      cwd,
      stdin: `{"operations": [{"op": "setProperty", "target": "shop.stock/Classics",\n${fields}}]}`,
    });
  const { code, stderr } = await send(String.raw`"name": "name", "value": "a", "v\u0061lue": "b"`);
  assert.deepEqual([code, /the key "value" twice \(line 2\)/.test(stderr)], [2, true]);
  assert.equal((await send(String.raw`"name": "shortDescription", "value": "} \\\"name\": {\\"`)).code, 0);
});
