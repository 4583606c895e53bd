// What a diff reports of random edits.
import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { diff } from "../../mod.ts";
import { nodesOf } from "../support/merges.ts";
import { bases, edit, steps } from "../support/random_edits.ts";
import { folderWith, writeFiles } from "../support/run.ts";
import { runs } from "./settings.ts";

Deno.test("a diff names exactly the nodes that differ, and mirrors the reverse one", async () => {
  const folder = folderWith(), files = ["a.mps", "b.mps"].map((name) => join(folder, name));
  await fc.assert(
    fc.asyncProperty(bases, steps(6), fc.boolean(), async (start, steps, isLarge) => {
      // In a large file, the roots that keep their text are not read.
      const base = start.copy().set("b", "name", "x".repeat(isLarge ? 20_000 : 1)), { editor } = edit(base, "o", steps);
      writeFiles(folder, { "a.mps": base.bytes, "b.mps": editor.bytes });
      const [there, back] = [
        await diff({ files, outline: true }),
        await diff({ files: files.toReversed(), outline: true }),
      ];
      const [was, is] = [base, editor].map(({ tree }) => nodesOf(tree));
      const kept = Object.keys(was).filter((id) => is[id]);
      const differs = (id, ...keys) =>
        keys.some((key) => JSON.stringify(sorted(was[id][key])) !== JSON.stringify(sorted(is[id][key])));
      const changes = there.models.flatMap(({ roots }) => roots.flatMap(({ changes }) => changes));
      const named = (kind, test = () => true) =>
        changes.filter((it) => it.change === kind && test(it)).map(({ node }) => node.name).sort();
      const names = (ids) => ids.map((id) => is[id].properties.name).sort();
      const hasLeft = ({ from, to }) => from.parent?.id !== to.parent?.id || from.role !== to.role;

      assert.deepEqual(named("changed"), names(kept.filter((id) => differs(id, "properties", "references"))));
      assert.deepEqual(named("moved", hasLeft), names(kept.filter((id) => differs(id, "place"))));
      const { added, deleted } = there.totals;
      assert.deepEqual([added, deleted], [is, was].map((nodes) => Object.keys(nodes).length - kept.length));
      const moved = named("moved"), stays = (id) => was[id] && is[id] && !moved.includes(is[id].properties.name);
      for (const id of kept) assert.deepEqual(was[id].order.filter(stays), is[id].order.filter(stays));
      assert.deepEqual(back.totals, { ...there.totals, added: deleted, deleted: added });
    }),
    runs(300),
  );
});

function sorted(value) {
  return typeof value === "object" ? Object.entries(value).sort() : value;
}
