// The three searches, on the example project.
import assert from "node:assert/strict";
import { join } from "node:path";
import { rankName } from "../lib/query/name_pattern.ts";
import { AUSTEN, cell, EMMA, inShop, odd, PEOPLE_REF, PERSUASION, rows, SHELF } from "./support/queries.ts";
import { BOOKSHOP, copyOf, mops, mopsJson } from "./support/run.ts";

Deno.test("find instances follows inheritance, takes three forms of name, and narrows to a scope", async () => {
  for (const name of ["Item", "shop.lang.Item", "shop.lang.structure.Item"]) {
    assert.deepEqual((await rows(`find instances ${name}`)).map(cell(2)), ["Item", "Book", "Book"]);
  }
  assert.deepEqual((await rows("find instances --exact Item")).map(cell(2)), ["Item"]);
  assert.deepEqual(await rows("find instances --exact Item in shop"), []);
  assert.deepEqual(await rows(["find", "instances", "Book", "in", PERSUASION]), [
    `node|Persuasion|Book|${PERSUASION}|parent|Classics|Shelf|${SHELF}`,
  ]);
  assert.equal((await rows("find instances INamedConcept in shop")).length, 6);
  assert.equal((await rows("find instances BaseConcept in shop .stock Classics")).length, 4);
});

Deno.test("an answer that may be short says so", async () => {
  const cwd = copyOf(BOOKSHOP);
  Deno.removeSync(join(cwd, "languages"), { recursive: true });
  assert.match((await rows("find instances INamedConcept", { cwd })).join("\n"), /^# .*not on disk: shop\.lang$/m);
  assert.deepEqual((await rows("find instances Book --limit 1")).slice(1), [
    "# truncated: showing 1; pass --limit 0 for all",
  ]);
  assert.equal((await rows("find instances Book --limit 2")).length, 2);
  const { stdout, stderr } = await mops("find instances Book --limit 1 --refs-only", inShop);
  assert.deepEqual([stdout, stderr.split(":")[0]], [`${EMMA}\n`, "# truncated"]);
  const { nodes, ...rest } = await mopsJson("find instances Book --limit 1", inShop);
  assert.deepEqual([rest, nodes[0].parent.role], [{ type: "nodes", limit: 1, truncated: true }, "books"]);
});

Deno.test("find usages covers local and external references, and targets in libraries", async () => {
  assert.deepEqual(await rows(["find", "usages", AUSTEN, "in", EMMA]), [
    `usage|author|Emma|Book|${EMMA}|parent|Classics|Shelf|${SHELF}`,
  ]);
  assert.equal((await rows(["find", "usages", AUSTEN.replace("shop.people", "stale")])).length, 2);
  const { type, usages: [{ role, owner }] } = await mopsJson("find usages shop.stock 5Kq0aB7xL2b", inShop);
  assert.deepEqual([type, role, owner.type, owner.name], ["usages", "book", "root", "StaffPick"]);
  for (const core of ["r:00000000-0000-4000-0000-011c89590288(core)", "jetbrains.mps.lang.core.structure"]) {
    assert.equal((await rows(["find", "usages", core, "1169194658468"])).length, 4);
  }
  assert.equal((await rows(["find", "usages", `${PEOPLE_REF}/~x%28y%29`], odd)).length, 1);
});

Deno.test("name patterns", async () => {
  const names = ["JsonNumber", "json", "MyJson", "XMLJsonParser", "my_json_number", "Jane", "Major"];
  const found = (pattern) =>
    names.filter((name) => rankName(pattern, name) !== undefined).sort((a, b) =>
      rankName(pattern, a) - rankName(pattern, b)
    );
  assert.deepEqual(found("JSON"), ["json", "JsonNumber", "MyJson", "XMLJsonParser", "my_json_number"]);
  assert.deepEqual(found("JN"), ["JsonNumber", "my_json_number"]);
  assert.deepEqual(found("xjp"), ["XMLJsonParser"]);
  assert.deepEqual(found("j*r"), ["JsonNumber", "XMLJsonParser", "my_json_number", "Major"]);
  assert.deepEqual(found("jr"), []);
  assert.deepEqual((await rows("find root-by-name shelf")).map(cell(1)), ["Shelf", "ShelfTemplate"]);
});
