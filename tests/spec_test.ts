// Specs: how they are checked, and how their tests make one report.
import assert from "node:assert/strict";
import { join } from "node:path";
import { parse } from "@libs/xml";
import { Ajv } from "ajv";
import { load } from "js-yaml";
import { UsageError, validateSpec } from "../mod.ts";
import { codesOf } from "./support/check.ts";
import { model, named, root } from "./support/models.ts";
import { BOOKSHOP, copyOf, folderWith, mops, mopsJson, replaceIn, ROOT, writeFiles } from "./support/run.ts";
import { specWith } from "./support/specs.ts";

const schemaOf = async (topic) => new Ajv().compile(JSON.parse((await mops(`explain ${topic} --schema`)).stdout));
const [fitsSpec, fitsReport] = [await schemaOf("spec"), await schemaOf("report")];

const SPEC = `validation_scripts:
  - name: named-roots
    language: lua
    execution_phase: after
    required: true
    source: |
      for _, model in ipairs(context.models) do
        for _, root in ipairs(model.roots) do
          if not root.name then report("unnamed-root", "Name this root", root) end
        end
      end
tests:
  - name: shipped
    input: { targets: [good], recursive: true }
    validation_scripts: [named-roots]
`;
const MODELS = { "good/a.mps": model(root("1", named("A"))), "unnamed.mps": model(root("1")), "broken.mps": "<model" };
const projectWith = (spec) => ({ cwd: folderWith({ ...MODELS, "spec.yaml": spec }) });
const EVERYWHERE = SPEC.replace("[good]", "[.]");
const statuses = (report) => report.tests.map(({ name, status }) => `${name} ${status}`);

const MISTAKES = [
  [
    "language: lua",
    "language: ruby",
    '3:5: validation_scripts[0].language must be javascript, lua or python, not "ruby"',
  ],
  ["phase: after", "phase: during", '4:5: validation_scripts[0].execution_phase must be before or after, not "during"'],
  ["required: true", "required: yes", '5:5: validation_scripts[0].required must be true or false, not "yes"'],
  [
    "required: true",
    "requird: true",
    '5:5: unknown key "requird" in validation_scripts[0] (did you mean required?); the choices are name, language, source,',
  ],
  [
    "required: true",
    "timeout_seconds: 0",
    "5:5: validation_scripts[0].timeout_seconds must be from 0.01 to 86400, not 0",
  ],
  ["    language: lua\n", "", "2:5: validation_scripts[0] lacks the key language"],
  ["tests:", "tools:", '12:1: unknown key "tools" in the spec; the choices are tests and validation_scripts'],
  [/tests:.*/s, "tests: []", "12:1: tests must be a list that is not empty, not []"],
  ["recursive", "whole_model", '14:31: unknown key "whole_model" in tests[0].input (did you mean wholeModel?)'],
  ["[good]", "good", '14:14: tests[0].input.targets must be a list, not "good"'],
  ["recursive: true", "layers: [types]", "14:40: tests[0].input.layers[0] must be structural, project or semantic"],
  [/.*/s, "# nothing\n", "1:1: the spec must be a mapping, not empty"],
];
const MISTAKES_BEYOND_THE_SCHEMA = [
  [
    "[named-roots]",
    "[named-root]",
    '15:26: unknown script "named-root" (did you mean named-roots?); the choices are named-roots',
  ],
  [/.*(?=tests:)/s, "", '4:26: unknown script "named-roots"; none is defined'],
  [
    "tests:",
    "  - { name: named-roots, language: lua, source: x }\ntests:",
    '12:7: duplicate script name "named-roots"; the first is on line 2',
  ],
  [/$/, "  - name: shipped\n", '16:5: duplicate test name "shipped"; the first is on line 13'],
  ["targets: [good], ", "", '14:5: test "shipped" has no targets'],
  ["recursive: true", "severity: { nonsense: off }", '14:43: unknown code "nonsense"'],
  ["recursive: true", "baseline: gone.json", '14:31: cannot read the baseline "gone.json": it does not exist'],
  ["recursive: true", "projectRoot: gone", '14:31: the project root "gone" is not a folder'],
  ["recursive: true", 'exclude: ["[z-a]"]', '14:42: "[z-a]" is not a valid glob'],
  ["    language", "\tlanguage", "3:1: this is not valid YAML"],
  ["required: true", "language: lua", "5:5: this is not valid YAML: duplicated mapping key"],
  [/$/, "---\ntests: []\n", " the file holds more than one YAML document"],
];

for (const mistake of [...MISTAKES, ...MISTAKES_BEYOND_THE_SCHEMA]) {
  const [from, to, message] = mistake;
  Deno.test(`a spec is refused with ${message}`, async () => {
    const spec = SPEC.replace(from, to);
    const { code, stdout, stderr } = await mops("validate --spec spec.yaml", projectWith(spec));
    assert.deepEqual([code, stdout, stderr.slice(0, message.length + 16)], [2, "", `mops: spec.yaml:${message}`]);
    if (MISTAKES.includes(mistake)) assert.ok(!fitsSpec(spec.startsWith("#") ? null : load(spec)));
  });
}

Deno.test("a missing spec is a usage error, and none is picked up unasked", async () => {
  await assert.rejects(validateSpec("gone.yaml"), UsageError);
  const project = projectWith(SPEC);
  writeFiles(project.cwd, { "mops.yaml": SPEC });
  assert.equal((await mops("validate unnamed.mps", project)).code, 0);
});

Deno.test("a spec gives the same result however it is saved, and without its optional keys", async () => {
  const spellings = [
    SPEC,
    `\ufeff${SPEC.replaceAll("\n", "\r\n")}`,
    `---\n${SPEC}...\n`,
    SPEC.replace(/.*(phase|required).*\n/g, ""),
    JSON.stringify(load(SPEC)),
    SPEC.replace("input: {", "input: { <<: { wholeModel: true },"),
  ];
  assert.ok(fitsSpec(load(SPEC)));
  for (const spec of spellings) {
    const project = projectWith(spec);
    writeFiles(project.cwd, { "good/a.mps": MODELS["unnamed.mps"] });
    const { findings } = await mopsJson("validate --spec spec.yaml", project);
    assert.deepEqual(findings.map(({ code, severity }) => [code, severity]), [["unnamed-root", "error"]]);
  }
});

Deno.test("tests need no scripts, and all go into one report with one status", async () => {
  const project = projectWith(`validation_scripts:
tests:
  - { name: first, input: { targets: [broken.mps, good/a.mps] } }
  - { name: second, input: { targets: [.], recursive: true, exclude: [./broken.mps] }, validation_scripts: [] }
`);
  assert.deepEqual((await mops("validate --spec spec.yaml", project)).stdout.split("\n").slice(1), [
    'FAILED test "first" (0 scripts)',
    'OK test "second" (0 scripts)',
    "Checked 4 targets (4 files, 3 nodes): 1 error, 0 warnings",
    "",
  ]);
  const report = await mopsJson(["validate", "--spec", join(project.cwd, "spec.yaml")]);
  assert.ok(fitsReport(report));
  assert.deepEqual([report.status, statuses(report), report.findings[0].test], [
    "failed",
    ["first failed", "second ok"],
    "first",
  ]);
  assert.equal(report.findings[0].file, join(project.cwd, "broken.mps"));
});

Deno.test("targets and a file list narrow the tests, and other options replace theirs", async () => {
  const project = projectWith(EVERYWHERE);
  const exitOf = async (args, stdin) => (await mops(`validate --spec spec.yaml${args}`, { ...project, stdin })).code;
  assert.deepEqual([await exitOf(" good/a.mps"), await exitOf(" unnamed.mps")], [0, 1]);
  assert.deepEqual([await exitOf(" --files-from -", "unnamed.mps"), await exitOf(" --files-from -", "")], [1, 0]);
  replaceIn(join(project.cwd, "spec.yaml"), "required: true", "required: false");
  assert.deepEqual([await exitOf(" unnamed.mps"), await exitOf(" --fail-on warning unnamed.mps")], [0, 1]);
  replaceIn(join(project.cwd, "spec.yaml"), "recursive: true", "recursive: true, maxFindings: 0");
  const { summary } = await mopsJson("validate --spec spec.yaml --max-findings 1 unnamed.mps broken.mps", project);
  assert.deepEqual([summary.errors, summary.warnings, summary.omitted], [1, 1, 1]);
});

const GATED = `validation_scripts:
  - { name: gate, language: lua, execution_phase: before, source: "error('closed')" }
  - { name: tail, language: lua, required: false, source: "report('ran', 'It ran')" }
tests:
  - { name: gated, input: { targets: [broken.mps] }, validation_scripts: [gate, tail] }
  - { name: open, input: { targets: [unnamed.mps] }, validation_scripts: [tail] }
`;

Deno.test("a required before script that throws or reports skips its test, and only that", async () => {
  for (
    const [spec, code] of [[GATED, "script-failed"], [GATED.replace("error('closed')", "report('no', 'No')"), "no"]]
  ) {
    const report = await mopsJson("validate --spec spec.yaml", projectWith(spec));
    assert.deepEqual([report.status, statuses(report), codesOf(report)], ["failed", ["gated skipped", "open ok"], [
      code,
      "ran",
    ]]);
    assert.deepEqual(report.targets.map(({ target }) => target), ["unnamed.mps"]);
  }
  const optional = await mopsJson(
    "validate --spec spec.yaml",
    projectWith(GATED.replace("before,", "before, required: false,")),
  );
  assert.deepEqual(codesOf(optional), ["malformed-xml", "script-failed", "ran", "ran"]);
});

Deno.test("every format shows the findings of scripts, and a skipped test", async () => {
  const project = projectWith(GATED);
  const output = async (format) => (await mops(`validate --spec spec.yaml --format ${format}`, project)).stdout;
  assert.equal(
    await output("text"),
    `spec.yaml:2:59: error script-failed: Script "gate" failed on its line 1: closed
SKIPPED test "gated" (2 scripts), because a required before script failed
spec.yaml:3:5: warning ran: It ran
OK test "open" (1 script)
Checked 1 target (1 file, 1 node): 1 error, 1 warning
`,
  );
  assert.match(await output("github"), /^::error file=spec.yaml,line=2,.*\n::warning .*\nSKIPPED test "gated"/);
  assert.deepEqual(JSON.parse(await output("sarif")).runs[0].results.map(({ ruleId }) => ruleId), [
    "script-failed",
    "ran",
  ]);
  const { testsuite } = parse(await output("junit")).testsuites;
  assert.deepEqual([testsuite["@tests"], testsuite["@failures"], testsuite.testcase[0]["@classname"]], [
    "3",
    "1",
    "gated",
  ]);
});

Deno.test("a baseline excuses a script's finding once, wherever its node moves", async () => {
  const project = projectWith(EVERYWHERE);
  const baseline = (await mops("validate --spec spec.yaml --json unnamed.mps", project)).stdout;
  writeFiles(project.cwd, { "old.json": baseline, "unnamed.mps": model(root("2") + "\n" + root("1")) });
  const { findings, summary } = await mopsJson("validate --spec spec.yaml --baseline old.json unnamed.mps", project);
  assert.deepEqual([findings.map(({ node }) => node.id), summary.baselined], [["2"], 1]);
});

Deno.test("a baseline never excuses a script that failed", async () => {
  const project = projectWith(GATED);
  writeFiles(project.cwd, { "old.json": (await mops("validate --spec spec.yaml --json", project)).stdout });
  assert.deepEqual(codesOf(await mopsJson("validate --spec spec.yaml --baseline old.json", project)), [
    "script-failed",
  ]);
});

Deno.test("tests that cover one model each get its baseline, and each fail once in JUnit", async () => {
  const project = projectWith(`${EVERYWHERE}  - { name: again, validation_scripts: [named-roots] }\n`);
  const check = (options) => mops(`validate --spec spec.yaml unnamed.mps ${options}`, project);
  assert.equal(parse((await check("--format junit")).stdout).testsuites["@failures"], "2");
  writeFiles(project.cwd, { "old.json": (await check("--json")).stdout });
  assert.equal((await check("--baseline old.json")).code, 0);
  replaceIn(
    join(project.cwd, "spec.yaml"),
    "if not root.name then",
    'report("unnamed-root", "Again", root) if true then',
  );
  const { findings } = JSON.parse((await check("--json --baseline old.json")).stdout);
  assert.deepEqual(findings.map(({ test }) => test), ["shipped", "again"]);
});

Deno.test("a spec's paths and globs mean the same from any working folder", async () => {
  const spec = "tests: [{ name: a, input: { targets: [..], recursive: true, exclude: [../good, broken.mps] } }]";
  const folder = folderWith({ ...MODELS, "ci/spec.yaml": spec });
  for (
    const [cwd, path] of [[folder, "ci/spec.yaml"], [`${folder}/ci`, "spec.yaml"], [
      `${folder}/good`,
      "../ci/spec.yaml",
    ], [ROOT, `${folder}/ci/spec.yaml`]]
  ) {
    const { targets } = await mopsJson(["validate", "--spec", path], { cwd });
    assert.deepEqual(targets.map(({ target }) => target.split("/").at(-1)), ["unnamed.mps"]);
  }
});

Deno.test("each example rule passes on the example project, and finds its fault", async () => {
  assert.deepEqual((await validateSpec(join(BOOKSHOP, "mops.yaml"))).findings, []);
  const cwd = copyOf(BOOKSHOP);
  const language = join(cwd, "languages/shop.lang");
  replaceIn(`${language}/models/shop.lang.structure.mps`, '<property role="34LRSv" value="shelf" />', "");
  replaceIn(`${language}/generator/templates/shop.lang.templates@generator.mps`, "(shop.lang.templates@", "(main@");
  writeFiles(cwd, {
    "tests.mps": model(root("1")).replace("shop.lang.structure.Book", "jetbrains.mps.lang.test.structure.TestInfo")
      .replace("b8e4", "0000"),
  });
  const { findings } = await mopsJson("validate --spec mops.yaml", { cwd });
  assert.deepEqual(findings.map(({ code, message }) => `${code}: ${message}`), [
    "main-generator: Name this model after its language",
    "missing-alias: Concept Shelf has no alias",
    "test-info: Remove the TestInfo from shop.stock",
  ]);
});

Deno.test("a baseline and a spec of format version 1 open whole", async () => {
  const cwd = join(ROOT, "fixtures/stored/1");
  const { summary, status } = await mopsJson("validate --spec spec.yaml", { cwd });
  const { findings } = JSON.parse(Deno.readTextFileSync(join(cwd, "baseline.json")));
  assert.deepEqual([status, summary.warnings, summary.baselined], ["ok", 0, findings.length]);
  assert.ok(new Set(findings.map(({ layer }) => layer)).size > 1);
});

Deno.test("a test runs only on those given files that it covers, and the rest is validated plainly", async () => {
  const project = projectWith(
    `${SPEC}  - { name: old, input: { targets: [old], recursive: true, exclude: [bad.mps] } }\n`,
  );
  writeFiles(project.cwd, { "good/b.mps": MODELS["unnamed.mps"], "old/bad.mps": "", "old/fine.mps": model() });
  const run = (files) => mopsJson(`validate --spec spec.yaml ${files}`, project);
  const { targets, findings, summary, tests } = await run("good/b.mps unnamed.mps broken.mps old/bad.mps");
  assert.deepEqual(targets.map(({ target, test }) => `${target} ${test}`), [
    "good/b.mps shipped",
    "unnamed.mps undefined",
    "broken.mps undefined",
  ]);
  assert.deepEqual(findings.map(({ code, file }) => `${code} ${file}`), [
    "unnamed-root good/b.mps",
    "malformed-xml broken.mps",
  ]);
  assert.deepEqual([summary.untested, summary.passedOver, tests.map(({ status }) => status)], [2, 1, ["failed", "ok"]]);
  assert.match(
    (await mops("validate --spec spec.yaml broken.mps", project)).stdout,
    /malformed-xml.*\n.*1 target in no test\n$/,
  );
  replaceIn(join(project.cwd, "spec.yaml"), "[good]", "[goood]");
  assert.deepEqual(codesOf(await run("good/b.mps")), ["target-read-failed"]);
});

Deno.test("a script that gets one changed file can still read the whole project", async () => {
  const source =
    `const used = context.project.flatMap((m) => m.nodes).flatMap((n) => n.references.map((r) => r.target));
    for (const model of context.models) for (const root of model.roots) {
      if (root.concept.endsWith("Person") && !used.includes(root)) report("unused", root.name, root);
    }
    for (const model of context.models) for (const node of model.nodes) {
      if (node.references.some((reference) => !reference.target)) report("lost", "No target", node);
    }`;
  const spec = specWith([{ language: "javascript", source }]);
  const messagesFor = async (file) =>
    (await validateSpec(spec, { targets: [join(BOOKSHOP, "solutions/shop/models", file)] })).findings.map((
      { message },
    ) => message);
  assert.equal((await messagesFor("shop.people.mps")).length, 1);
  assert.ok(!(await messagesFor("shop.people.mps")).includes("Jane Austen"));
  assert.deepEqual(await messagesFor("shop.stock"), []);
});
