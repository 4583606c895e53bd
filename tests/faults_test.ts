// Things that go wrong during a run.
import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { validate } from "../mod.ts";
import { manyNodes, model, root } from "./support/models.ts";
import { BOOKSHOP, copyOf, folderWith, ROOT, run } from "./support/run.ts";

async function indexWith(worker, special) {
  const names = ["first", "second", special, "fourth", "fifth"];
  const cwd = folderWith(Object.fromEntries(names.map((name) => [name, model(manyNodes(10))])));
  const program = join(ROOT, "tests/support/index_with_failing_worker.ts");
  return (await run([Deno.execPath(), "run", "--allow-read", "--allow-write", program, worker, ...names], { cwd }))
    .stdout;
}

Deno.test("a worker that crashes fails the file that it was reading, and no other", async () => {
  assert.equal(await indexWith("./failing_worker.ts", "crash"), "read read internal-error read read\n");
});

Deno.test("the files of a worker that falls silent, or never starts, are read by the main thread", async () => {
  assert.equal(await indexWith("./failing_worker.ts", "vanish"), "read read read read read\n");
  assert.equal(await indexWith("./no_such_worker.ts", "plain"), "read read read read read\n");
});

Deno.test("a small job starts no worker, and a large one does", async () => {
  const { Worker } = globalThis;
  let started = 0;
  globalThis.Worker = class extends Worker {
    number = started++;
  };
  const large = model(manyNodes(50_000));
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
  vanishes: (path) => Deno.removeSync(path),
  shrinks: (path) => Deno.writeTextFileSync(path, model()),
  grows: (path) => Deno.writeTextFileSync(path, "<", { append: true }),
};

for (const [name, change] of Object.entries(CHANGES)) {
  Deno.test(`a file that ${name} before it is read fails alone`, async () => {
    const folder = folderWith({ "a.mps": model(manyNodes(9)), "b.mps": model(root("1")), "c.mps": model() });
    const onProgress = (finished) => finished === 1 && change(join(folder, "b.mps"));
    const { targets, findings } = await validate([folder], { recursive: true, onProgress });
    assert.deepEqual(targets.map(({ status }) => status), ["ok", "failed", "ok"]);
    assert.deepEqual(findings.map(({ code }) => code), ["target-read-failed"]);
  });
}

Deno.test("a faulty file that is rewritten before its findings are worded fails as changed", async () => {
  const path = join(folderWith({ "a.mps": model(root("01")) }), "a.mps");
  const onProgress = () => {
    Deno.writeTextFileSync(path, model(root("11")));
    Deno.utimeSync(path, 0, 0);
  };
  const { targets, findings } = await validate([path], { onProgress });
  assert.deepEqual([targets[0].complete, findings.length], [false, 1]);
  assert.match(findings[0].message, /changed while mops was running/);
});

Deno.test("a structure model that changes before the layers read it is unknown, or as a target fails alone", async () => {
  for (const recursive of [true, false]) {
    const project = copyOf(BOOKSHOP);
    const structure = join(project, "languages/shop.lang/models/shop.lang.structure.mps");
    const { openSync } = Deno;
    let opened = 0;
    Deno.openSync = (path) => {
      if (path === structure && ++opened === 2) Deno.utimeSync(path, 1, 1);
      return openSync(path);
    };
    const targets = [recursive ? project : join(project, "solutions/shop/models/shop.stock")];
    const report = await validate(targets, { recursive, layers: ["semantic"] }).finally(() => Deno.openSync = openSync);
    assert.deepEqual(
      report.findings.map(({ code, file }) => [code, file]),
      recursive ? [["target-read-failed", structure]] : [],
    );
    assert.equal(report.layers.semantic.checkedNodes, 0);
  }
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
