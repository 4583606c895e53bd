// The files in docs/recipes, run as their hosts would run them.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { load } from "js-yaml";
import { commandsIn } from "./support/commands.ts";
import { model, REGISTRY, root } from "./support/models.ts";
import { BOOKSHOP, copyOf, folderWith, replaceIn, ROOT, shell, writeFiles } from "./support/run.ts";

const read = (path) => Deno.readTextFileSync(join(ROOT, path));
const CLASSICS = "solutions/shop/models/shop.stock/Classics.mpsr";
const INSTALL_HOOKS = commandsIn(read("docs/recipes.md"))[0].command;
const FIRST_COMMIT = `git init -q -b main\n${INSTALL_HOOKS}git add .; git commit -qm start`;

/** A checkout whose last commit is sound, and whose working tree is not. */
async function brokenBookshop() {
  const cwd = copyOf(BOOKSHOP);
  await shell("git init -q; git add .; git commit -qm start", { cwd });
  replaceIn(join(cwd, CLASSICS), 'id="5Kq0aB7xL2b"', 'id="5Kq0aB7xL2x"');
  return cwd;
}

/** On `topic` a use is added. On `main` the only use is removed, so MPS drops its registry entry. */
async function branchesThatLoseAnEntry() {
  const pages = '\n<property role="pages" value="1" />\n';
  const uses = `<languages><use id="${
    /language id="([^"]+)/.exec(REGISTRY)[1]
  }" name="shop.lang" version="0" /></languages>`;
  const books = (first, last) =>
    model([root("1", first), root("2"), root("3"), root("4"), root("5", last)].join("\n"))
      .replace("<registry>", `${uses}<registry>`);
  const cwd = folderWith({ "m.mps": books(pages, "") });
  const succeeds = async (script) => assert.equal((await shell(script, { cwd })).code, 0, script);
  await succeeds(`${FIRST_COMMIT}; git checkout -qb topic`);
  writeFiles(cwd, { "m.mps": books(pages, pages) });
  await succeeds("git commit -qam add; git checkout -q main");
  writeFiles(cwd, { "m.mps": books("", "").replace(/.*name="pages".*\n/.exec(REGISTRY)[0], "") });
  await succeeds("git commit -qam remove");
  return cwd;
}
const LOST_ENTRY = /m\.mps:\d+:\d+: error unknown-role-index: .*"pages"/;

Deno.test("the git hook stops a merge without conflicts that loses a registry entry", async () => {
  const { code, stdout, stderr } = await shell("git merge --no-edit topic", { cwd: await branchesThatLoseAnEntry() });
  assert.doesNotMatch(stdout, /CONFLICT/);
  assert.match(stderr, LOST_ENTRY);
  assert.equal(code, 1);
});

Deno.test("the git hook stops the push of such a rebase", async () => {
  const [origin, cwd] = [await branchesThatLoseAnEntry(), folderWith()];
  const pushed = await shell(
    `git clone -q '${origin}' .\n${INSTALL_HOOKS}git checkout -q topic; git push -q origin HEAD:a`,
    { cwd },
  );
  assert.equal(pushed.code, 0, pushed.stderr);
  const { code, stdout } = await shell("git rebase -q main; git push origin HEAD:b", { cwd });
  assert.match(stdout, LOST_ENTRY);
  assert.equal(code, 1);
});

Deno.test("the hook for pushes judges the pushed commits, from the first push to the deletion of a branch", async () => {
  const [origin, cwd] = [folderWith(), copyOf(BOOKSHOP)];
  const breaking = `sed 's/"474"/"many"/' ${CLASSICS} > .git/broken; cp .git/broken ${CLASSICS}`;
  const steps = [
    [`${FIRST_COMMIT}; git init -q --bare '${origin}'; git remote add origin '${origin}'; git push origin main`, 0],
    [`git checkout -qb bad; ${breaking}; git commit -qnam bad; git checkout -q main; git push origin main:a bad`, 1],
    [`git checkout -q bad; git checkout main ${CLASSICS}; git push origin bad`, 1],
    [
      `git checkout -qf main; echo > notes; git add .; git commit -qm good; ${breaking}; git add .; git push origin main`,
      0,
    ],
    ["git push origin main:gone && git push origin :gone", 0],
  ];
  for (const [script, status] of steps) {
    const { code, stdout, stderr } = await shell(script, { cwd });
    assert.deepEqual([code, /invalid-property-value/.test(stdout)], [status, status === 1], script + stdout + stderr);
  }
});

Deno.test("the git hook judges what is staged, whole models included", async () => {
  const cwd = copyOf(BOOKSHOP);
  assert.equal((await shell(FIRST_COMMIT, { cwd })).code, 0);
  assert.match((await shell(`git rm -q ${CLASSICS}; git commit -m x`, { cwd })).stderr, /unresolved-local-reference/);
  await shell(`git checkout HEAD ${CLASSICS}`, { cwd });
  replaceIn(join(cwd, CLASSICS), '"474"', '"many"');
  await shell("git add .", { cwd });
  replaceIn(join(cwd, CLASSICS), '"many"', '"475"');
  assert.equal((await shell("git commit -m x", { cwd })).code, 1);
  assert.equal((await shell("git commit -am x; echo > notes; git add .; git commit -m y", { cwd })).code, 0);
});

Deno.test("the hooks for the pre-commit framework find a staged fault", async () => {
  const [check, { entry, files }] = load(read(".pre-commit-hooks.yaml"));
  const paths = ["a.mps", "m/.model", ".model", "m/A.mpsr", ".mps/modules.xml", "a.model", "a.mpl"];
  assert.deepEqual(paths.filter((path) => new RegExp(files).test(path)), paths.slice(0, 4));
  const cwd = await brokenBookshop();
  assert.equal((await shell(check.entry, { cwd })).code, 0);
  for (const command of [`${entry} ${CLASSICS}`, `git add .; ${check.entry}`]) {
    assert.match((await shell(command, { cwd })).stdout, /StaffPick.*unresolved-local/);
  }
});

Deno.test("the agent hook hands findings back on stderr, with status 2", async () => {
  const { command } = JSON.parse(read("docs/recipes/agent-settings.json")).hooks.PostToolUse[0].hooks[0];
  const cwd = await brokenBookshop();
  const { code, stderr } = await shell(command, { cwd });
  assert.deepEqual([code, /unresolved-local-reference/.test(stderr)], [2, true]);
  // Outside git, with only mops left on the PATH.
  const alone = `PATH=\${PATH%%:*}; ${command.replace("--since HEAD", "--files-from -")}`;
  const afterEditing = async (path) =>
    (await shell(alone, { cwd, stdin: JSON.stringify({ tool_input: { file_path: join(cwd, path) } }) })).code;
  assert.deepEqual([await afterEditing(CLASSICS), await afterEditing("mops.yaml")], [2, 0]);
  for (const stdin of ['{"tool_input":{}}', '{"tool_input":']) {
    assert.equal((await shell(alone, { cwd, stdin })).code, 2);
  }
  assert.equal((await shell(`git checkout -q .; ${command}`, { cwd })).code, 0);
});

Deno.test("the GitHub job installs mops from a git URL and annotates a fault", async () => {
  const origin = folderWith();
  await shell(
    `cp -r '${ROOT}'/cli.ts '${ROOT}'/deno.* '${ROOT}'/lib '${ROOT}'/workers .; git init -q; git add .; git commit -qm mops`,
    { cwd: origin },
  );
  const { steps } = load(read("docs/recipes/github-actions.yml")).jobs.check;
  const PATH = `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`;
  const { code, stdout, stderr } = await shell(
    ["git commit -qam break", ...steps.map((step) => step.run ?? "")].join("\n"),
    {
      cwd: await brokenBookshop(),
      env: { MOPS_GIT_URL: `file://${origin}`, RUNNER_TEMP: folderWith(), PATH },
    },
  );
  assert.match(stdout, /^::error file=solutions\/.*StaffPick\.mpsr,line=\d+,col=\d+,title=unresolved-local/m, stderr);
  assert.equal(code, 1);
});
