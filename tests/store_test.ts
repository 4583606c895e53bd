// How far files are read, and what is kept of them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { Arena } from "../lib/files/arena.ts";
import { readAhead } from "../lib/files/read_ahead.ts";
import { Store } from "../lib/files/store.ts";
import { PADDING } from "../lib/xml/source.ts";
import { externalRef, IMPORTS, manyNodes, model, REGISTRY, root } from "./support/models.ts";
import { folderWith } from "./support/run.ts";

const PEOPLE = "r:2f86b9d4-61c0-47ae-b53d-c41e08a7f902";
const textOf = ({ source }) => new TextDecoder().decode(source.content);

function filesWith(...texts) {
  const folder = folderWith(Object.fromEntries(texts.map((text, at) => [`${at}.mps`, text])));
  return texts.map((_, at) => ({ path: join(folder, `${at}.mps`), role: "standalone" }));
}

Deno.test("a document keeps the file's own bytes where the reader decoded values in place", () => {
  const nodes = root("&#49;", externalRef("ppl1:~A.&lt;init&gt;()")) + root("&#50;");
  const text = model(nodes).replace('index="book"', 'index="b&#111;ok"');
  const file = { path: join(folderWith({ "a.mps": text }), "a.mps"), role: "standalone" };
  const kept = (extent) => new TextDecoder().decode(new Store().document(file, extent).source.content);
  assert.equal(kept("whole"), text);
  assert.equal(kept("head"), text.slice(0, text.indexOf('id="&#49;">') + 11));
});

Deno.test("imports are read up to the registry, however long they are, and also where they follow it", () => {
  const many = Array.from({ length: 2000 }, (_, at) => `<import index="i${at}" ref="r:${at}(other)" />`).join("\n");
  const texts = [IMPORTS + REGISTRY, `<imports>${many}</imports>${REGISTRY}`, `<imports />${REGISTRY}${IMPORTS}`]
    .map((sections) => model(root("a"), { sections }));
  const [usual, long, late] = filesWith(...texts).map((file) => new Store().document(file, "imports"));
  assert.deepEqual([usual.index.imports, usual.conceptEntries], [[PEOPLE], []]);
  assert.equal(long.imports.at(-1).get("index"), "i1999");
  assert.deepEqual([late.index.imports, late.nodeCount], [[PEOPLE], 0]);
});

Deno.test("loading many files gives each its own bytes and nodes, on any number of threads", async () => {
  const texts = Array.from({ length: 40 }, (_, at) => model(manyNodes(at % 10 === 0 ? 2000 + at : at) + root("&#49;")));
  const files = filesWith(...texts, "");
  for (const jobs of [1, 2]) {
    const store = new Store(), absent = { path: `${files[0].path}.gone`, role: "standalone" };
    await store.load([absent, ...files], { jobs });
    const documents = files.map(({ path }) => store.peek(path));
    assert.deepEqual(documents.map(textOf), [...texts, ""]);
    assert.deepEqual(
      documents.map(({ nodeCount }) => nodeCount),
      [...texts, ""].map((text) => text.split("<node ").length - 1),
    );
    assert.equal(store.peek(absent.path).index.faults[0].code, "target-read-failed");
  }
});

Deno.test("loads at the same time pin each file once", async () => {
  const files = filesWith(...Array(40).fill(model(root("a")))), store = new Store();
  let read = 0;
  await Promise.all([1, 2, 3].map(() => store.load(files, { onProgress: () => read++ })));
  assert.equal(read, files.length);
});

Deno.test("reading ahead holds few files open, however many are asked for", async () => {
  const [{ path }] = filesWith(model(manyNodes(3000))), arena = new Arena();
  const sources = await Promise.all(Array.from({ length: 50 }, () => readAhead(path, arena)));
  assert.equal(sources.filter(Boolean).length, 16);
  assert.ok(await readAhead(path, arena));
});

Deno.test("reading ahead gives a padded file, or nothing", async () => {
  const texts = [model(), model(manyNodes(3000))], files = filesWith(...texts), arena = new Arena();
  const sources = await Promise.all(files.map(({ path }) => readAhead(path, arena)));
  assert.deepEqual(
    sources.map(({ bytes }) => new TextDecoder().decode(bytes)),
    texts.map((text) => text + "\0".repeat(PADDING)),
  );
  for (const path of [`${files[0].path}.gone`, folderWith()]) assert.equal(await readAhead(path, arena), undefined);
});

Deno.test("of a sound file that cannot refer to a model, only the name is kept", async () => {
  const stranger = (body) => model(body, { sections: REGISTRY });
  const files = filesWith(model(root("a")), stranger(root("a")), stranger(root("a", externalRef("lost:a"))));
  for (const jobs of [1, 2]) {
    const store = new Store();
    await store.load(files, { jobs, referringTo: PEOPLE });
    assert.deepEqual(files.map(({ path }) => store.peek(path).index.state), ["whole", "name", "whole"]);
    assert.deepEqual(files.map((file) => store.mayRefer(file, [PEOPLE])), [true, false, true]);
    const { model } = store.peek(files[1].path).index;
    await store.load(files, { jobs, referringTo: model.id });
    assert.equal(textOf(store.peek(files[1].path)), stranger(root("a")));
  }
});

Deno.test("what an arena takes back comes out again as zeros", () => {
  const arena = new Arena(), ones = new Uint8Array(400).fill(1);
  arena.bytes(1000);
  const [early, last] = [arena.copy(ones), arena.copy(ones)];
  const [cut, cells] = [arena.shorten(last, 3), arena.cells(100)];
  assert.equal(cells.byteOffset, last.byteOffset + 40);
  assert.deepEqual(cells, new Int32Array(100));
  cells.fill(-1);
  for (const bytes of [cut, arena.shorten(early, 3)]) {
    assert.deepEqual([...bytes], [1, 1, 1, ...Array(PADDING).fill(0)]);
  }
});
