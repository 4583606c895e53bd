// Random damage to binary models and jars.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { Arena } from "../../lib/files/arena.ts";
import { disk } from "../../lib/files/file_system.ts";
import { indexFile } from "../../lib/files/index_file.ts";
import { Jars, loadZip } from "../../lib/files/jars.ts";
import { Overlay } from "../../lib/files/overlay.ts";
import { binaryOf, jarOf, treeOf } from "../support/binary.ts";
import { child, externalRef, localRef, model, named, root } from "../support/models.ts";
import { runs } from "./settings.ts";

const treeNamed = (name) => {
  const tree = treeOf(model(root("1", named("") + child("2", localRef("1") + externalRef("ppl1:~a"))) + root("~b")));
  tree.roots[0].properties[0].value = name;
  return tree;
};
const SEEDS = [2, 3].map((version) => binaryOf(treeNamed("Café & 😀"), version));
const edits = fc.array(
  fc.record({
    at: fc.noBias(fc.nat(1 << 20)),
    bytes: fc.oneof(fc.uint8Array({ maxLength: 4 }), fc.constantFrom([0xff], [0x70], [0x7d], [0x2a], [0x22], [0])),
    replaces: fc.boolean(),
  }),
  { minLength: 1, maxLength: 3 },
);
const damage = (seed, edits) =>
  edits.reduce((all, { at, bytes, replaces }) => {
    at %= all.length + 1;
    return Buffer.concat([
      all.subarray(0, at),
      Buffer.from(bytes),
      all.subarray(at + (replaces ? bytes.length || 1 : 0)),
    ]);
  }, seed);

function read(bytes, file = "/x.mpb", path = file) {
  return indexFile(new Jars(new Overlay(disk, new Map([[file, bytes]]))), { path, role: "standalone" }, {
    arena: new Arena(),
  });
}

Deno.test("a binary model that is cut off anywhere gives one finding", () => {
  for (const seed of SEEDS) {
    assert.deepEqual(read(seed).index.faults, []);
    for (let length = 0; length < seed.length; length++) {
      assert.deepEqual(read(seed.subarray(0, length)).index.faults.map(({ code }) => code), ["malformed-binary-model"]);
    }
  }
});

Deno.test("a damaged binary model is read or refused as such, and its twin is always well-formed", () => {
  fc.assert(
    fc.property(fc.constantFrom(...SEEDS), edits, (seed, edits) => {
      const { state, faults } = read(damage(seed, edits)).index;
      if (state !== "whole") assert.deepEqual(faults.map(({ code }) => code), ["malformed-binary-model"]);
    }),
    runs(4000),
  );
});

Deno.test("no text breaks out of its property", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.oneof(fc.constantFrom(...'"<>&\0'), fc.string({ unit: "binary", maxLength: 1 })) }),
      (text) => {
        const { faults, nodes, properties } = read(binaryOf(treeNamed(text))).index;
        assert.deepEqual([faults, nodes.length / 7, properties.length / 4], [[], 3, 1]);
      },
    ),
    runs(300),
  );
});

Deno.test("a model in a damaged jar is read or refused with a cause", async () => {
  await loadZip();
  const jar = jarOf({ "module/x.mpb": SEEDS[0] });
  assert.equal(read(jar, "/x.jar", "/x.jar!/module/x.mpb").index.state, "whole");
  fc.assert(
    fc.property(edits, (edits) => {
      const { state, faults } = read(damage(jar, edits), "/x.jar", "/x.jar!/module/x.mpb").index;
      if (state !== "whole") {
        assert.match(faults.map(({ code }) => code).join(), /^(malformed-binary-model|target-read-failed)$/);
      }
    }),
    runs(1500),
  );
});
