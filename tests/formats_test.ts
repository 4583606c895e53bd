// Every format keeps text from a model as text.
import assert from "node:assert/strict";
import { join } from "node:path";
import { SaxesParser } from "saxes";
import { main } from "../lib/cli/main.ts";
import { lineHashesOf } from "../lib/report/line_hash.ts";
import { child, model, named, root } from "./support/models.ts";
import { folderWith, lacks, mops, mopsJson, shell } from "./support/run.ts";

const HOSTILE = "&#10;::error::x&#13;\x9b31m\x7f\u202e%0A]]&gt;&lt;a&gt;&amp;amp;&quot;{0}[a](1)";
const FILE = "a, b:%\x1b[2J\n#.mps";
const cwd = folderWith({ [FILE]: model(root("1", named(HOSTILE) + "\n\t" + child("1"))), "good.mps": model() });
const output = async (format, file = FILE) =>
  (await mops(["validate", "--format", format, file, "good.mps"], { cwd })).stdout;
const [finding] = (await mopsJson(["validate", FILE], { cwd })).findings;

Deno.test("no format lets a control character through", async () => {
  assert.ok(finding.message.includes("\\n::error::x\\r\\u009b31m\\u007f\\u202e"), finding.message);
  assert.equal(finding.file, FILE);
  for (const format of ["text", "json", "sarif", "github", "junit"]) {
    assert.doesNotMatch(await output(format), /[^\P{Cc}\n]|\u202e|^::error::x/mu, format);
  }
  assert.equal((await output("text")).split("\n").length, 4);
});

Deno.test("SARIF has rules with help, relative URIs, related locations and fingerprints", async () => {
  const { version, runs: [{ tool, results: [result], columnKind }] } = JSON.parse(
    await output("sarif", join(cwd, FILE)),
  );
  assert.deepEqual([version, columnKind, result.level], ["2.1.0", "unicodeCodePoints", "error"]);
  assert.equal(tool.driver.rules[result.ruleIndex].id, "duplicate-node-id");
  assert.match(tool.driver.rules[0].help.text, /generate-ids/);
  assert.deepEqual(result.locations[0].physicalLocation, {
    artifactLocation: { uri: "a%2C%20b%3A%25%1B%5B2J%0A%23.mps", uriBaseId: "%SRCROOT%" },
    region: { startLine: 23, startColumn: 23 },
  });
  assert.equal(result.relatedLocations[0].physicalLocation.region.startLine, 22);
  assert.equal(result.partialFingerprints["mops/v1"], finding.fingerprint);
  assert.equal(result.partialFingerprints.primaryLocationLineHash, lineHashesOf(join(cwd, FILE))(23));
  assert.ok(result.message.text.includes("{{0}}\\[a\\](1)"), result.message.text);
});

Deno.test("a GitHub annotation is one line, with its properties and message escaped", async () => {
  const [annotation, totals, end] = (await output("github")).split("\n");
  const [, properties, message] = /^::error (.*?)::(.*)$/.exec(annotation);
  assert.equal(properties, "file=a%2C b%3A%25\\u001b[2J%0A#.mps,line=23,col=23,title=duplicate-node-id");
  assert.ok(decodeURIComponent(message).startsWith(finding.message));
  assert.deepEqual([totals.split(" (")[0], end], ["Checked 2 targets", ""]);
});

Deno.test("JUnit XML parses back to the same messages", async () => {
  const tags = [];
  let text = "";
  const parser = new SaxesParser();
  parser.on("opentag", (tag) => tags.push(tag));
  parser.on("text", (more) => text += more);
  parser.write(await output("junit")).close();
  assert.deepEqual(tags.map(({ name }) => name), ["testsuites", "testsuite", "testcase", "failure", "testcase"]);
  assert.deepEqual([tags[1].attributes.tests, tags[1].attributes.failures], ["2", "1"]);
  assert.equal(tags[3].attributes.message, finding.message);
  assert.ok(text.includes(finding.message), text);
});

Deno.test("a terminal gets colour and a caret under the place", {
  ignore: lacks("script") || Deno.build.os !== "linux",
}, async () => {
  const onTerminal = async (NO_COLOR) =>
    (await shell("script -qec 'mops validate a*.mps' /dev/null", { cwd, env: { NO_COLOR } })).stdout;
  assert.ok((await onTerminal("")).includes("\x1b[1;31merror duplicate-node-id:\x1b[0m"));
  const plain = await onTerminal("1");
  const [, source, caret] = plain.split("\r\n");
  assert.ok(!plain.includes("\x1b"));
  assert.equal(source.slice(caret.indexOf("^")).split(" ")[0], 'id="1"');
});

Deno.test("a terminal gets progress once a run has taken a second, and it is wiped", async () => {
  const progressAt = async (msPerCall) => {
    let shown = "", clock = 0;
    const stderr = { write: (text) => !!(shown += text), isTerminal: () => true };
    performance.now = () => clock += msPerCall;
    await main(["validate", "--recursive", cwd], { stdout: { write: () => true, isTerminal: () => false }, stderr });
    delete performance.now;
    return shown;
  };
  assert.equal(await progressAt(1), "");
  assert.equal(await progressAt(600), "\rChecked 2 of 2 files\r\x1b[K");
});

Deno.test("line hashes are GitHub's: blind to blanks and line ends, and numbered where they repeat", () => {
  const line = `${"x".repeat(120)}\n`;
  const folder = folderWith({ empty: "", a: `a\n${line}${line}`, b: `new\r\n\t a \r\n${line}${line}` });
  const [empty, a, b, none] = ["empty", "a", "b", "."].map((name) => lineHashesOf(join(folder, name)));
  assert.equal(empty(1), "c129715d7a2bc9a3:1");
  assert.deepEqual([b(2), b(4), a(5), none(1)], [a(1), a(2).replace(":1", ":2"), undefined, undefined]);
});

Deno.test("github and sarif paths lead from the top of the checkout", async () => {
  const outer = folderWith({ "repo/.git/HEAD": "", "repo/code/m/a.mps": model(root("1", child("1"))) });
  for (const [folder, path] of [["repo/code", "m/a.mps"], ["repo/code/m", "../m/a.mps"], [".", "repo/code/m/a.mps"]]) {
    const print = async (format) =>
      (await mops(`validate --format ${format} ${path}`, { cwd: join(outer, folder) })).stdout;
    assert.match(await print("github"), /^::error file=code\/m\/a.mps,.* at code\/m\/a.mps:/);
    assert.deepEqual((await print("sarif")).match(/(?<="uri": ").*(?=")/g), ["code/m/a.mps", "code/m/a.mps"]);
  }
});

Deno.test("the SARIF rule of a script has the texts that GitHub requires", async () => {
  const cwd = folderWith({
    "m.mps": model(),
    "spec.yaml": `{ validation_scripts: [{ name: a, language: javascript, source: 'report("own", "x")' }],
      tests: [{ name: a, validation_scripts: [a] }] }`,
  });
  const { runs: [{ tool, results }] } = JSON.parse(
    (await mops("validate --spec spec.yaml --format sarif m.mps", { cwd })).stdout,
  );
  for (const key of ["help", "fullDescription"]) assert.match(tool.driver.rules[0][key].text, / own\./);
  assert.match(results[0].partialFingerprints.primaryLocationLineHash, /^[\da-f]+:1$/);
});

Deno.test("no name of a file or node becomes a workflow command", async () => {
  const files = ["::warning::x.mps", " ::warning::x.mps", "##[error]x.mps"];
  const faulty = model(root("1", named("##[error]a") + child("1")) + root("2", named("::error::b")));
  const cwd = folderWith({ ".mps/x": "", ...Object.fromEntries(files.map((file) => [file, faulty])) });
  const commands = ["text", "json", "sarif", "github", "junit"].map((
    format,
  ) => ["validate", "--format", format, ...files]);
  for (const args of [...commands, ["list", files[0]], ["list", files[0], "::error::c"]]) {
    const { stdout, stderr } = await mops(args, { cwd });
    assert.match(stdout + stderr, /error/);
    assert.doesNotMatch(stdout + stderr, /##\[|^\s*::(?!error file=)/m, args.join(" "));
  }
  assert.equal((await mopsJson(["validate", files[2]], { cwd })).findings[0].file, files[2]);
});
