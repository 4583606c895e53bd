// `code run`, in each language.
import assert from "node:assert/strict";
import { runCode } from "../mod.ts";
import { bookshop, EMMA, filesIn, sketch } from "./support/edits.ts";
import { BOOKSHOP, mops, run, writeFiles, WRITING_MOPS } from "./support/run.ts";

const STOCK = "r:7d1c52a0-3b6e-4f19-8a44-90c2e5b7d301(shop.stock)", EMMA_ID = "6636617730080837771";
const NAME = 'Ä "é"\\\n😀';

const SCRIPTS = {
  javascript: {
    file: "a.js",
    source: String.raw`const emma = getNode(getModel("shop.stock"), "5Kq0aB7xL2b");
      const [usage] = findUsages(emma, { scope: ["shop"] });
      edit([{ op: "addRoot", model: getModel("shop.people"), concept: "Person", as: "p", children: [] }]);
      edit(findInstances("Book", {}).map((book) => ({ op: "setReference", target: book, role: "author", to: "$p" })));
      edit([{ op: "setProperty", target: "$p", name: "name", value: 'Ä "é"\\\n😀' }]);
      let caught;
      try { findInstances("Bok"); } catch (error) { caught = error.message; }
      print(findRootsByName("JA")[0].name, findInstances("Item", { exact: true }).length);
      return { caught, emma, half: 0.5, usage: [usage.role, usage.owner.name, getNode(emma) === emma] };`,
    wrong: `edit([{ op: "delete", target: "${EMMA}" }]);\nedit([{ op: "delete" }]);`,
    circular: "const a = []; a.push(a); return a;",
  },
  lua: {
    file: "a.lua",
    source: String.raw`local emma = getNode(getModel("shop.stock"), "5Kq0aB7xL2b")
      local usage = findUsages(emma, { scope = { "shop" } })[1]
      edit({ { op = "addRoot", model = getModel("shop.people"), concept = "Person", as = "p", children = {} } })
      for _, book in ipairs(findInstances("Book", {})) do
        edit({ { op = "setReference", target = book, role = "author", to = "$p" } })
      end
      edit({ { op = "setProperty", target = "$p", name = "name", value = 'Ä "é"\\\n😀' } })
      local _, caught = pcall(findInstances, "Bok")
      print(findRootsByName("JA")[1].name .. " " .. #findInstances("Item", { exact = true }))
      return { caught = caught, emma = emma, half = 0.5, usage = { usage.role, usage.owner.name, getNode(emma) == emma } }`,
    wrong: `edit({ { op = "delete", target = "${EMMA}" } })\nedit({ { op = "delete" } })`,
    circular: "local a = {} a[1] = a return a",
  },
  python: {
    file: "a.py",
    source: String.raw`emma = getNode(getModel("shop.stock"), "5Kq0aB7xL2b")
[usage] = findUsages(emma, {"scope": ["shop"]})
edit([dict(op="addRoot", model=getModel("shop.people"), concept="Person", children=[]) | {"as": "p"}])
edit([dict(op="setReference", target=book, role="author", to="$p") for book in findInstances("Book", {})])
edit([dict(op="setProperty", target="$p", name="name", value='Ä "é"\\\n😀')])
try: findInstances("Bok")
except ValueError as error: caught = str(error)
print(findRootsByName("JA")[0]["name"], len(findInstances("Item", exact=True)))
result = dict(caught=caught, emma=emma, half=0.5, usage=[usage["role"], usage["owner"]["name"], getNode(emma) is emma])`,
    wrong: `edit([dict(op="delete", target="${EMMA}")])\nedit([dict(op="delete")])`,
    circular: "result = []; result.append(result)",
  },
};

for (const [language, { file, source, wrong, circular }] of Object.entries(SCRIPTS)) {
  Deno.test(`a ${language} script queries, edits and gives a result`, async () => {
    const cwd = await bookshop("standalone");
    writeFiles(cwd, { [file]: source });
    const { code, stdout, stderr } = await run([...WRITING_MOPS, "code", "run", file], { cwd });
    assert.deepEqual([code, stderr], [0, "Jane Austen 1\n"], stdout);
    const { result: { caught, ...result }, edit } = JSON.parse(stdout);
    assert.deepEqual(result, { emma: `${STOCK}/${EMMA_ID}`, half: 0.5, usage: ["book", "StaffPick", true] });
    assert.match(caught, /^findInstances: CONCEPT_NOT_FOUND: .*shop.lang.structure.Book/);
    assert.deepEqual([edit.saved, Object.keys(edit.created)], [true, ["p"]]);
    assert.equal(await sketch(cwd, EMMA), `Book:Emma(author>${NAME} Price:12)`);
  });

  Deno.test(`a ${language} script that fails changes nothing`, async () => {
    const projectRoot = await bookshop(), before = filesIn(projectRoot);
    assert.deepEqual(await runCode(wrong, { language, projectRoot, constraints: "advisory" }), {
      status: "failed",
      result: null,
      error: {
        message: `${
          { javascript: "Error: ", lua: "", python: "ValueError: " }[language]
        }edit: operations[0] lacks the key target`,
        line: 2,
      },
    });
    assert.match((await runCode(circular, { language, projectRoot })).error.message, /circular|holds itself/i);
    assert.deepEqual(filesIn(projectRoot), before);
  });
}

Deno.test("a script's batch is blocked like any other, and its time is limited", async () => {
  const options = { language: "javascript", projectRoot: await bookshop() }, before = filesIn(options.projectRoot);
  const { status, edit } = await runCode(`edit([{ op: "delete", target: "${EMMA}" }])`, options);
  assert.deepEqual([status, edit.violations.length], ["failed", 1]);
  await assert.rejects(runCode('edit([{ op: "delete", target: "$a" }])', options), {
    code: "NODE_NOT_FOUND",
    operation: 0,
  });
  const late = await runCode(`edit([{ op: "delete", target: "${EMMA}" }]); for (;;);`, {
    ...options,
    timeoutSeconds: 0.2,
  });
  assert.match(late.error.message, /time limit .*\(--timeout-seconds\)$/);
  assert.deepEqual(filesIn(options.projectRoot), before);
});

Deno.test("a script from stdin needs its language, and a dry run no leave to write", async () => {
  const options = { cwd: BOOKSHOP, stdin: "return #context.project" };
  assert.equal((await mops("code run --dry-run", options)).code, 2);
  assert.deepEqual(JSON.parse((await mops("code run --dry-run --language lua", options)).stdout), {
    status: "ok",
    result: 4,
  });
});

Deno.test("only an explicit null clears, and a slip that yields no value fails the script", async () => {
  const projectRoot = await bookshop(), before = filesIn(projectRoot);
  const setting = {
    javascript: (value) => `edit([{ op: "setProperty", target: "${EMMA}", name: "pages", value: ${value} }])`,
    lua: (value) => `edit({ { op = "setProperty", target = "${EMMA}", name = "pages", value = ${value} } })`,
  };
  const slips = { javascript: ["undefined", "NaN", "1 / 0", "print"], lua: ["nil", "0 / 0", "print"] };
  for (const language in setting) {
    for (const value of slips[language]) {
      const { error } = await runCode(setting[language](value), { language, projectRoot });
      assert.match(error.message, /to clear, give null|cannot be written as JSON/, value);
    }
    const { edit } = await runCode(setting[language]("null"), { language, projectRoot, dryRun: true });
    assert.equal(edit.files.length, 1);
  }
  const lost = `edit([{ op: "setReference", target: "${EMMA}", role: "author", to: findRootsByName("Nobody")[0] }])`;
  assert.match((await runCode(lost, { language: "javascript", projectRoot })).error.message, /the "to" of/);
  assert.deepEqual(filesIn(projectRoot), before);
});
