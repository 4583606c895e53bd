// What a script sees, and what contains it, in each language.
import assert from "node:assert/strict";
import { join } from "node:path";
import { openProject, validateSpec } from "../mod.ts";
import { codesOf } from "./support/check.ts";
import { manyNodes, model, named, nested, root } from "./support/models.ts";
import { BOOKSHOP, folderWith, mops, ROOT } from "./support/run.ts";
import { specWith, STOCK } from "./support/specs.ts";

const SECRET = join(folderWith({ "secret.txt": "hidden" }), "secret.txt");

const SCRIPTS = {
  javascript: {
    describe: `for (const model of context.models) for (const n of model.nodes) {
  const links = n.references.map((r) => [r.role, r.model ?? "-", r.id, r.resolve ?? "-", r.target?.fileId ?? "-", r.broken ? 1 : 0].join(","));
  const values = Object.keys(n.properties).sort().map((name) => name + "=" + n.properties[name]);
  print([model.name, model.reference, model.path, model.roots.length, n.id, n.fileId, n.reference, n.concept, n.name ?? "-", n.role ?? "-",
    n.parent?.id ?? "-", n.children.length, n.file, n.line, ...values, ...links].join("|"));
  if (n.model !== model || n.children.some((child) => child.parent !== n)) throw new Error("not the same object");
}`,
    context: `report("seen", context.request.targets.length + " " + (context.response?.status ?? "none"))`,
    places: `const [model] = context.models;
report("at-node", model.nodes[1].name, model.nodes[1]); report("at-model", "m", model); report("nowhere", "n");`,
    deep: `const depth = (n) => 1 + Math.max(0, ...n.children.map(depth)); print(depth(context.models[0].roots[0]))`,
    print: `console.log("{\\u001b[2J"); print("b")`,
    fails: {
      throws: `report("first", "kept");\nthrow new Error("no good");`,
      "a syntax error": `let a;\nlet = = 1;`,
      "a wrong report": `let a;\nreport("code", "text", 5);`,
      "a bad code": `let a;\nreport("two words", "text");`,
      "a write": `let a;\ncontext.models[0].name = "x";`,
      "an async function": `async function check() { throw 1; }\ncheck();`,
      recursion: `let a;\nconst f = () => 1 + f(); f();`,
    },
    loops: [`let a;\nfor (a = Math.abs(0); a >= 0;) a++;`, `let a;\nfor (;;) { try { for (;;) {} } catch {} }`],
    hog: `const all = [];\nfor (;;) all.push("x".repeat(1e6) + all.length);`,
    escapes: [
      `Deno.readTextFileSync("${SECRET}")`,
      `require("fs")`,
      `process.env.HOME`,
      `fetch`,
      `std.open`,
      `report.constructor("return Deno")()`,
      `import("node:fs")`,
    ],
  },
  lua: {
    describe: `for _, model in ipairs(context.models) do for _, n in ipairs(model.nodes) do
  local cells = { model.name, model.reference, model.path, #model.roots, n.id, n.fileId, n.reference, n.concept, n.name or "-", n.role or "-",
    n.parent and n.parent.id or "-", #n.children, n.file, n.line }
  local names = {}
  for name in pairs(n.properties) do names[#names + 1] = name end
  table.sort(names)
  for _, name in ipairs(names) do cells[#cells + 1] = name .. "=" .. n.properties[name] end
  for _, r in ipairs(n.references) do
    cells[#cells + 1] = table.concat({ r.role, r.model or "-", r.id, r.resolve or "-", r.target and r.target.fileId or "-", r.broken and 1 or 0 }, ",")
  end
  print(table.concat(cells, "|"))
  assert(n.model == model)
  for _, child in ipairs(n.children) do assert(child.parent == n) end
end end`,
    context:
      `report("seen", #context.request.targets .. " " .. (context.response and context.response.status or "none"))`,
    places: `local model = context.models[1]
report("at-node", model.nodes[2].name, model.nodes[2]) report("at-model", "m", model) report("nowhere", "n")`,
    deep:
      `local function depth(n) return 1 + (n.children[1] and depth(n.children[1]) or 0) end print(depth(context.models[1].roots[1]))`,
    print: `print("{\\27[2J") print("b")`,
    fails: {
      throws: `report("first", "kept")\nerror("no good")`,
      "a syntax error": `local a\nlocal = = 1`,
      "a wrong report": `local a\nreport("code", "text", 5)`,
      "a bad code": `local a\nreport("two words", "text")`,
      "a write": `local a\ncontext.models[1].name = "x"`,
      "a thrown table": `local a\nerror({})`,
      "a yield": `local a\ncoroutine.yield()`,
      recursion: `local a\nlocal function f() return 1 + f() end f()`,
    },
    loops: [`local a\nwhile true do end`, `local a\nwhile true do pcall(function() while true do end end) end`],
    hog: `local all = {}\nwhile true do all[#all + 1] = ("x"):rep(1e6) .. #all end`,
    escapes: [
      `io.open("${SECRET}")`,
      `dofile("${SECRET}")`,
      `loadfile("${SECRET}")`,
      `os.getenv("HOME")`,
      `require("os")`,
      `local _ = package.loaded`,
      `debug.getregistry()`,
      `assert(load(string.dump(function() end), "x", "b"))`,
    ],
  },
  python: {
    describe: `for model in context["models"]:
  for n in model["nodes"]:
    links = [",".join([r["role"], r.get("model", "-"), r["id"], r.get("resolve", "-"), r["target"]["fileId"] if r["target"] else "-", str(int(r["broken"]))]) for r in n["references"]]
    values = [name + "=" + n["properties"][name] for name in sorted(n["properties"])]
    cells = [model["name"], model["reference"], model["path"], len(model["roots"]), n["id"], n["fileId"], n["reference"], n["concept"], n.get("name", "-"),
      n["role"] or "-", n["parent"]["id"] if n["parent"] else "-", len(n["children"]), n["file"], n["line"]]
    print("|".join(map(str, cells + values + links)))
    assert n["model"] is model and all(child["parent"] is n for child in n["children"])`,
    context:
      `report("seen", f"{len(context['request']['targets'])} " + (context["response"]["status"] if "response" in context else "none"))`,
    places: `model = context["models"][0]
report("at-node", model["nodes"][1]["name"], model["nodes"][1]); report("at-model", "m", model); report("nowhere", "n")`,
    deep:
      `def depth(n): return 1 + max([depth(c) for c in n["children"]], default=0)\nprint(depth(context["models"][0]["roots"][0]))`,
    print: `import sys\nprint("{\\x1b[2J")\nprint("b", end="", file=sys.stderr)`,
    fails: {
      throws: `report("first", "kept")\nraise ValueError("no good")`,
      "a syntax error": `a = 1\nb = = 1`,
      "a wrong report": `a = 1\nreport("code", "text", 5)`,
      "a bad code": `a = 1\nreport("two words", "text")`,
      "a write": `a = 1\ncontext["models"][0]["name"] = "x"`,
      "an exit": `import sys\nsys.exit(1)`,
      recursion: `a = 1\ndef f(): return 1 + f()\nf()`,
    },
    loops: [`a = 1\nwhile a > 0: a += 1`, `while True: pass`],
    hog: `all = []\nwhile True: all.append("x" * 1000000)`,
    escapes: [
      `open("${SECRET}")`,
      `open("/dev/tty", "w")`,
      `import os\nos.environ["HOME"]`,
      `import js`,
      `import pyodide_js`,
      `from pyodide.code import run_js\nrun_js("Deno")`,
      `import _pyodide_core`,
      `import ctypes`,
      `import socket\nsocket.socket()`,
      `import os\nos.system("true")`,
      `import os\nos.listdir("/")`,
      `open("note.txt", "w")`,
      `import sys\nopen(sys.path[0], "a")`,
    ],
  },
};

async function printedBy(script, input) {
  const lines = [];
  const report = await validateSpec(specWith([script], input), { onPrint: (_, line) => lines.push(line) });
  assert.deepEqual(report.findings.filter(({ layer }) => layer === "script"), []);
  return lines;
}

/** What the `describe` scripts print, from the library's own view. */
function describe(model) {
  return model.nodes.map((n) => {
    const links = n.references.map((
      r,
    ) => [r.role, r.model ?? "-", r.id, r.resolve ?? "-", r.target?.fileId ?? "-", +r.broken]);
    const values = Object.keys(n.properties).sort().map((name) => `${name}=${n.properties[name]}`);
    const own = [n.id, n.fileId, n.reference, n.concept, n.name ?? "-", n.role ?? "-", n.parent?.id ?? "-"];
    return [
      model.name,
      model.reference,
      model.path,
      model.roots.length,
      ...own,
      n.children.length,
      n.file,
      n.line,
      ...values,
      ...links,
    ].join("|");
  });
}

function lineOf(spec, { location }) {
  return Deno.readTextFileSync(spec).split("\n")[location.line - 1].slice(location.column - 1);
}

for (const [language, scripts] of Object.entries(SCRIPTS)) {
  Deno.test(`${language}: a script sees the models as the library does`, async () => {
    const awkward = named("a &quot;\\&quot; ]] %s \u{1F4DA} é") + '<ref role="sequel" node="9" />';
    const folder = folderWith({ "m.mps": model(root("1", awkward) + manyNodes(600)) });
    for (const project of [BOOKSHOP, folder]) {
      const { targets } = await validateSpec(specWith([], { targets: [project], recursive: true }));
      const opened = openProject(project);
      const models = [];
      for (const { target } of targets) models.push(await opened.getModel(target));
      const lines = await printedBy({ language, source: scripts.describe }, { targets: [project], recursive: true });
      assert.ok(lines.length > 30);
      assert.deepEqual(lines, models.flatMap(describe));
    }
  });

  Deno.test(`${language}: only an after script sees the response`, async () => {
    const script = { language, source: scripts.context, required: false };
    const report = await validateSpec(specWith([script, { ...script, execution_phase: "before" }]));
    assert.deepEqual(report.findings.map(({ source, message }) => `${source}: ${message}`), [
      "rule0: 1 ok",
      "rule1: 1 none",
    ]);
  });

  Deno.test(`${language}: a finding lies at its node, its model or its script`, async () => {
    const spec = specWith([{ language, source: scripts.places }], { targets: [STOCK] });
    const [atModel, atNode, nowhere] = (await validateSpec(spec)).findings;
    assert.deepEqual([atModel.code, atModel.file, atModel.location], ["at-model", `${STOCK}/.model`, {
      line: 2,
      column: 1,
    }]);
    const { severity, layer, source, message, target, node } = atNode;
    assert.deepEqual([severity, layer, source, message, target, node.id], [
      "error",
      "script",
      "rule0",
      "Emma",
      STOCK,
      "5Kq0aB7xL2b",
    ]);
    assert.match(lineOf(atNode.file, atNode), /^<node concept="2book0" id="5Kq0aB7xL2b"/);
    assert.deepEqual([nowhere.file, lineOf(spec, nowhere)], [spec, "name: rule0"]);
  });

  Deno.test(`${language}: a script can recurse through a tree as deep as the deepest real one`, async () => {
    const targets = [join(folderWith({ "m.mps": model(nested(70)) }), "m.mps")];
    assert.deepEqual(await printedBy({ language, source: scripts.deep }, { targets }), ["70"]);
  });

  Deno.test(`${language}: what a script prints goes to stderr, as plain text`, async () => {
    const { code, stdout, stderr } = await mops([
      "validate",
      "--json",
      "--spec",
      specWith([{ language, source: scripts.print }]),
    ]);
    assert.deepEqual([code, JSON.parse(stdout).status, stderr], [0, "ok", "[rule0] {\\u001b[2J\n[rule0] b\n"]);
  });

  Deno.test(`${language}: each way to fail gives script-failed at its line, and the next script still runs`, async () => {
    const sources = Object.values(scripts.fails);
    const spec = specWith([...sources, scripts.context].map((source) => ({ language, source })));
    const { findings } = await validateSpec(spec);
    const failures = findings.filter(({ code }) => code === "script-failed");
    assert.deepEqual(failures.map((finding) => lineOf(spec, finding)), sources.map((source) => source.split("\n")[1]));
    assert.match(failures[0].message, /^Script "rule0" failed on its line 2: .*no good$/);
    assert.deepEqual(codesOf({ findings }).filter((code) => code !== "script-failed"), ["first", "seen"]);
  });

  Deno.test(`${language}: an endless loop and a memory hog are stopped`, async () => {
    const { findings } = await validateSpec(specWith([
      ...scripts.loops.map((source) => ({ language, source, timeout_seconds: 0.5 })),
      { language, source: scripts.hog, memory_limit_mb: 64, required: false },
      { language, source: scripts.context },
    ]));
    assert.match(findings[0].message, /on its line 2: it passed its time limit of 0.5 seconds/);
    assert.match(findings[1].message, /it passed its time limit/);
    assert.match(findings[2].message, /on its line 2: it passed its memory limit of 64 MB/);
    assert.deepEqual(findings.map(({ severity }) => severity), ["error", "error", "warning", "error"]);
    assert.equal(findings[3].code, "seen");
  });

  // The tests run with every permission, so only the sandbox stands in the way.
  Deno.test(`${language}: files, the environment, the network and the host are out of reach`, async () => {
    const { findings } = await validateSpec(specWith(scripts.escapes.map((source) => ({ language, source }))));
    assert.equal(findings.length, scripts.escapes.length);
    for (const { message } of findings) {
      assert.match(
        message,
        /is not defined|not a function|nil value|binary chunk|Permission denied|(Import|ModuleNotFound|Key)Error|not open to scripts/,
      );
    }
  });
}

Deno.test("a flood of findings or of output is cut off", async () => {
  const language = "javascript";
  const { findings } = await validateSpec(
    specWith([{ language, source: 'for (;;) report("a", "b")', timeout_seconds: 100 }]),
  );
  assert.match(
    findings.map(({ message }) => message).join(),
    /^Script "rule0" failed: it made more than 100,000 findings$/,
  );
  const lines = await printedBy({ language, source: 'for (let i = 0; i < 5000; i++) print("x".repeat(1000))' });
  assert.ok(lines.length < 1100 && lines.at(-1) === "(further output is dropped)");
});

Deno.test("a JavaScript rule may return early", async () => {
  assert.deepEqual(await printedBy({ language: "javascript", source: "print(1); return; print(2) // end" }), ["1"]);
});

Deno.test("a script that catches its interruption has still passed its time limit", async () => {
  const source = "a = 1\ntry:\n  while a > 0: a += 1\nexcept: pass";
  const { findings } = await validateSpec(specWith([{ language: "python", source, timeout_seconds: 0.2 }]));
  assert.match(findings[0].message, /time limit/);
});

Deno.test("a loop that cannot be interrupted does not keep the caller's process alive", async () => {
  const loops = { python: "sum(range(1 << 62))", lua: 'string.find(("a"):rep(30000), ".-.-.-.-b")' };
  const spec = specWith(
    Object.entries(loops).map(([language, source]) => ({ language, source, timeout_seconds: 0.2 })),
  );
  const args = [
    "eval",
    'import { validateSpec } from "./mod.ts"; console.log((await validateSpec(Deno.args[0])).status)',
    spec,
  ];
  const { success, stdout } = await new Deno.Command(Deno.execPath(), {
    args,
    cwd: ROOT,
    signal: AbortSignal.timeout(60_000),
  }).output();
  assert.deepEqual([success, new TextDecoder().decode(stdout)], [true, "failed\n"]);
});

Deno.test("scripts share no state", async () => {
  const sources = {
    javascript: "print(typeof x); x = 1",
    lua: "print(x) x = 1",
    python: "import sys\nprint(sys.argv)\nsys.argv.append(1)",
  };
  for (const [language, source] of Object.entries(sources)) {
    const lines = [];
    await validateSpec(specWith([{ language, source }, { language, source }]), {
      onPrint: (_, line) => lines.push(line),
    });
    assert.deepEqual(lines, [lines[0], lines[0]]);
  }
});

Deno.test("an error in onPrint reaches the caller", async () => {
  const onPrint = () => {
    throw new RangeError("from the caller");
  };
  await assert.rejects(validateSpec(specWith([{ language: "lua", source: "print(1)" }]), { onPrint }), RangeError);
});
