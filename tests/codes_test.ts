// Each folder in fixtures/codes shows one code. With MOPS_UPDATE=1, the expected outputs are written anew.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { CATALOGUE } from "../lib/findings/catalogue.ts";
import { codesOf } from "./support/check.ts";
import { copyOf, mops, mopsJson, ROOT } from "./support/run.ts";
import { assertFileHolds } from "./support/golden.ts";

const FIXTURES = join(ROOT, "fixtures");
const fitsSchema = new Ajv().compile(JSON.parse((await mops("explain report --schema")).stdout));
const scratch = copyOf(FIXTURES);

const argumentsOf = (command) => command.replace(/^(\$ )?mops /, "");
const toBytes = (text) => text.replace(/\\x(..)/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));

/** Replaces the broken example by the mended one, in the file of the fixture that holds it. */
function mend(folder, { broken, mended }) {
  const pattern = new RegExp(toBytes(broken).split("…").map(RegExp.escape).join(".*"));
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => /\.(mpsr?|yaml)$/.test(entry.name) && entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name)).sort();
  const file = files.find((path) => pattern.test(readFileSync(path, "latin1")));
  assert.ok(file, "no file holds the broken example");
  writeFileSync(file, readFileSync(file, "latin1").replace(pattern, () => toBytes(mended)), "latin1");
}

Deno.test("every code with an example has a fixture", () => {
  const codes = [...CATALOGUE.keys()].filter((code) => CATALOGUE.get(code).example);
  assert.deepEqual(readdirSync(join(FIXTURES, "codes")).sort(), codes.sort());
});

for (const [code, { example, severity, summary }] of CATALOGUE) {
  if (!example) continue;
  const cwd = join(FIXTURES, "codes", code);
  const command = () => readFileSync(join(cwd, "expected.txt"), "utf8").split("\n")[0];

  Deno.test(`${code}: the fixture gives exactly its expected text and JSON`, async () => {
    const text = await mops(argumentsOf(command()), { cwd });
    const json = await mops(`${argumentsOf(command())} --json`, { cwd });
    assertFileHolds(join(cwd, "expected.txt"), `${command()}\n${text.stdout}`);
    assertFileHolds(join(cwd, "expected.json"), json.stdout);
    assert.deepEqual(codesOf(JSON.parse(json.stdout)), [code]);
    assert.ok(fitsSchema(JSON.parse(json.stdout)), JSON.stringify(fitsSchema.errors));
    assert.deepEqual([text.code, text.stderr], [severity === "error" ? 1 : 0, ""]);
  });

  Deno.test(`${code}: its page shows the fixture's fault, and the mended example is clean`, async () => {
    const page = (await mops(`explain ${code}`)).stdout;
    for (const part of [summary, example.broken.split("\n")[0].trim()]) assert.ok(page.includes(part), part);
    const folder = join(scratch, "codes", code);
    const isCommand = example.broken.startsWith("mops ");
    if (isCommand) assert.equal(command(), `$ ${example.broken}`);
    else mend(folder, example);
    const report = await mopsJson(argumentsOf(isCommand ? example.mended : command()), { cwd: folder });
    assert.deepEqual([report.status, report.findings], ["ok", []]);
  });
}
