import assert from "node:assert/strict";
import { posix } from "node:path";
import * as fc from "fast-check";
import { normalize, relative } from "../../lib/paths.ts";
import { runs } from "./settings.ts";

const path = fc.array(fc.constantFrom("a", "b", "ab", ".", "..", ""), { maxLength: 5 }).map((steps) => steps.join("/"));

Deno.test("the path helpers agree with node:path", async () => {
  const property = fc.property(path, path, (a, b) => {
    assert.equal(normalize(`./${a}`), posix.join(".", a, "."));
    const [from, to] = [a, b].map((below) => `/1/2/3/4/5/${below}`);
    assert.equal(relative(from, to), posix.relative(from, to) || ".");
  });
  await fc.assert(property, runs(200));
});
