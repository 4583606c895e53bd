// `generate-ids` and `convert-id`.
import assert from "node:assert/strict";
import { convertId, openProject } from "../mod.ts";
import { MODELS, rows } from "./support/queries.ts";
import { BOOKSHOP, mopsJson } from "./support/run.ts";

Deno.test("generate-ids prints distinct canonical IDs, and avoids those in use", async () => {
  const ids = await rows("generate-ids shop.stock 50");
  assert.equal(new Set(ids).size, 50);
  for (const id of ids) assert.equal(convertId(id).fileId, id);
  assert.match((await rows(`generate-ids --long ${MODELS}/shop.people.mps 1`))[0], /^\d+$/);
  const draws = [6636617730080837771n, 640n];
  crypto.getRandomValues = (array) => array.fill(draws.shift() << 1n);
  const generating = openProject(BOOKSHOP).generateIds("shop.stock", 1);
  assert.deepEqual(await generating.finally(() => delete crypto.getRandomValues), [{ id: "640", fileId: "a0" }]);
});

Deno.test("convert-id prints both spellings", async () => {
  for (const id of ["4Yb5JA31wzj", "5731700211659966675"]) {
    assert.deepEqual(await rows(["convert-id", id]), ["file|4Yb5JA31wzj", "decimal|5731700211659966675"]);
  }
  assert.deepEqual(await mopsJson("convert-id -1"), { id: "18446744073709551615", fileId: "fZZZZZZZZZZ" });
  assert.equal((await rows("convert-id 10")).at(-1), "# read as decimal; in a file, 10 means 64");
});
