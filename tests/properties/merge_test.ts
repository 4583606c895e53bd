// What a merge promises, on random edits of random models.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { mergeModel } from "../../lib/compare/merge_model.ts";
import { readLoneFile } from "../../lib/tree/read.ts";
import { visitNodes } from "../../lib/tree/tree.ts";
import { writeModel } from "../../lib/tree/write.ts";
import { Editor, keepSides, nodesOf, OWN, PEOPLE } from "../support/merges.ts";
import { bases, edit, steps } from "../support/random_edits.ts";
import { runs } from "./settings.ts";

const merged = (base, ours, theirs) =>
  mergeModel({ base: base.bytes, ours: ours.bytes, theirs: theirs.bytes }, ({ name }) => name !== "cover");
const treeOf = (bytes, choose = () => "ours") =>
  readLoneFile("result", new TextEncoder().encode(keepSides(new TextDecoder().decode(bytes), choose)));

function assertSound(tree) {
  const [ids, targets] = [[], []];
  visitNodes(tree.roots, ({ id, references }) => {
    ids.push(id);
    targets.push(...references.filter(({ model }) => model.id === OWN.id));
  });
  assert.deepEqual([...new Set(ids)], ids);
  assert.deepEqual(targets.filter(({ id }) => !ids.includes(id)), []);
}

Deno.test("changes apart from each other merge, and both survive", () => {
  fc.assert(
    fc.property(bases, steps(8), steps(8), (base, a, b) => {
      const [ours, theirs] = [edit(base, "o", a, true), edit(base, "t", b, true)];
      const { bytes, conflicts } = merged(base, ours.editor, theirs.editor);
      assert.deepEqual(conflicts, []);
      const both = ours.editor.copy(), result = treeOf(bytes);
      for (const [name, ...args] of theirs.calls) both[name](...args);
      assert.deepEqual(nodesOf(result, () => false), nodesOf(both.tree, () => false));
      for (const [{ editor }, other] of [[ours, "t"], [theirs, "o"]]) {
        const [now, then] = [result, editor.tree].map((tree) => nodesOf(tree, (id) => id[0] !== other));
        for (const id in then) if (id[0] !== other) assert.deepEqual(now[id].order, then[id].order);
      }
      assert.deepEqual(writeModel(result).get("result"), bytes);
    }),
    runs(400),
  );
});

Deno.test("swapping the sides gives the same nodes, but for the order of two insertions at one place", () => {
  let clean = 0;
  fc.assert(
    fc.property(bases, steps(5), steps(5), (base, a, b) => {
      const [ours, theirs] = [edit(base, "o", a).editor, edit(base, "t", b).editor];
      const [one, other] = [merged(base, ours, theirs), merged(base, theirs, ours)];
      assert.equal(one.conflicts.length > 0, other.conflicts.length > 0);
      if (one.conflicts.length > 0) return;
      clean++;
      const [x, y] = [one, other].map(({ bytes }) => nodesOf(treeOf(bytes)));
      const [was, ...sides] = [base, ours, theirs].map(({ tree }) => nodesOf(tree));
      for (const id in x) {
        const [before, after] = [x, y].map((nodes) => nodes[id].order);
        for (const [at, first] of before.entries()) {
          for (const second of before.slice(at + 1).filter((it) => after.indexOf(it) < after.indexOf(first))) {
            const puts = (side, child) =>
              side[child]?.place === x[child].place &&
              (was[child]?.place !== x[child].place || String(side[id].order) !== String(was[id].order));
            assert.ok(sides.some((side, at) => puts(side, first) && puts(sides[1 - at], second)));
          }
        }
      }
      assert.deepEqual(...[one, other].map(({ bytes }) => nodesOf(treeOf(bytes), () => false)));
    }),
    runs(400),
  );
  assert.ok(clean > 100);
});

Deno.test("a side that changed nothing, or the same, gives the other's nodes", () => {
  fc.assert(
    fc.property(bases, steps(8), (base, steps) => {
      const { editor } = edit(base, "o", steps);
      for (const sides of [[editor, base], [base, editor], [editor, editor]]) {
        const { bytes, conflicts } = merged(base, ...sides);
        assert.deepEqual([conflicts, nodesOf(treeOf(bytes))], [[], nodesOf(editor.tree)]);
      }
    }),
    runs(200),
  );
});

Deno.test("any choice between markers leaves indices that resolve, and one side throughout a sound model", () => {
  fc.assert(
    fc.property(bases, steps(8), steps(8), fc.nat(), (base, a, b, choices) => {
      const { bytes, conflicts } = merged(base, edit(base, "o", a).editor, edit(base, "t", b).editor);
      const lines = new TextDecoder().decode(bytes).split("\n");
      assert.equal(lines.includes("======="), conflicts.length > 0);
      for (const { line } of conflicts) assert.equal(lines[line - 1], "<<<<<<< ours");
      treeOf(bytes, (number) => choices >> number & 1 ? "ours" : "theirs");
      for (const side of ["ours", "theirs"]) assertSound(treeOf(bytes, () => side));
    }),
    runs(400),
  );
});

const MOVES = [
  (it) => it.moveFile(PEOPLE),
  (it) => it.moveFeatures("Shelf", "pages", "sequel", "parts"),
  (it) => it.moveConcept("Book"),
];

Deno.test("a side that also moves the file, features or a concept gives the same merge, and then that move", () => {
  fc.assert(
    fc.property(bases, steps(6), steps(6), fc.constantFrom(...MOVES), fc.nat(1), (start, a, b, move, mover) => {
      // This root shows the move, whatever the edits do.
      const [base, ...sides] = [start.copy(), edit(start, "o", a).editor, edit(start, "t", b).editor]
        .map((it) => it.add("x").add("y", "x").set("x", "pages", "1").refer("x", "sequel", "y"));
      const plain = merged(base, ...sides);
      move(sides[mover]);
      const { bytes, conflicts } = merged(base, ...sides);
      assert.deepEqual(...[conflicts, plain.conflicts].map((list) => list.map(({ kind }) => kind).sort()));
      for (const side of ["ours", "theirs"]) {
        const expected = move(new Editor(treeOf(plain.bytes, () => side))), actual = treeOf(bytes, () => side);
        assert.deepEqual(...[actual, expected.tree].map((tree) => writeModel({ ...tree, imports: [] })));
      }
    }),
    runs(300),
  );
});

/** Each makes its change on the nodes x and y, and x's children p, q and r, which no random edit touches. */
const CLASHES = [
  ["two-values", (it) => it.set("x", "pages", "1"), (it) => it.set("x", "pages", "2")],
  ["two-values", (it) => it.refer("x", "sequel", "p"), (it) => it.refer("x", "sequel", "q")],
  ["changed-and-deleted", (it) => it.set("x", "name", "new"), (it) => it.set("x", "name")],
  ["changed-and-deleted", (it) => it.set("p", "pages", "1"), (it) => it.delete("x")],
  ["changed-and-deleted", (it) => it.add("z", "p"), (it) => it.delete("x")],
  ["changed-and-deleted", (it) => it.move("p", "y"), (it) => it.delete("p")],
  ["changed-and-deleted", (it) => it.move("y", "p"), (it) => it.delete("p")],
  ["two-children", (it) => it.add("z", "x", "cover"), (it) => it.add("w", "x", "cover")],
  ["two-children", (it) => it.add("z", "x", "cover"), (it) => it.move("y", "x", "cover")],
  ["two-places", (it) => it.move("p", "y"), (it) => it.move("p", "q")],
  ["two-places", (it) => it.move("q", "x", "parts", 0), (it) => it.move("q", "x")],
  ["circle-of-moves", (it) => it.move("x", "y"), (it) => it.move("y", "p")],
  ["reference-to-deleted", (it) => it.refer("y", "sequel", "p"), (it) => it.delete("x")],
  ["reference-to-deleted", (it) => it.add("z", "y").refer("z", "sequel", "p"), (it) => it.delete("p")],
];

Deno.test("every real clash is a conflict, amid changes that still merge", () => {
  fc.assert(
    fc.property(bases, steps(5), steps(5), fc.constantFrom(...CLASHES), fc.boolean(), (start, a, b, clash, swap) => {
      const base = start.copy().add("x", "b").add("y", "b").add("p", "x").add("q", "x").add("r", "x");
      const [kind, ...changes] = clash;
      const sides = [edit(base, "o", a, true).editor, edit(base, "t", b, true).editor];
      const rest = nodesOf(treeOf(merged(base, ...sides).bytes), () => false);
      sides.forEach((side, at) => changes[swap ? 1 - at : at](side));
      const { bytes, conflicts } = merged(base, ...sides);
      assert.deepEqual(conflicts.map(({ kind }) => kind), [kind]);
      const outcomes = ["ours", "theirs"].map((side) => treeOf(bytes, () => side));
      assert.notDeepEqual(...outcomes.map((tree) => nodesOf(tree)));
      for (const nodes of outcomes.map((tree) => nodesOf(tree, () => false))) {
        for (const id in rest) if (/^[bot]/.test(id)) assert.deepEqual(nodes[id], rest[id]);
      }
    }),
    runs(400),
  );
});
