// The files in docs/recipes, run as their hosts would run them.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { load } from "js-yaml";
import { child, localRef, model, REGISTRY, root } from "./support/models.ts";
import { BOOKSHOP, copyOf, folderWith, lacks, replaceIn, ROOT, shell, writeFiles } from "./support/run.ts";

const read = (path) => Deno.readTextFileSync(join(ROOT, path));
const CLASSICS = "solutions/shop/models/shop.stock/Classics.mpsr";
const INSTALL_HOOKS = `git init -q -b main
for hook in pre-commit pre-merge-commit; do cp '${ROOT}/docs/recipes/git-hook.sh' .git/hooks/$hook; done`;

function brokenBookshop() {
  const cwd = copyOf(BOOKSHOP);
  replaceIn(join(cwd, CLASSICS), 'id="5Kq0aB7xL2b"', 'id="5Kq0aB7xL2x"');
  return cwd;
}

Deno.test(
  "the git hook stops a merge without conflicts that loses a registry entry",
  { ignore: lacks("git") },
  async () => {
    const pages = '\n<property role="pages" value="1" />\n';
    const books = (first, last) => [root("1", first), root("2"), root("3"), root("4"), root("5", last)].join("\n");
    const cwd = folderWith({ "m.mps": model(books(pages, "")) });
    const succeeds = async (script) => assert.equal((await shell(script, { cwd })).code, 0, script);
    await succeeds(`${INSTALL_HOOKS}; git add .; git commit -qm start; git checkout -qb topic`);
    // One side adds a use. The other removes the only use, so MPS drops the entry.
    writeFiles(cwd, { "m.mps": model(books(pages, pages)) });
    await succeeds("git commit -qam add; git checkout -q main");
    writeFiles(cwd, { "m.mps": model(books("", "")).replace(/.*name="pages".*\n/.exec(REGISTRY)[0], "") });
    await succeeds("git commit -qam remove");
    const { code, stdout, stderr } = await shell("git merge --no-edit topic", { cwd });
    assert.doesNotMatch(stdout, /CONFLICT/);
    assert.match(stderr, /m\.mps:\d+:\d+: error unknown-role-index: .*"pages"/);
    assert.equal(code, 1);
  },
);

Deno.test("the git hook judges what is staged, whole models included", { ignore: lacks("git") }, async () => {
  const cwd = copyOf(BOOKSHOP);
  assert.equal((await shell(`${INSTALL_HOOKS}; git add .; git commit -qm start`, { cwd })).code, 0);
  assert.match((await shell(`git rm -q ${CLASSICS}; git commit -m x`, { cwd })).stderr, /unresolved-local-reference/);
  writeFiles(cwd, { "m.mps": model(root("1", localRef("2"))) });
  await shell(`git checkout HEAD ${CLASSICS}; git add .`, { cwd });
  writeFiles(cwd, { "m.mps": model(root("1", child("2"))) });
  assert.equal((await shell("git commit -m x", { cwd })).code, 1);
  assert.equal((await shell("git commit -am x", { cwd })).code, 0);
  assert.equal(
    (await shell("git rm -q m.mps; git commit -m x; echo > notes; git add .; git commit -m y", { cwd })).code,
    0,
  );
});

Deno.test("the hook for the pre-commit framework selects model files and checks their model", async () => {
  const [{ entry, files }] = load(read(".pre-commit-hooks.yaml"));
  const paths = ["a.mps", "m/.model", ".model", "m/A.mpsr", ".mps/modules.xml", "a.model", "a.mpl"];
  assert.deepEqual(paths.filter((path) => new RegExp(files).test(path)), paths.slice(0, 4));
  assert.equal((await shell(`${entry} ${CLASSICS}`, { cwd: BOOKSHOP })).code, 0);
  assert.match((await shell(`${entry} ${CLASSICS}`, { cwd: brokenBookshop() })).stdout, /StaffPick.*unresolved-local/);
});

Deno.test("the agent hook hands findings back on stderr, with status 2", async () => {
  const { command } = JSON.parse(read("docs/recipes/agent-settings.json")).hooks.PostToolUse[0].hooks[0];
  const cwd = brokenBookshop();
  // Only mops is left on the PATH.
  const afterEditing = (path) =>
    shell(`PATH=\${PATH%%:*}; ${command}`, { cwd, stdin: JSON.stringify({ tool_input: { file_path: path } }) });
  const { code, stderr } = await afterEditing(join(cwd, CLASSICS));
  assert.deepEqual([code, /unresolved-local-reference/.test(stderr)], [2, true]);
  assert.equal((await afterEditing(join(BOOKSHOP, CLASSICS))).code, 0);
  assert.equal((await afterEditing(join(cwd, "solutions/shop/shop.msd"))).code, 0);
  for (const stdin of ['{"tool_input":{}}', '{"tool_input":']) {
    assert.equal((await shell(command, { cwd, stdin })).code, 2);
  }
});

Deno.test("the GitHub job installs mops from a git URL and annotates a fault", { ignore: lacks("git") }, async () => {
  const origin = folderWith();
  await shell(
    `cp -r '${ROOT}'/cli.ts '${ROOT}'/deno.* '${ROOT}'/lib '${ROOT}'/workers .; git init -q; git add .; git commit -qm mops`,
    { cwd: origin },
  );
  const { steps } = load(read("docs/recipes/github-actions.yml")).jobs.validate;
  const PATH = `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`;
  const { code, stdout, stderr } = await shell(steps.map((step) => step.run ?? "").join("\n"), {
    cwd: brokenBookshop(),
    env: { MOPS_GIT_URL: `file://${origin}`, RUNNER_TEMP: folderWith(), PATH },
  });
  assert.match(stdout, /^::error file=solutions\/.*StaffPick\.mpsr,line=\d+,col=\d+,title=unresolved-local/m, stderr);
  assert.equal(code, 1);
});
