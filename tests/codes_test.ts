// Each folder in fixtures/codes shows one code. One for `check` holds only what differs from the example project.
// With MOPS_UPDATE=1, the expected outputs are written anew.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { Ajv } from "ajv";
import { CATALOGUE } from "../lib/findings/catalogue.ts";
import { codesOf } from "./support/check.ts";
import { BOOKSHOP, copyOf, mops, ROOT, shell } from "./support/run.ts";
import { assertFileHolds } from "./support/golden.ts";

const FIXTURES = join(ROOT, "fixtures");
const fitsSchema = new Ajv().compile(JSON.parse((await mops("explain report --schema")).stdout));

const run = (command, cwd) => shell(command.replace(/^\$ /, ""), { cwd });
const toBytes = (text) => text.replace(/\\x(..)/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));

/** Replaces the broken example by the mended one, in the file of the fixture that holds it. */
function mend(folder, { broken, mended }) {
  const pattern = new RegExp(toBytes(broken).split("…").map(RegExp.escape).join(".*"));
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => /\.(mpsr?|yaml|msd|mpl|xml)$/.test(entry.name) && entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name)).sort();
  const file = files.find((path) => pattern.test(readFileSync(path, "latin1")));
  assert.ok(file, "no file holds the broken example");
  writeFileSync(file, readFileSync(file, "latin1").replace(pattern, () => toBytes(mended)), "latin1");
}

/** A copy to run a fixture's command in. */
async function layOut(fixture, command) {
  const isNeeded = (path) => !path.includes("/codes/") || `${path}/`.startsWith(`${fixture}/`);
  if (!command.includes("mops check")) return join(copyOf(FIXTURES, isNeeded), relative(FIXTURES, fixture));
  const cwd = copyOf(BOOKSHOP);
  if (command.includes("--since")) await shell("git init -q; git add .; git commit -qm start", { cwd });
  cpSync(fixture, cwd, { recursive: true });
  return cwd;
}

Deno.test("every code but internal-error has a fixture", () => {
  const codes = [...CATALOGUE.keys()].filter((code) => code !== "internal-error");
  assert.deepEqual(readdirSync(join(FIXTURES, "codes")).sort(), codes.sort());
});

for (const [code, { example, severity, summary }] of CATALOGUE) {
  if (!example) continue;
  const fixture = join(FIXTURES, "codes", code);
  const command = () => readFileSync(join(fixture, "expected.txt"), "utf8").split("\n")[0];

  Deno.test(`${code}: the fixture gives exactly its expected text and JSON`, async () => {
    const cwd = await layOut(fixture, command());
    const text = await run(command(), cwd);
    const json = await run(`${command()} --json`, cwd);
    assertFileHolds(join(fixture, "expected.txt"), `${command()}\n${text.stdout}`);
    assertFileHolds(join(fixture, "expected.json"), json.stdout);
    assert.deepEqual([...new Set(codesOf(JSON.parse(json.stdout)))], [code]);
    assert.ok(fitsSchema(JSON.parse(json.stdout)), JSON.stringify(fitsSchema.errors));
    assert.deepEqual([text.code, text.stderr], [severity === "error" ? 1 : 0, ""]);
  });

  Deno.test(`${code}: its page shows the fixture's fault, and the mended example is clean`, async () => {
    const page = (await mops(`explain ${code}`)).stdout;
    for (const part of [summary, example.broken.split("\n")[0].trim()]) assert.ok(page.includes(part), part);
    const folder = await layOut(fixture, command());
    const isCommand = example.broken.startsWith("mops ");
    if (isCommand) assert.equal(command(), `$ ${example.broken}`);
    else mend(folder, example);
    const report = JSON.parse((await run(`${isCommand ? example.mended : command()} --json`, folder)).stdout);
    assert.deepEqual([report.status, report.findings], ["ok", []]);
  });
}
