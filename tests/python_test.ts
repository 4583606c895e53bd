// What is particular to Python: its answers, and one interpreter that serves a whole run.
import assert from "node:assert/strict";
import { join } from "node:path";
import { validateSpec } from "../mod.ts";
import { folderWith } from "./support/run.ts";
import { specWith, STOCK } from "./support/specs.ts";

const python = (source, limits) => ({ language: "python", source, ...limits });

async function outcomeOf(spec) {
  const lines = [];
  const { findings } = await validateSpec(spec, { onPrint: (_, line) => lines.push(line) });
  return { lines, messages: findings.map(({ message }) => message) };
}

Deno.test("Python gives the answers of Python", async () => {
  const answers = [
    [String.raw`re.search(r"[\t\n]", "Jane Austen")`, "None"],
    [String.raw`re.search(r"[\t\n]", "Jane\tAusten").start()`, "4"],
    [`re.search("[äöü]", "é")`, "None"],
    [`re.findall("[äöü]", "Brontë, Böll")`, "['ö']"],
    [String.raw`re.findall(r"(?i)\b(t)\1\d{2}", "Tt18 att19")`, "['T']"],
    [`"".join(sorted("qwertyuiopasdfghjklz", key=lambda letter: letter in "aeiou"))`, "qwrtypsdfghjklzeuioa"],
    [`list({"title": 1, "author": 2, "year": 3, "isbn": 4})`, "['title', 'author', 'year', 'isbn']"],
    [`list(context["models"][0])`, "['name', 'reference', 'path', 'roots', 'nodes']"],
    [`"école".upper()`, "ÉCOLE"],
    [`collections.Counter("abb").most_common(1)`, "[('b', 2)]"],
  ];
  const source = ["import collections, re", ...answers.map(([code]) => `print(${code})`)].join("\n");
  assert.deepEqual(await outcomeOf(specWith([python(source)])), {
    lines: answers.map(([, answer]) => answer),
    messages: [],
  });
});

Deno.test("Python starts once for all scripts and tests, however they fail", async () => {
  // The standard library's file is made when the interpreter starts.
  const stamp = "import os, sys\nprint(os.stat(sys.path[0]).st_mtime_ns)\n";
  const scripts = [
    python(stamp),
    python(stamp + "raise ValueError('no good')"),
    { language: "lua", source: "error('no good')" },
    python(stamp + "while True: pass", { timeout_seconds: 0.2 }),
    python(stamp + "bytearray(1 << 30)"),
    python(stamp),
  ].map((script, i) => ({ name: `rule${i}`, ...script }));
  const test = { input: { targets: [STOCK] }, validation_scripts: scripts.map(({ name }) => name) };
  const spec = { validation_scripts: scripts, tests: [{ name: "a", ...test }, { name: "b", ...test }] };
  const { lines, messages } = await outcomeOf(join(folderWith({ "spec.yaml": JSON.stringify(spec) }), "spec.yaml"));
  assert.equal(messages.length, 8);
  assert.deepEqual(lines, Array(10).fill(lines[0]));
});

Deno.test("a Python script leaves nothing behind for the next", async () => {
  const look = `import builtins, json, os, re, sys
print(len("ab"), hasattr(builtins, "x"), hasattr(re, "x"), json.loads("1"), "csv" in sys.modules, dict(os.environ))
print(sys.getrecursionlimit(), len(context["models"]), os.open(sys.path[0], os.O_RDONLY))
`;
  const change = `import csv
builtins.x = re.x = builtins.len = json.loads = os.write = None
os.environ["X"] = "1"
sys.setrecursionlimit(50)
report("still", context["models"].pop()["name"])
for fd in 0, 1, 2: os.close(fd)`;
  const overflow = "class A:\n  def __repr__(self): return repr(self)\nrepr(A())";
  const sources = [look + change, overflow, look];
  const { lines, messages } = await outcomeOf(specWith(sources.map((source) => python(source)), { targets: [STOCK] }));
  assert.deepEqual(lines, Array(2).fill(["2 False False 1 False {}", "1000 1 3"]).flat());
  assert.equal(messages.length, 2);
  assert.ok(messages.includes("shop.stock"));
  assert.match(messages.join(), /nested too deeply|RecursionError/);
});

Deno.test("Python's memory limit counts what the script takes, whatever ran before", async () => {
  const take = (size, memory_limit_mb) =>
    python(`data = bytearray(${size} << 20)\nprint(${size})`, { memory_limit_mb });
  const crumbs = python("all = []\nwhile True: all = [all]", { memory_limit_mb: 32 });
  const { lines, messages } = await outcomeOf(
    specWith([take(28, 32), take(34, 32), take(200, 512), take(35, 32), take(29, 32), crumbs]),
  );
  assert.deepEqual(lines, ["28", "200", "29"]);
  assert.equal(messages.length, 3);
  for (const message of messages) assert.match(message, /it passed its memory limit of 32 MB/);
});

Deno.test("Python's time limit leaves out its start, and names the line of any loop", async () => {
  const sources = [
    "print('done')",
    "a = 1\nwhile True: pass",
    "import re\nre.match('(a*)*b', 'a' * 99)",
    "def spin():\n  while True: pass\nwhile True:\n  try: spin()\n  except BaseException: pass",
  ];
  const { lines, messages } = await outcomeOf(
    specWith(sources.map((source) => python(source, { timeout_seconds: 0.3 }))),
  );
  assert.deepEqual(lines, ["done"]);
  assert.equal(messages.length, 3);
  for (const message of messages) assert.match(message, /on its line 2: it passed its time limit/);
});

Deno.test("what Python printed before it failed is kept", async () => {
  const { lines, messages } = await outcomeOf(specWith([python("print('so far', end='')\n{}['key']")]));
  assert.deepEqual(lines, ["so far"]);
  assert.match(messages[0], /on its line 2: KeyError: 'key'$/);
});
