// Generated models: clean as they are, and with exactly one finding after one planted fault.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import * as fc from "fast-check";
import { CATALOGUE } from "../../lib/findings/catalogue.ts";
import { encodeId } from "../../lib/mps/id_spelling.ts";
import { validate } from "../../mod.ts";
import { child, externalRef, HEADER, localRef, model, named, offsetOf, root, rootFile } from "../support/models.ts";
import { folderWith, mops } from "../support/run.ts";
import { SPELLINGS } from "../support/spellings.ts";
import { runs } from "./settings.ts";

/** Where a fault may be planted inside a node, and where its finding must then point. */
const SLOT = "<!--slot-->", HERE = "\ue000";

const nodeId = fc.oneof(fc.bigInt(64n, 2n ** 64n - 1n).map(encodeId), fc.stringMatching(/^~[\w.:()]{0,30}$/));
const name = fc.string({ unit: "grapheme", maxLength: 8 }).map((text) =>
  text.replace(/[<>&"\ue000\ufffe\uffff]/g, "&amp;")
);
const nodeFacts = fc.record({
  id: nodeId,
  parent: fc.nat(),
  isRoot: fc.nat(3),
  name: fc.option(name),
  target: fc.nat(),
});

/** The XML of each root. */
const forest = fc.uniqueArray(nodeFacts, { minLength: 1, maxLength: 25, selector: ({ id }) => id }).map((nodes) => {
  const parentOf = (n) => n === 0 || nodes[n].isRoot === 0 ? -1 : nodes[n].parent % n;
  const write = (parent) =>
    nodes.flatMap(({ id, name, target }, n) => {
      if (parentOf(n) !== parent) return [];
      const { id: targetId } = nodes[target % nodes.length];
      const reference = target % 3 === 0 ? externalRef(`ppl1:${targetId}`) : localRef(targetId);
      const inner = ["", name === null ? "" : named(name), ...write(n), reference, SLOT, ""].join("\n");
      return [(parent < 0 ? root : child)(id, inner)];
    });
  return write(-1);
});

const inNode = (xml) => (text, pick) => {
  const parts = text.split(SLOT);
  parts[pick % (parts.length - 1)] += xml;
  return parts.join("");
};
const swap = (from, to) => (text) => text.replace(from, () => to);
const inChild = (xml) => inNode(child("1", xml));

const FAULTS = {
  "limit-exceeded": inNode(`${HERE}<uo${Array.from({ length: 257 }, (_, n) => ` a${n}=""`).join("")} />`),
  "malformed-xml": inChild(named(`a ${HERE}& b`)),
  "merge-conflict-marker": inNode(`\n${HERE}>>>>>>> topic\n`),
  "invalid-encoding": inChild(named(`caf${HERE}\0`)),
  "byte-order-mark": (text) => `\ufeff${HERE}${text}`,
  "unsupported-doctype": swap("<model", `${HERE}<!DOCTYPE model><model`),
  "unsupported-persistence-version": swap('version="9"', `${HERE}version="8"`),
  "invalid-model-reference": swap('ref="r:2f86', `${HERE}ref="r:x`),
  "invalid-document-root": (text) => text.replace("<model", `${HERE}<other`).replace("</model>", "</other>"),
  "unknown-element": inNode(`${HERE}<group>${child("01")}</group>`),
  "misplaced-element": inNode(`${HERE}<imports />`),
  "unexpected-text": inNode(`${HERE}text`),
  "missing-attribute": inNode(`${HERE}<node id="1" role="parts" />`),
  "invalid-attribute-value": swap('flags="ng"', `${HERE}flags=""`),
  "unknown-attribute": inChild(`<property role="pages" ${HERE}valeu="1" />`),
  "misplaced-node": inNode(`<uo k="">${HERE}${child("1")}</uo>`),
  "misplaced-property": swap("</model>", `${HERE}${named("a")}</model>`),
  "misplaced-reference": swap("</model>", `${HERE}${localRef("1")}</model>`),
  "unexpected-root-role": (text) => text.replace(/(<node [^>]*)>/, `$1 ${HERE}role="parts">`),
  "missing-child-role": inNode(`${HERE}${root("1")}`),
  "missing-property-role": inNode(`${HERE}<property value="1" />`),
  "missing-reference-role": inNode(`${HERE}<ref to="ppl1:1" />`),
  "duplicate-role": inChild(`${named("a")}${child("2", named("b"))}<property ${HERE}role="TrG5h" />`),
  "invalid-node-id": inNode(`<node concept="book" ${HERE}id="01" role="parts" />`),
  "forbidden-dynamic-node-id": inChild(`<ref role="author" ${HERE}to=":^" />`),
  "duplicate-node-id": inChild(`<node concept="book" ${HERE}id="1" role="parts" />`),
  "invalid-reference-target": inChild(`<ref role="author" ${HERE}to="1" />`),
  "unresolved-local-reference": inChild(`<ref role="sequel" ${HERE}node="2" />`),
  "unknown-import-index": inChild(`<ref role="author" ${HERE}to="gone:1" />`),
  "duplicate-import-index": swap("</imports>", `<import ${HERE}index="ppl1" ref="r:1(a)" /></imports>`),
  "diff-view-import": swap("</imports>", `<import index="old" ${HERE}ref="f:diff_old#r:1(a@old)" /></imports>`),
  "unknown-concept-index": inNode(`<node ${HERE}concept="gone" id="1" role="parts" />`),
  "unknown-role-index": inNode(`<node concept="book" id="1" ${HERE}role="gone" />`),
  "duplicate-registry-index": swap("</concept>", `<child id="1" name="a" ${HERE}index="parts" /></concept>`),
};
const ROOT_FILE_FAULTS = {
  "invalid-file-content": swap('content="root"', `${HERE}content="header"`),
  "model-reference-mismatch": swap('ref="r:7d1c', `${HERE}ref="r:0000`),
  "multiple-roots": swap("</model>", `${HERE}${root("1")}</model>`),
  "empty-root-file": () => rootFile("").replace("<model", `${HERE}<model`),
};

const standalone = (roots) => ({ "m.mps": model(roots.join("\n")) });
const filePerRoot = (roots) => ({
  ".model": HEADER,
  ...Object.fromEntries(roots.map((xml, n) => [`R${n}.mpsr`, rootFile(xml)])),
});

async function checkFiles(files) {
  const folder = folderWith(files);
  const report = await validate([folder], { recursive: true });
  Deno.removeSync(folder, { recursive: true });
  return report;
}

Deno.test("every structural code that a file's content can cause is planted", () => {
  const ofTargets = [
    "target-read-failed",
    "unsupported-target",
    "missing-model-header",
    "misspelt-extension",
    "no-models-found",
    "malformed-binary-model",
  ];
  const planted = [
    ...Object.keys({ ...FAULTS, ...ROOT_FILE_FAULTS }),
    ...ofTargets,
    "incomplete-validation",
    "internal-error",
  ];
  assert.deepEqual([...CATALOGUE].filter(([code, { layer }]) => layer === "structural" && !planted.includes(code)), []);
});

Deno.test("a generated model is clean in both layouts and any mix of spellings", async () => {
  const property = fc.asyncProperty(forest, fc.subarray(Object.values(SPELLINGS)), async (roots, spellings) => {
    for (const files of [standalone(roots), filePerRoot(roots)]) {
      for (const name in files) files[name] = spellings.reduce((text, respell) => respell(text), files[name]);
      const { findings, summary } = await checkFiles(files);
      assert.deepEqual([findings, summary.nodes], [[], roots.join().split("<node ").length - 1]);
    }
  });
  await fc.assert(property, runs(60));
});

for (const [code, plant] of Object.entries({ ...FAULTS, ...ROOT_FILE_FAULTS })) {
  Deno.test(`a planted ${code} is the only finding, at its place`, async () => {
    const layouts = code in FAULTS ? [standalone, filePerRoot] : [filePerRoot];
    const property = fc.asyncProperty(forest, fc.constantFrom(...layouts), fc.nat(), async (roots, layout, pick) => {
      const files = layout(roots);
      const names = Object.keys(files).filter((name) => name !== ".model");
      const name = code === "empty-root-file" ? "Empty.mpsr" : names[pick % names.length];
      const marked = plant(files[name], pick);
      const bytes = Buffer.from(marked.replace(HERE, "")).map((byte) => byte === 0 ? 0xe9 : byte);
      const { findings } = await checkFiles({ ...files, [name]: bytes });
      const text = marked.replace(/^\ufeff/, "");
      assert.deepEqual(
        findings.map((finding) => [finding.code, finding.file.split("/").at(-1), offsetOf(text, finding.location)]),
        [[code, name, text.indexOf(HERE)]],
      );
    });
    await fc.assert(property, runs(6));
  });
}

Deno.test("1, 2 and 8 jobs print the same bytes", async () => {
  const faultyModel = fc.tuple(forest, fc.constantFrom(...Object.values(FAULTS)), fc.nat(), fc.boolean());
  const property = fc.asyncProperty(fc.array(faultyModel, { minLength: 20, maxLength: 40 }), async (models) => {
    const files = {};
    models.forEach(([roots, plant, pick, split], n) => {
      for (const [name, text] of Object.entries((split ? filePerRoot : standalone)(roots))) {
        // The padding keeps the main thread busy until the workers have started.
        const content = /^(m|R0)\./.test(name) ? plant(text, pick).replace(HERE, "") : text;
        files[join(`model${n}`, name)] = content.replace(/(?=<imports>)/, "<!-- padding -->\n".repeat(10_000));
      }
    });
    const cwd = folderWith(files);
    const outputs = [];
    for (const jobs of [1, 2, 8]) {
      outputs.push((await mops(`validate --json --recursive --jobs ${jobs} .`, { cwd })).stdout);
    }
    Deno.removeSync(cwd, { recursive: true });
    assert.ok(JSON.parse(outputs[0]).findings.length >= models.length);
    assert.deepEqual(outputs.slice(1), [outputs[0], outputs[0]]);
  });
  const { seed, numRuns } = runs(0.2);
  await fc.assert(property, { seed, numRuns: numRuns + 1 });
});
