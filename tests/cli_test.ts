// `mops validate` as agents and shell scripts see it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { codesOf } from "./support/check.ts";
import { child, HEADER, localRef, manyNodes, model, root, rootFile } from "./support/models.ts";
import { folderWith, MOPS, mops, mopsJson, ROOT, run, shell } from "./support/run.ts";

const cwd = folderWith({
  "good.mps": model(root("1")),
  "bad.mps": model(root("1", localRef("2") + "\n" + child("3", localRef("2")))),
  "empty.mps": "",
  "binary.mps": Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 1, 2),
  "other.mpb": "binary",
  "any.xml": model(root("1")),
  "odd--name.mps": model(root("1")),
  "-dash.mps": model(root("1")),
  "shop/.model": HEADER,
  "shop/A.mpsr": rootFile(root("1", localRef("2"))),
  "shop/B.mpsr": rootFile(root("2", localRef("1"))),
  "shop/notes.txt": "not a root",
  "shop/nested/C.mpsr": "not read: only direct files count",
});

Deno.test("a clean standalone model prints OK and the totals, and exits with 0", async () => {
  assert.deepEqual(await mops("validate good.mps", { cwd }), {
    code: 0,
    stdout: "OK good.mps\nChecked 1 target (1 file, 1 node): 0 errors, 0 warnings\n",
    stderr: "",
  });
});

Deno.test("a file of any other name is a standalone model", async () => {
  const report = await mopsJson(["validate", "any.xml", "odd--name.mps"], { cwd });
  assert.deepEqual(report.targets.map(({ kind, status }) => `${kind} ${status}`), ["standalone ok", "standalone ok"]);
  assert.equal((await mops("validate -- -dash.mps", { cwd })).code, 0);
});

Deno.test("a folder, or its header, is one model of its direct root files", async () => {
  for (const target of ["shop", "shop/", "shop/.model", "./shop"]) {
    const { summary, targets, findings } = await mopsJson(["validate", target], { cwd });
    assert.deepEqual(targets, [{ target, kind: "file-per-root", complete: true, status: "ok" }]);
    assert.deepEqual([summary.files, summary.nodes, findings], [3, 2, []]);
  }
  for (const target of [".", ".model"]) {
    assert.equal((await mopsJson(["validate", target], { cwd: join(cwd, "shop") })).summary.files, 3);
  }
});

Deno.test("a root file alone is incomplete, which does not fail the run", async () => {
  const { code, stdout } = await mops("validate --json shop/A.mpsr", { cwd });
  const { targets, findings } = JSON.parse(stdout);
  assert.equal(code, 0);
  assert.deepEqual(targets, [{ target: "shop/A.mpsr", kind: "root-file", complete: false, status: "ok" }]);
  assert.deepEqual(findings.map(({ severity, code }) => [severity, code]), [["info", "incomplete-validation"]]);
  assert.match(findings[0].message, /1 local reference could not be resolved.*"shop"/);
});

Deno.test("every target is checked, in the order given, whatever the earlier ones held", async () => {
  const targets = ["gone.mps", "empty.mps", "binary.mps", "other.mpb", "good.mps/x", "bad.mps", "good.mps"];
  const { code, stdout, stderr } = await mops(["validate", "--json", ...targets], { cwd });
  const report = JSON.parse(stdout);
  assert.deepEqual([code, stderr, report.status], [1, "", "failed"]);
  assert.deepEqual(report.targets.map(({ target }) => target), targets);
  assert.deepEqual(report.targets.map(({ status }) => status), [...Array(6).fill("failed"), "ok"]);
  assert.deepEqual(codesOf(report), [
    "target-read-failed",
    "malformed-xml",
    "invalid-encoding",
    "malformed-binary-model",
    "target-read-failed",
    "unresolved-local-reference",
    "unresolved-local-reference",
  ]);
});

Deno.test("a pipe is refused without being opened", async () => {
  const folder = folderWith({ "m/.model": HEADER });
  const { stdout } = await shell("mkfifo pipe.mps m/A.mpsr; mops validate --json pipe.mps m", { cwd: folder });
  assert.deepEqual(codesOf(JSON.parse(stdout)), ["unsupported-target", "unsupported-target"]);
});

Deno.test("a target that may not be read gives a finding", async () => {
  const command = MOPS.toSpliced(-1, 0, `--deny-read=${join(cwd, "bad.mps")}`);
  const { stdout, stderr } = await run([...command, "validate", "--json", "bad.mps", "good.mps"], { cwd });
  assert.deepEqual([codesOf(JSON.parse(stdout)), stderr], [["target-read-failed"], ""]);
});

Deno.test("a target given twice is checked once, however it is spelt", async () => {
  Deno.symlinkSync("shop", join(cwd, "link"));
  Deno.linkSync(join(cwd, "good.mps"), join(cwd, "twin.mps"));
  const given = ["good.mps", "shop", "./good.mps", "shop/.model", "link/", join(cwd, "good.mps"), "twin.mps", "x", "x"];
  const { targets } = await mopsJson(["validate", ...given], { cwd });
  assert.deepEqual(targets.map(({ target }) => target), ["good.mps", "shop", "twin.mps", "x"]);
});

Deno.test("repeats of a code and subject fold into one line of text, but not in JSON", async () => {
  const lines = (await mops("validate bad.mps", { cwd })).stdout.trimEnd().split("\n");
  assert.equal(lines.length, 2);
  assert.match(lines[0], /^bad\.mps:22:\d+: error unresolved-local-reference: .* \(2 times; also at line 23\)$/);
  assert.equal(lines[1], "Checked 1 target (1 file, 2 nodes): 2 errors, 0 warnings");
});

Deno.test("misuse exits with 2 and a message on stderr alone", async () => {
  const misuses = [
    [],
    ["validate"],
    ["valdate", "good.mps"],
    ...[
      "--nope",
      "--jobs 0",
      "--jobs many",
      "--jobs 1000",
      "--format yaml",
      "--json --format sarif",
      "--fail-on info",
      "--max-findings=-1",
      "--severity unknown-attribute",
      "--severity unknown-attribute=loud",
      "--severity no-such-code=off",
      "--severity malformed-xml=off",
      "--recursive --exclude [z-a]",
      "--recursive --exclude !x",
      "--baseline gone.json",
      "--baseline good.mps",
      "--files-from gone.txt",
    ].map((options) => ["validate", "good.mps", ...options.split(" ")]),
    ["explain", "no-such-topic"],
  ];
  await Promise.all(misuses.map(async (args) => {
    const { code, stdout, stderr } = await mops(args, { cwd });
    assert.deepEqual([code, stdout], [2, ""], args.join(" "));
    assert.match(stderr, /^mops: .+\n$/);
  }));
});

Deno.test("--help and --version", async () => {
  const { version } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json")));
  assert.deepEqual(await mops("--version"), { code: 0, stdout: `${version}\n`, stderr: "" });
  assert.match((await mops("--help")).stdout, /validate +Check models/);
  assert.match((await mops("validate --help")).stdout, /--jobs/);
});

Deno.test("a report of 100 MB arrives whole through a slow pipe, and a closed pipe is quiet", async () => {
  const name = "a-long-name-".repeat(15);
  const faulty = model(manyNodes(70_000, { role: "gone" }));
  const folder = folderWith({ [`${name}1.mps`]: faulty, [`${name}2.mps`]: faulty });
  const whole = await shell("mops validate --json *.mps | (sleep 1; cat > report.json)", { cwd: folder });
  const text = Deno.readTextFileSync(join(folder, "report.json"));
  assert.ok(text.length > 100e6, `only ${text.length} bytes`);
  assert.deepEqual([JSON.parse(text).findings.length, whole.stderr], [140_000, ""]);
  assert.deepEqual(await shell("mops validate --json *1.mps | head -n 1", { cwd: folder }), {
    code: 0,
    stdout: "{\n",
    stderr: "",
  });
});

Deno.test("the library neither prints nor exits", async () => {
  const script = `import { validate, UsageError } from ${JSON.stringify(join(ROOT, "mod.ts"))};
    const { status } = await validate(["bad.mps", "gone.mps"], { jobs: 2 });
    const misuse = await validate([], {}).catch((error) => error instanceof UsageError);
    console.log(status, String(misuse));`;
  const folder = folderWith({ "script.ts": script });
  const result = await run([Deno.execPath(), "run", "-q", "--allow-read", join(folder, "script.ts")], { cwd });
  assert.deepEqual(result, { code: 0, stdout: "failed true\n", stderr: "" });
});
