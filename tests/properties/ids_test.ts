import assert from "node:assert/strict";
import * as fc from "fast-check";
import { decodeId, encodeId, keyOfId, parseDecimalId } from "../../lib/mps/id_spelling.ts";
import { parseLong } from "../../lib/mps/ids.ts";
import { Source } from "../../lib/xml/source.ts";
import { runs } from "./settings.ts";

const anyWidth = fc.tuple(fc.bigInt(0n, 2n ** 64n - 1n), fc.bigInt(0n, 63n)).map(([value, shift]) => value >> shift);

Deno.test("node IDs round-trip over the whole 64-bit range", async () => {
  const property = fc.property(anyWidth, anyWidth, (value, other) => {
    assert.equal(decodeId(encodeId(value)), value);
    assert.equal(parseDecimalId(String(value)), value);
    assert.equal(parseDecimalId(String(BigInt.asIntN(64, value))), value);
    assert.equal(keyOfId(encodeId(value)).join() === keyOfId(encodeId(other)).join(), value === other);
  });
  await fc.assert(property, { ...runs(500), examples: [[0n, 0n], [2n ** 63n, 2n ** 63n - 1n], [2n ** 64n - 1n, 1n]] });
});

Deno.test("exactly the canonical spellings are regular IDs", async () => {
  const unit = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(..."09afgz$_AZ") },
    fc.nat(300).map(String.fromCharCode),
  );
  const property = fc.property(fc.string({ unit, maxLength: 12, size: "max" }), (text) => {
    assert.equal(!!keyOfId(text), /^(~.*|0|(?!0)[\w$]{1,10}|[1-9a-f][\w$]{10})$/s.test(text));
  });
  await fc.assert(property, runs(1000));
});

Deno.test("only the 64 digits pass, at every place of an ID", () => {
  for (let code = 0; code < 256; code++) {
    for (let place = 1; place < 11; place++) {
      const text = [..."1abcdefghij"].with(place, String.fromCharCode(code)).join("");
      assert.equal(!!keyOfId(text), /^[\w$]+$/.test(text), text);
    }
  }
});

function longOf(content) {
  const { view, length } = Source.of(content);
  const cells = new Int32Array(2);
  return parseLong(view, 0, length, cells, 0) ? new BigInt64Array(cells.buffer)[0] : undefined;
}

Deno.test("a decimal registry ID holds only digits after its sign, and any number of leading zeros", () => {
  for (let byte = 0; byte < 256; byte++) {
    for (let place = 0; place < 7; place++) {
      const bytes = new TextEncoder().encode("1234567").with(place, byte);
      const text = String.fromCharCode(...bytes);
      assert.equal(longOf(bytes), /^[-+]?\d+$/.test(text) ? BigInt(text) : undefined, text);
    }
  }
  const zeros = "0".repeat(400);
  assert.deepEqual(["", "-", "-0", `-${zeros}7`, `7${zeros}`].map(longOf), [undefined, undefined, 0n, -7n, undefined]);
});

Deno.test("decimal registry IDs parse to their exact value, and only within 64 bits", async () => {
  const nearEdge = fc.tuple(fc.constantFrom(2n ** 63n, -(2n ** 63n), 2n ** 32n, 0n), fc.bigInt(-3n, 3n));
  const values = fc.oneof(anyWidth, anyWidth.map((value) => -value), nearEdge.map(([edge, step]) => edge + step));
  const property = fc.property(values, (value) => {
    assert.equal(longOf(String(value)), BigInt.asIntN(64, value) === value ? value : undefined);
  });
  await fc.assert(property, runs(500));
});
