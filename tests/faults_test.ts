// Things that go wrong during a run.
import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { openProject, validate } from "../mod.ts";
import { manyNodes, model, root } from "./support/models.ts";
import { BOOKSHOP, copyOf, folderWith, replaceIn, ROOT, run } from "./support/run.ts";

async function indexWith(worker, special) {
  const names = ["first", "second", special, "fourth", "fifth"];
  const cwd = folderWith(Object.fromEntries(names.map((name) => [name, model(manyNodes(10))])));
  const program = join(ROOT, "tests/support/index_with_failing_worker.ts");
  return (await run([Deno.execPath(), "run", "--allow-read", "--allow-write", program, worker, ...names], { cwd }))
    .stdout;
}

Deno.test("the files of a worker that crashes, falls silent or never starts are read by the main thread", async () => {
  for (const special of ["crash", "vanish"]) {
    assert.equal(await indexWith("./failing_worker.ts", special), "whole whole whole whole whole\n");
  }
  assert.equal(await indexWith("./no_such_worker.ts", "plain"), "whole whole whole whole whole\n");
});

Deno.test("a small job starts no worker, and a large one does", async () => {
  const { Worker } = globalThis;
  let started = 0;
  globalThis.Worker = class extends Worker {
    number = started++;
  };
  const large = model(manyNodes(50_000)).padEnd(45 * 2 ** 20);
  const folder = folderWith({ "a.mps": model(), "b.mps": model(), "c.mps": large, "d.mps": large, "e.mps": large });
  try {
    await validate([join(folder, "a.mps"), join(folder, "b.mps")]);
    await validate([folder], { recursive: true, jobs: 1 });
    assert.equal(started, 0);
    assert.equal((await validate([folder], { recursive: true })).summary.nodes, 150_003);
    assert.equal(started > 0, navigator.hardwareConcurrency > 1);
  } finally {
    globalThis.Worker = Worker;
  }
});

Deno.test("a job of several waves reports every file once, in order, whichever thread reads it when", async () => {
  const names = Array.from({ length: 3500 }, (_, n) => `m${10_000 + n}.mps`);
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, model(root("1") + root("1"))])));
  let calls = 0;
  const { findings } = await validate([folder], { recursive: true, onProgress: () => calls++ });
  const expected = names.map((name) => `duplicate-node-id ${name}`);
  assert.deepEqual(findings.map(({ code, file }) => `${code} ${basename(file)}`), expected);
  assert.equal(calls, names.length);
});

const CHANGES = {
  vanishes: [(path) => Deno.removeSync(path), "target-read-failed"],
  shrinks: [(path) => Deno.writeTextFileSync(path, model(root("01"))), "invalid-node-id"],
  grows: [(path) => Deno.writeTextFileSync(path, "<", { append: true }), "malformed-xml"],
};

for (const [name, [change, code]] of Object.entries(CHANGES)) {
  Deno.test(`a file that ${name} before it is read is judged as it then is`, async () => {
    const folder = folderWith({ "a.mps": model(manyNodes(9)), "b.mps": model(manyNodes(9)), "c.mps": model() });
    const onProgress = (finished) => finished === 1 && change(join(folder, "b.mps"));
    const { targets, findings } = await validate([folder], { recursive: true, onProgress });
    assert.deepEqual(targets.map(({ status }) => status), ["ok", "failed", "ok"]);
    assert.deepEqual(findings.map(({ code }) => code), [code]);
  });
}

Deno.test("a file that is rewritten after it was read harms no message and no node", async () => {
  const project = copyOf(BOOKSHOP);
  const people = join(project, "solutions/shop/models/shop.people.mps");
  const austen = await openProject(project).getNode([people, "7Hn2cD9yM4a"]);
  replaceIn(people, 'id="7Hn2cD9yM4a"', 'id="07"');
  const onProgress = () => Deno.writeTextFileSync(people, "gone");
  const { findings: [finding] } = await validate([people], { layers: ["semantic"], onProgress });
  assert.deepEqual([finding.subject, finding.node.name], ["07", "Jane Austen"]);
  assert.deepEqual([austen.name, austen.fileId, austen.line], ["Jane Austen", "7Hn2cD9yM4a", 20]);
});

Deno.test("an error in onProgress reaches the caller, also from a worker's batch", async () => {
  const folder = folderWith(
    Object.fromEntries([..."abcdefgh"].map((name) => [`${name}.mps`, model(manyNodes(40_000))])),
  );
  const onProgress = () => {
    if (new Error().stack.includes("onmessage")) throw new RangeError("from the caller");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
  };
  await assert.rejects(validate([folder], { recursive: true, jobs: 2, onProgress }), RangeError);
});
