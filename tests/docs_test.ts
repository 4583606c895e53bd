// What the docs show must be what ships.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { COMMANDS } from "../lib/cli/commands.ts";
import { CATALOGUE } from "../lib/findings/catalogue.ts";
import { FIELDS } from "../lib/scripts/api.ts";
import { INPUT_KEYS } from "../lib/spec/schema.ts";
import { assertCommandsWork, commandsIn } from "./support/commands.ts";
import { assertFileHolds } from "./support/golden.ts";
import { BOOKSHOP, copyOf, mops, ROOT, run, shell, writeFiles } from "./support/run.ts";

const read = (path) => Deno.readTextFileSync(join(ROOT, path));
const PAGES = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`);

for (
  const page of ["validate", "check", "recipes", "queries", "rendering", "libraries", "editing", "merging", "scripts"]
) {
  Deno.test(`the commands in docs/${page}.md work, and print what it shows`, async () => {
    await assertCommandsWork(commandsIn(read(`docs/${page}.md`)));
  });
}

Deno.test("the README's example passes, and its sample output is real", async () => {
  assert.equal((await run([Deno.execPath(), "task", "example"])).code, 0);
  const edit = (from, to) => `sed -i.old 's|${from}|${to}|' solutions/shop/models/shop.stock/Classics.mpsr`;
  const driver = commandsIn(read("docs/merging.md")).find(({ command }) => command.includes(".driver")).command;
  const preludes = [
    edit("3zA84rV6w0m/", ""),
    "",
    `${driver}git checkout -qb topic; ${edit("474", "480")}; git commit -qam a
    git checkout -q main; ${edit("474", "490")}; git commit -qam b`,
  ];
  const shown = commandsIn(read("README.md")).filter(({ output }) => output);
  assert.equal(shown.length, preludes.length);
  for (const [at, { command, output }] of shown.entries()) {
    const cwd = copyOf(BOOKSHOP);
    await shell(`git init -qb main; mops format .; git add .; git commit -qm start\n${preludes[at]}`, { cwd });
    assert.equal((await shell(command, { cwd })).stdout, output);
  }
});

Deno.test("the specs in the docs and in mops explain run", async () => {
  const [, shown] = /^```yaml\n(.*?)^```/ms.exec(read("docs/scripts.md"));
  const [explained] = (await mops("explain spec")).stdout.match(/^ {2}validation_scripts.*?\n\n/ms);
  const cwd = copyOf(BOOKSHOP);
  for (const spec of [shown, explained]) {
    writeFiles(cwd, { "spec.yaml": spec });
    assert.match((await mops("validate --spec spec.yaml", { cwd })).stdout, /^OK test "shipped-models" \(1 script\)\n/);
  }
});

Deno.test("the library's examples run", async () => {
  const { code, stdout } = await run([Deno.execPath(), "test", "--doc", "--allow-read", "docs/library.md", "lib"], {
    env: { NO_COLOR: "1" },
  });
  assert.deepEqual([code, /ok \| \d+ passed/.test(stdout)], [0, true], stdout);
});

Deno.test("docs/codes.md lists the catalogue", () => {
  const rows = [...CATALOGUE].map(([code, { severity, unread, layer, summary }]) =>
    `| \`${code}\` | ${severity}${unread ? ", fixed" : ""} | ${layer} | ${summary.replace(/<\w+>/g, "`$&`")} |\n`
  );
  const [introduction] = read("docs/codes.md").split(/(?<=\| --- \|\n)/);
  assertFileHolds(join(ROOT, "docs/codes.md"), introduction + rows.join(""));
});

Deno.test("the docs name every option, key and field", () => {
  const text = PAGES.map(read).join("\n");
  const options = Object.values(COMMANDS).flatMap(({ options = {} }) => Object.keys(options))
    .map((name) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`);
  const names = [...INPUT_KEYS, ...Object.values(FIELDS).flatMap(Object.keys)].map((name) => `\`${name}\``);
  assert.deepEqual([...options, ...names].filter((name) => !text.includes(name)), []);
});

Deno.test("every link leads to a file, and the README links every page", () => {
  for (const page of ["README.md", ...PAGES]) {
    for (const [, path, anchor] of read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)/g)) {
      const linked = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(join(ROOT, linked)), `${page}: ${path}`);
      const anchors = read(linked).match(/(?<=^#+ ).*/gm)?.map((title) =>
        title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
      );
      assert.ok(!anchor || anchors.includes(anchor), `${page}: ${path}#${anchor}`);
    }
  }
  assert.deepEqual(PAGES.filter((page) => !read("README.md").includes(`(${page})`)), []);
});

Deno.test("imports run one way, as docs/architecture.md lists the folders", () => {
  const order = read("docs/architecture.md").match(/(?<=^\| `)\w+/gm);
  const files = readdirSync(join(ROOT, "lib"), { recursive: true }).filter((path) => path.endsWith(".ts"));
  const rankOf = (path) => path.includes("/") ? order.indexOf(path.split("/")[0]) : order.length;
  for (const file of files) {
    assert.ok(rankOf(file) >= 0, `${file} is in no listed folder`);
    for (const [, specifier] of read(`lib/${file}`).matchAll(/(?:from |import\()"(\.[^"]+)"/g)) {
      const imported = join(dirname(file), specifier);
      assert.ok(imported.startsWith("../workers/") || rankOf(imported) >= rankOf(file), `${file} imports ${imported}`);
    }
  }
});

Deno.test("no files import each other in a circle", () => {
  const done = new Set();
  const visit = (file, path) => {
    assert.ok(!path.includes(file), [...path.slice(path.indexOf(file)), file].join(" > "));
    if (done.has(file)) return;
    for (const [, specifier] of read(file).matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)) {
      if (existsSync(join(ROOT, dirname(file), specifier))) visit(join(dirname(file), specifier), [...path, file]);
    }
    done.add(file);
  };
  for (const file of readdirSync(join(ROOT, "lib"), { recursive: true })) {
    if (file.endsWith(".ts")) visit(`lib/${file}`, []);
  }
});
