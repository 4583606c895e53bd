import assert from "node:assert/strict";
import { parseModelReference } from "../lib/mps/references.ts";
import { hashOfLong, importIndex, registryIndex } from "../lib/tree/indices.ts";
import { readLoneFile, readModel } from "../lib/tree/read.ts";
import { newNode, TreeError, visitNodes } from "../lib/tree/tree.ts";
import { writeModel } from "../lib/tree/write.ts";
import { SAVED, scrambled } from "./support/saved.ts";
import { child, externalRef, HEADER, localRef, model, named, nested, root, rootFile } from "./support/models.ts";

const encode = (text) => new TextEncoder().encode(text);
const read = (files, ...rest) => readModel(new Map(Object.entries(files).map(([k, v]) => [k, encode(v)])), ...rest);
const write = (tree) => Object.fromEntries([...writeModel(tree)].map(([k, v]) => [k, new TextDecoder().decode(v)]));

Deno.test("indices are those that MPS derives", () => {
  const ids = ["1169194658468", "1169194664001", "1068580123136", "5"];
  assert.deepEqual(ids.map((id) => registryIndex(hashOfLong(id))), ["TrEIO", "TrG5h", "3clFbS", "00005"]);
  for (const id of [-1n, -(2n ** 32n), -(2n ** 63n), 2n ** 63n - 1n, -4100000000000000002n]) {
    assert.equal(hashOfLong(String(id)), Number(BigInt.asIntN(32, id ^ (id >> 32n))));
  }
  const models = [
    "r:00000000-0000-4000-0000-011c89590288(a)",
    "~jdk/java:java.lang(JDK/)",
    "~k/kotlin:kotlin.collections",
  ];
  assert.deepEqual(models.map((text) => importIndex(parseModelReference(text))), ["tpck", "wyt6", "1xrd"]);
});

Deno.test("a model is written as MPS saves it, with the line ends that it had", () => {
  for (const lineEnd of ["\n", "\r\n"]) {
    const [before, after] = [scrambled(SAVED), SAVED].map((text) => text.replaceAll("\n", lineEnd));
    assert.deepEqual(write(read({ "a.mps": `\ufeff${before}` })), { "a.mps": after });
  }
});

Deno.test("attributes of the model tag become elements", () => {
  const old = SAVED.replace(/>\n(.*\n) +<attribute .*\n/, ' doNotGenerate="true">\n$1');
  assert.notEqual(old, SAVED);
  assert.equal(write(read({ "a.mps": old }))["a.mps"], SAVED);
});

Deno.test("what saving would lose is refused at its place", () => {
  const cases = [
    ["<!-- note -->", /this comment/],
    ["<?keep me?>", /processing instruction/],
    ["words", /this text/],
    ["<<<<<<< ours\n", /conflict marker/],
    ["<extra />", /no place for <extra>/],
    ['<property role="pages" valeu="1" />', /attribute valeu/],
    ['<property role="lost" value="1" />', /property index "lost" is not declared/],
    [named("again"), /"name" is set twice/],
    [externalRef("lost:1"), /import index "lost"/],
    [externalRef("1"), /lacks the ":"/],
    ['<ref role="sequel" node="1" to="ppl1:1" />', /exactly one/],
    [root("2"), /lacks its role/],
    ['<node concept="book" role="parts" />', /lacks its id/],
  ];
  for (const [line, message] of cases) {
    const text = model(root("1", `${named("é")}\n${line}\n`));
    const location = { line: text.split("\n").indexOf(line.trim()) + 1, column: 1 };
    assert.throws(() => read({ "a.mps": text }), { name: "TreeError", message, file: "a.mps", location });
  }
  const others = [
    [{ "a.mps": "" }, /is empty/],
    [{ "a.mps": model(child("1")) }, /role of this root/],
    [{ "a.mps": model().replace('"9"', '"8"') }, /version is "8"/],
    [{ "a.mps": model().replace('index="author"', 'index="sequel"') }, /declared twice/],
    [{ "a.mps": `${model()}<!-- end -->` }, /comment/],
    [{ "a.mps": HEADER }, /no content/],
    [{ "a.mpsr": rootFile(root("1")) }, /header .* is missing/],
    [{ ".model": HEADER, "a.mpsr": rootFile(root("1") + root("2")) }, /only one root/],
    [{ ".model": HEADER, "a.mpsr": rootFile("") }, /no root/],
    [{ ".model": HEADER, "a.mpsr": rootFile(root("1")).replace("7d1c", "8d1c") }, /another model/],
    [{ ".model": HEADER, "a.mpsr": rootFile('<attribute name="a" value="b" />') }, /only the header/],
  ];
  for (const [files, message] of others) assert.throws(() => read(files), { name: "TreeError", message });
});

Deno.test("a repair can say what an undeclared index means", () => {
  const { reference } = read({ "a.mps": model("", { ref: "r:00000000-0000-4000-0000-011c89590288(core)" }) });
  const tree = read({ "a.mps": model(root("1", externalRef("lost:2"))) }, { import: () => reference });
  assert.match(write(tree)["a.mps"], /index="tpck" ref="r:0.*\(core\)" implicit="true"[^]*to="tpck:2"/);
});

Deno.test("root files keep their names until the root is renamed, and stay in the folder", () => {
  const tree = read({
    ".model": HEADER,
    "Computed.mpsr": rootFile(root("1", named("kept") + localRef("2"))),
    "Old.mpsr": rootFile(root("2", named("Old"))).replaceAll("\n", "\r\n"),
    "Twin.mpsr": rootFile(root("1", named("duplicate ID"))),
  });
  assert.deepEqual(Object.keys(write(tree)), [".model", "Computed.mpsr", "Old.mpsr", "Twin.mpsr"]);
  const names = { "computed": "computed2", "../a\\b": ".._a_b", " é\n€\u2003😀 ": "é_ __", "": "2" };
  for (const [name, stem] of Object.entries(names)) {
    tree.roots[1].properties[0].value = name;
    const files = write(tree);
    assert.deepEqual(Object.keys(files).sort(), [".model", "Computed.mpsr", "Twin.mpsr", `${stem}.mpsr`].sort());
    assert.ok(files[`${stem}.mpsr`].endsWith("</model>\r\n\r\n"));
  }
});

Deno.test("a lone header or root file keeps its import indices", () => {
  const header = HEADER.replace('" />\n  </imports>', '" implicit="true" />\n  </imports>');
  for (const text of [header, rootFile(root("1", externalRef("ppl1:5")))]) {
    const { merged } = write(readLoneFile("merged", encode(text)));
    assert.match(merged, /<import index="ppl1" ref=".*" implicit="true" \/>/);
    assert.equal(merged.includes('to="ppl1:5"'), text !== header);
  }
});

Deno.test("the deepest model is read and written, and nothing is written that could not be read", () => {
  const tree = readModel(writeModel(read({ "a.mps": model(nested(9_999)) })));
  const nodes = [];
  visitNodes(tree.roots, (node) => nodes.push(node));
  assert.equal(nodes.length, 9_999);
  assert.throws(() => writeModel({ ...tree, roots: [nodes[0], nodes[0], nodes[0]] }), /over 512 MiB/);
  const last = nodes.at(-1);
  last.children.push(newNode("1", last.concept, last.role));
  last.children[0].children.push(newNode("2", last.concept, last.role));
  assert.throws(() => writeModel(tree), /nested over 10,000 levels/);
  for (const value of ["\0", "a\x1b", "\ud800", "\uffff"]) {
    const small = read({ "a.mps": model(root("1", named("a"))) });
    small.roots[0].properties[0].value = value;
    assert.throws(() => writeModel(small), TreeError);
  }
});
