import assert from "node:assert/strict";
import * as fc from "fast-check";
import { KeyTable } from "../../lib/read/key_table.ts";
import { runs } from "./settings.ts";

Deno.test("a key table answers as a Map does, as it grows and after each reset", async () => {
  const part = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer());
  const table = new KeyTable();
  const keys = fc.array(fc.tuple(part, part, part), { maxLength: 600, size: "max" });
  const property = fc.property(fc.nat(100), keys, (expected, keys) => {
    const map = new Map();
    table.reset(expected);
    keys.forEach((key, position) => {
      const known = map.get(`${key}`) ?? -1;
      assert.deepEqual([table.get(...key), table.add(...key, position)], [known, known]);
      if (known < 0) map.set(`${key}`, position);
    });
    assert.deepEqual(keys.map((key) => table.get(...key)), keys.map((key) => map.get(`${key}`)));
  });
  await fc.assert(property, runs(100));
});
