import assert from "node:assert/strict";
import { join } from "node:path";
import { check, checkFolder, codesOf } from "./support/check.ts";
import { HEADER, localRef, manyNodes, model, nested, root, rootFile } from "./support/models.ts";
import { folderWith, MOPS, run } from "./support/run.ts";

const attributes = (count) => Array.from({ length: count }, (_, n) => ` a${n}=""`).join("");
const withAttributes = (count) => model("").replace("<model", `<model${attributes(count - 1)}`);
const faults = (count) => "<x/>".repeat(count);

Deno.test("a file at each limit is checked", async () => {
  assert.deepEqual(codesOf(await check(model(nested(9_999)))), []);
  assert.deepEqual(codesOf(await check(withAttributes(256))), []);
  assert.equal((await check(model(faults(100_000)))).summary.errors, 100_000);
});

Deno.test("a file past a limit is refused, within a heap of 64 MB", async () => {
  const cwd = folderWith({
    "deep.mps": model(nested(10_000)),
    "deeper.mps": "<a>".repeat(5e6),
    "wide.mps": withAttributes(257),
    "faulty.mps": model(faults(100_001)),
    "faultier.mps": model(faults(5e6)),
    "huge.mps": "",
  });
  Deno.truncateSync(join(cwd, "huge.mps"), 512 * 2 ** 20);
  const capped = MOPS.toSpliced(-1, 0, "--v8-flags=--max-old-space-size=64");
  const report = JSON.parse((await run([...capped, "validate", "--json", "--recursive", "."], { cwd })).stdout);
  assert.deepEqual(codesOf(report), Array(6).fill("limit-exceeded"));
  assert.ok(report.targets.every(({ complete }) => !complete));
});

Deno.test("the limit on findings counts over the files and checks of a target", async () => {
  const half = (id) => rootFile(root(id, faults(50_001)));
  assert.deepEqual(codesOf(await checkFolder({ ".model": HEADER, "A.mpsr": half("1"), "B.mpsr": half("2") })), [
    "limit-exceeded",
  ]);
  assert.deepEqual(codesOf(await check(model(root("1").repeat(100_002)))), ["limit-exceeded"]);
});

Deno.test("long foreign IDs that differ only at the end stay distinct", async () => {
  const id = (number) => `~${"x".repeat(20_000)}${number}`;
  const report = await check(model(manyNodes(200, { id }) + root("1", localRef(id(201)))));
  assert.deepEqual(codesOf(report), ["unresolved-local-reference"]);
  assert.ok(report.findings[0].message.length < 200);
});
