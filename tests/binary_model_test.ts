// Binary models give what their XML twins give.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { openProject, validate } from "../mod.ts";
import { binaryOf, treeOf } from "./support/binary.ts";
import { child, externalRef, IMPORTS, localRef, model, named, nested, REGISTRY, root } from "./support/models.ts";
import { BOOKSHOP, copyOf, folderWith, mops, run, writeFiles, WRITING_MOPS } from "./support/run.ts";

const STUB = "6354ebe7-c22a-4a0f-ac54-50b52ab9b065/java:java.util(JDK/)";
const NAMES = [
  "plain",
  "",
  "a &amp; &lt;b> &quot;c&quot;",
  "tab&#9;line&#10;&#13;",
  "Café 😀 \ufeff",
  "é".repeat(40_000),
];
const TWIN = model(
  root("fZZZZZZZZZZ", NAMES.map((name, at) => child(`1${at}`, named(name))).join("")) +
    root("0", `<property role="pages" />${localRef("~a(b)")}${externalRef("ppl1:7Hn2cD9yM4a")}`) +
    root("~a(b)", `${named("plain")}<ref role="author" to="jdk:~List" resolve="List&lt;E>" />`) + nested(300),
  {
    sections: IMPORTS.replace("</imports>", `<import index="jdk" ref="${STUB}" implicit="true" /></imports>`) +
      REGISTRY,
  },
);

const open = (name, content) => {
  const folder = folderWith({ [name]: content });
  return openProject(folder).getModel(join(folder, name));
};
const findingsOf = async (bytes) => (await validate([join(folderWith({ "x.mpb": bytes }), "x.mpb")])).findings;

for (const version of [2, 3]) {
  Deno.test(`a binary model of version ${version} has the nodes and imports of its twin, and no lines`, async () => {
    const [binary, xml] = [await open("x.mpb", binaryOf(treeOf(TWIN), version)), await open("x.mps", TWIN)];
    const describe = ({ nodes, header }) => [
      header.imports.map(({ reference, isImplicit }) => [reference.text, isImplicit]),
      header.entries.map((entry) => [entry.id, entry.name, entry.get("flags")]).sort(),
      nodes.map((node) => ({
        ...node.toJSON(),
        file: 0,
        line: 0,
        parent: node.parent?.id,
        references: node.references.map((reference) => ({ ...reference, target: reference.target?.id })),
      })),
    ];
    assert.deepEqual(describe(binary), describe(xml));
    assert.deepEqual([binary.nodes.length, binary.roots[0].line], [309, undefined]);
  });
}

Deno.test("a character that XML cannot hold is replaced, and is no fault", async () => {
  const tree = treeOf(model(root("1", named("x"))));
  tree.roots[0].properties[0].value = "a\0b\x1b\ud800";
  assert.equal((await open("x.mpb", binaryOf(tree))).roots[0].name, "a\ufffdb\ufffd\ufffd");
  assert.deepEqual(await findingsOf(binaryOf(tree)), []);
});

Deno.test("faults in a binary model name their node, and have no location", async () => {
  const tree = treeOf(model(root("1", named("Emma") + localRef("1")) + root("2")));
  tree.roots[0].references[0].id = "9";
  tree.roots[1].id = "1";
  const findings = await findingsOf(binaryOf(tree));
  assert.deepEqual(findings.map(({ code }) => code).sort(), ["duplicate-node-id", "unresolved-local-reference"]);
  assert.match(findings.find(({ subject }) => subject === "9").message, /Book "Emma"/);
  assert.doesNotMatch(JSON.stringify(findings), /location/);
});

Deno.test("a broken binary model gives one finding with the cause", async () => {
  const good = binaryOf(treeOf(TWIN));
  for (
    const [bytes, cause] of [
      ["", /is empty/],
      [TWIN, /does not start as/],
      ["version https://git-lfs.github.com/spec/v1\n", /git lfs pull/],
      [good.with(6, 3), /version 300 is unknown/],
      [good.subarray(0, 2000), /truncated at byte 2000/],
      [Buffer.concat([good, Buffer.from("\n")]), /more follows its last node/],
      [good.with(-1, 0), /expected the end of a node/],
    ]
  ) {
    const findings = await findingsOf(bytes);
    assert.deepEqual(findings.map(({ code }) => code), ["malformed-binary-model"]);
    assert.match(findings[0].message, cause);
  }
});

Deno.test("a project's own binary model is checked, searched and scripted, and never written", async () => {
  const cwd = copyOf(BOOKSHOP), people = "solutions/shop/models/shop.people";
  writeFiles(cwd, { [`${people}.mpb`]: binaryOf(treeOf(Deno.readFileSync(join(cwd, `${people}.mps`)))) });
  Deno.removeSync(join(cwd, `${people}.mps`));
  for (
    const line of [
      "validate --recursive --layers project,semantic .",
      "validate --spec mops.yaml",
      "find instances Person",
    ]
  ) {
    assert.deepEqual(await mops(line, { cwd }), await mops(line, { cwd: BOOKSHOP }));
  }
  assert.match((await mops("validate --files-from -", { cwd, stdin: `${people}.mpb` })).stdout, /^OK .*people\.mpb/);
  const { code, stdout, stderr } = await run([...WRITING_MOPS, "format", `${people}.mpb`], { cwd });
  assert.deepEqual([code, /binary model, which mops does not write/.test(stdout + stderr)], [1, true]);
});
