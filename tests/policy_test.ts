// Baselines, severities and the cap on listed findings.
import assert from "node:assert/strict";
import { validate } from "../mod.ts";
import { join } from "node:path";
import { check, codesOf } from "./support/check.ts";
import { child, localRef, model, nested, root } from "./support/models.ts";
import { BOOKSHOP, copyOf, folderWith, mops, mopsJson, replaceIn, writeFiles } from "./support/run.ts";

const OLD = root("1", localRef("9") + "<x />");

Deno.test("a baseline excuses old findings after lines and files move, from any folder", async () => {
  const cwd = folderWith({ "a/m.mps": model(OLD), "a/empty.mps": "", ".git/HEAD": "" });
  writeFiles(cwd, { "base.json": `\ufeff${(await mops("validate --json --recursive .", { cwd })).stdout}` });
  Deno.removeSync(join(cwd, "a/m.mps"));
  writeFiles(cwd, { "a/renamed.mps": model(`${root("2")}\n\n  ${OLD}`).replaceAll("\n", "\r\n") });
  assert.deepEqual(
    await mops(["validate", "--baseline", "../base.json", "renamed.mps", join(cwd, "a/empty.mps")], {
      cwd: join(cwd, "a"),
    }),
    {
      code: 0,
      stdout:
        `OK renamed.mps\nChecked 2 targets (2 files, 2 nodes): 0 errors, 0 warnings, 3 findings in the baseline, 1 model unread\n`,
      stderr: "",
    },
  );
  writeFiles(cwd, { "b/empty.mps": "" });
  assert.equal((await mops("validate --baseline base.json b/empty.mps", { cwd })).code, 1);
});

Deno.test("one more occurrence of an old fault is new, and it is the one reported", async () => {
  const baseline = await check(model(OLD));
  const elsewhere = await check(model(root("2", localRef("9")) + OLD), { baseline });
  assert.deepEqual([elsewhere.status, elsewhere.findings.map(({ node }) => node.id)], ["failed", ["2"]]);
  const again = await check(model(OLD.replace("<x />", "<x /><x />")), { baseline });
  assert.deepEqual([codesOf(again), again.summary.errors, again.summary.baselined], [["unknown-element"], 1, 2]);
});

Deno.test("a baseline of schema version 1 keeps working", async () => {
  const baseline = {
    schemaVersion: 1,
    findings: [{ fingerprint: "2585331d10a8a15d" }, { fingerprint: "199eca83f47c3145" }],
  };
  assert.deepEqual((await check(model(OLD), { baseline })).findings, []);
  for (const bad of [null, {}, [], { schemaVersion: 2, findings: [] }, { schemaVersion: 1, findings: [{}] }]) {
    await assert.rejects(check(model(OLD), { baseline: bad }), { name: "UsageError" });
  }
});

Deno.test("--severity and --fail-on decide what fails", async () => {
  const cwd = folderWith({ "m.mps": model(OLD) });
  const lenient = "validate m.mps --severity unknown-element=off --severity unresolved-local-reference=warning";
  const { status, summary, findings } = await mopsJson(lenient, { cwd });
  assert.deepEqual([status, summary.errors, summary.warnings, findings.length], ["ok", 0, 1, 1]);
  assert.equal((await mops(lenient, { cwd })).code, 0);
  assert.equal((await mops(`${lenient} --fail-on warning`, { cwd })).code, 1);
  assert.equal((await mops(`${lenient.replace("warning", "info")} --fail-on warning`, { cwd })).code, 0);
});

Deno.test("--max-findings cuts the list, but neither the totals nor the status", async () => {
  const cwd = folderWith({ "a.mps": model(root("1", child("01") + child("02"))), "b.mps": model(OLD) });
  const { summary, findings, targets } = await mopsJson("validate a.mps b.mps --max-findings 1", { cwd });
  assert.deepEqual([summary.errors, summary.omitted, findings.length, targets[1].status], [4, 3, 1, "failed"]);
  const { code, stdout } = await mops("validate a.mps b.mps --max-findings 0", { cwd });
  assert.deepEqual([code, stdout], [
    1,
    "Checked 2 targets (2 files, 4 nodes): 4 errors, 0 warnings, 4 findings not listed\n",
  ]);
});

Deno.test("a baseline does not excuse a run that checks nothing", async () => {
  const targets = ["gone.mps", folderWith()];
  const baseline = await validate(targets, { recursive: true });
  assert.deepEqual(codesOf(await validate(targets, { recursive: true, baseline })), [
    "target-read-failed",
    "no-models-found",
  ]);
});

const STOCK = "solutions/shop/models/shop.stock";
const WAYS_TO_GO_UNREAD = {
  "merge-conflict-marker": (folder) => replaceIn(`${folder}/StaffPick.mpsr`, "</model>", "=======\n</model>"),
  "malformed-xml": (folder) => Deno.truncateSync(`${folder}/StaffPick.mpsr`, 500),
  "missing-model-header": (folder) => Deno.removeSync(`${folder}/.model`),
  "limit-exceeded": (folder) => replaceIn(`${folder}/StaffPick.mpsr`, "</model>", `${nested(10_001)}</model>`),
};

for (const [code, damage] of Object.entries(WAYS_TO_GO_UNREAD)) {
  Deno.test(`a baseline excuses ${code} only while no file of the model has changed`, async () => {
    const project = copyOf(BOOKSHOP);
    const run = (baseline) => validate([project], { recursive: true, baseline });
    damage(join(project, STOCK));
    const baseline = await run();
    replaceIn(join(project, STOCK, "Classics.mpsr"), /\n/g, "\r\n");
    const { status, summary } = await run(baseline);
    assert.deepEqual([codesOf(baseline), status, summary.unreadModels], [[code], "ok", 1]);

    const withoutDigests = { ...baseline, findings: baseline.findings.map(({ digest: _, ...finding }) => finding) };
    assert.match((await run(withoutDigests)).findings[0].message, /write the baseline anew$/);
    replaceIn(join(project, STOCK, "Classics.mpsr"), 'id="5Kq0aB7xL2b"', 'id="5Kq0aB7xL2x"');
    assert.deepEqual(codesOf(await run(baseline)), [code]);
  });
}

Deno.test("a run that read nothing never passes", async () => {
  const folder = folderWith({ "empty.mps": "" });
  for (const target of [folder, join(folder, "empty.mps")]) {
    assert.equal((await validate([target], { baseline: await validate([target]) })).status, "failed");
  }
});
