// `render node`, on a toy language whose editors each test writes.
import assert from "node:assert/strict";
import { renderWithin } from "../lib/render/render.ts";
import { openProject } from "../mod.ts";
import * as e from "./support/editors.ts";
import { BOOKSHOP, mops, mopsJson } from "./support/run.ts";

const { child, column, editor, flow, idOf, leaf, list, property, row, showIf, styled, toy } = e;
const box = (fields = {}) => toy("Box", fields);
const leafEditor = () => editor("Leaf", property("name"));

/** The text of each root, without its last line end. */
async function shown(aspects, ...roots) {
  const project = await openProject(e.toyProject([leafEditor(), ...aspects], roots));
  const texts = await Promise.all(roots.map(({ label }) => project.renderNode(["toy.sample", idOf(label)])));
  return texts.map((text) => text.slice(0, -1));
}
const asBox = (cell, ...roots) => shown([editor("Box", cell)], ...roots);

Deno.test("an indent layout follows new lines, indentation, punctuation and style classes", async () => {
  const aspects = [
    e.styleClass("opening", "left", "right"),
    editor(
      "Box",
      flow(
        e.alias(),
        property("name"),
        e.classed("(", "opening"),
        child("body"),
        styled(e.classed(")", "opening"), "!right"),
        styled("{", "newLine"),
        styled(list("items", "flow", ";", "empty"), "indent", "newLineChildren"),
        styled("}", "onNewLine"),
      ),
    ),
  ];
  const inner = toy("Crate", { name: "b", body: leaf("y") });
  assert.deepEqual(
    await shown(aspects, box({ name: "a", body: leaf("x"), items: [leaf("one"), inner, leaf("two")] })),
    [
      "box a(x) {\n  one;\n  crate b(y) {\n    empty\n  };\n  two\n}",
    ],
  );
});

Deno.test("a column keeps its left edge, and an empty cell in it is an empty line", async () => {
  const items = () => [leaf("a"), leaf("b")];
  const cell = column(row("all:", list("items", "column")), "", row(e.indent(), list("items", "row", ",")));
  assert.deepEqual(await asBox(cell, box({ items: items() })), ["all: a\n     b\n\n  a, b"]);
});

Deno.test("what is not set reads as it does in MPS", async () => {
  const cell = row(
    property("value"),
    property("open", { 1139852716018: "<how>" }),
    property("name", { 1214560368769: "true" }),
    child("body"),
    list("items", "row"),
    e.reference("target", property("name")),
  );
  assert.deepEqual(await asBox(cell, box()), ["<no value> <how> <no body> << ... >> <no target>"]);
});

Deno.test("an enumeration shows its member's presentation, name or default", async () => {
  const roots = [box({ order: e.memberValue("less") }), box({ order: e.memberValue("same") }), box()];
  assert.deepEqual(await asBox(property("order"), ...roots), ["<", "same", "same"]);
});

Deno.test("a reference shows its target, or its saved name where that is not at hand", async () => {
  const roots = [box({ target: e.sample("old"), body: leaf("renamed", "old") }), box({ target: e.elsewhere("far") })];
  assert.deepEqual(await asBox(e.reference("target", row("@", property("name"))), ...roots), ["@ renamed", "far"]);
});

Deno.test("a target that a function presents shows its result, or else the saved name", async () => {
  const cell = row(...[e.literal("computed"), e.javaCall()].map((code) => e.reference("target", e.presentation(code))));
  const root = box({ target: e.sample("saved"), body: leaf("stored", "saved") });
  assert.deepEqual(await asBox(cell, root), ["computed saved"]);
});

Deno.test("a specialised link shows what is stored under the general one", async () => {
  assert.deepEqual(await asBox(child("core"), box({ body: leaf("x") })), ["x"]);
});

Deno.test("a subconcept overrides a component, and hints choose among editors", async () => {
  const aspects = [
    e.hint("short"),
    e.component("head", "Box", "plain"),
    e.component("crateHead", "Crate", "wooden", "head"),
    editor("Box", "brief", "short"),
    editor("Box", row(e.use("head"), e.optional(e.withHint(child("body"), "short")))),
  ];
  assert.deepEqual(await shown(aspects, box(), toy("Crate", { body: box() })), ["plain", "wooden brief"]);
});

Deno.test("grammar cells show flags that are set and options that hold something", async () => {
  const cell = row(
    e.flag("open"),
    e.flag("open", { "7617962380315063287": "shut", "5304871968609388228": "true" }),
    e.wrapper(property("name")),
    e.optional(row("=", child("body"))),
  );
  const roots = [box({ name: "a" }), box({ name: "b", open: "true", body: leaf("x") })];
  assert.deepEqual(await asBox(cell, ...roots), ["shut a", "open b = x"]);
});

Deno.test("simple conditions are decided", async () => {
  const cell = row(
    showIf("set", e.isSet("body")),
    showIf("some", e.hasAny("items")),
    showIf("shut", e.not(e.valueOf("open"))),
    showIf("both", e.and(e.isSet("body"), e.valueOf("open"))),
    showIf("one", e.or(e.javaCall(), e.hasAny("items"))),
    e.either(e.equals(e.valueOf("value"), e.literal("1")), "first", "other"),
  );
  const roots = [box(), box({ open: "true", value: "1", body: leaf("x") }), box({ items: [leaf("x")] })];
  assert.deepEqual(await asBox(cell, ...roots), ["shut other", "set both first", "some shut one other"]);
});

Deno.test("a condition that cannot be decided shows its cell if that holds something, and only once", async () => {
  const twin = (word) => showIf(row(word, child("body")), e.javaCall());
  const cell = row("is", twin("with"), twin("or with"), e.either(e.javaCall(), "none", property("value")));
  const roots = [box(), box({ body: leaf("x"), value: "1" })];
  assert.deepEqual(await asBox(cell, ...roots), ["is ‹…›", "is with x 1"]);
});

Deno.test("computed text follows behavior methods, and is a placeholder where it needs more", async () => {
  const aspects = [
    e.behavior("Box", "label", e.plus(e.literal("no. "), e.valueOf("value"))),
    e.behavior("Crate", "crateLabel", e.javaCall(), "label"),
    e.behavior("Base", "forever", e.call("forever")),
    editor("Box", row(e.computed(e.call("label")), e.computed(e.call("forever")))),
  ];
  assert.deepEqual(await shown(aspects, box({ value: "7" }), toy("Crate")), ["no. 7 ‹…›", "‹…› ‹…›"]);
});

Deno.test("functions may loop, assign, branch, and ask about concepts and ancestors", async () => {
  const { literal, returns, variable, valueOf } = e;
  const joined = e.computed([
    e.declares("all", literal("=")),
    e.forEach(
      "each",
      e.childrenIn("items"),
      e.assigns("all", e.plus(variable("all"), valueOf("value", variable("each")))),
    ),
    returns(variable("all")),
  ]);
  const kind = e.computed([e.ifElse(
    [valueOf("open"), returns(literal("open"))],
    [e.any(e.childrenIn("items"), "it", e.isA(variable("it"), "Box")), returns(literal("nested"))],
    returns(literal("flat")),
  )]);
  const note = () => toy("Note", { value: "n" });
  const aspects = [
    editor("Box", row(kind, joined, list("items", "row"))),
    editor("Note", e.computed(valueOf("value", e.ancestor("Crate")))),
  ];
  const crate = toy("Crate", { value: "c", items: [box({ value: "b", items: [note(), note()] })] });
  assert.deepEqual(
    await shown(aspects, crate, box({ open: "true", items: [note()] })),
    ["nested =b flat =nn c c", "open =n"],
  );
});

Deno.test("a list shows the children that its filter takes, or may take", async () => {
  const part = (condition) => e.filtered(list("items", "row"), condition);
  const cell = row(part(e.valueOf("open")), "|", part(e.not(e.valueOf("open"))), "|", part(e.javaCall()));
  assert.deepEqual(await asBox(cell, box({ items: [toy("Leaf", { name: "a", open: "true" }), leaf("b")] })), [
    "a | b | a b",
  ]);
});

Deno.test("a property shows what its getter gives or, if that needs code, what is stored", async () => {
  const aspects = [
    e.getter("Box", "value", e.literal("got")),
    e.getter("Crate", "value", e.javaCall()),
    editor("Box", property("value")),
  ];
  const roots = [box({ value: "1" }), toy("Crate", { value: "2" }), toy("Crate")];
  assert.deepEqual(await shown(aspects, ...roots), ["got", "2", "‹…›"]);
});

Deno.test("of two undecided branches the usual one is shown, unless the other holds more", async () => {
  const cell = (...more) => e.either(e.javaCall(), row("special", child("body"), ...more), row("usual", child("body")));
  const root = () => box({ body: leaf("x"), value: "1" });
  assert.deepEqual(await asBox(cell(), root()), ["usual x"]);
  assert.deepEqual(await asBox(cell(property("value")), root()), ["special x 1"]);
});

Deno.test("a grammar cell's constant that needs code is the alias", async () => {
  assert.deepEqual(await asBox(e.grammarConstant(e.javaCall()), toy("Crate")), ["crate"]);
});

Deno.test("words between glued empty cells stand apart", async () => {
  const sliver = () => styled("", "left", "right");
  const aspects = [
    editor("Box", flow("//", list("items", "flow"))),
    editor("Note", flow(sliver(), property("name"), sliver())),
  ];
  const words = ["two", "words"].map((name) => toy("Note", { name }));
  assert.deepEqual(await shown(aspects, box({ items: words })), ["//two words"]);
});

Deno.test("children in a role that this version of the language lacks are shown below their parent", async () => {
  assert.deepEqual(await asBox("box", box({ body: leaf("hidden"), later: leaf("x") })), ["box\n  later: x"]);
});

Deno.test("children that only code would show stand below its placeholder", async () => {
  const root = box({ body: leaf("x"), items: [leaf("a"), leaf("b")] });
  assert.deepEqual(await asBox(column(e.custom(), child("body")), root), ["‹…›\n  items: a\n  items: b\nx"]);
});

Deno.test("attributes wrap their node or property, and a commented-out node keeps its place", async () => {
  const aspects = [
    editor("Box", row(property("value"), list("items", "row", ","))),
    editor("Note", row("[", e.attributed(), property("name"), "]")),
  ];
  const notes = [
    toy("Note", { name: "whole" }),
    toy("Note", { name: "part", "1341860900487648621": e.featureId("value") }),
  ];
  const items = [leaf("a"), e.commentedOut("items", leaf("b")), leaf("c")];
  assert.deepEqual(await shown(aspects, box({ value: "1", items, [e.ATTRIBUTES]: notes })), [
    "[ [ 1 part ] a, /* b */, c whole ]",
  ]);
});

Deno.test("a concept without an editor is an outline, with its children in their notation", async () => {
  const root = toy("Box", {
    value: "two words",
    target: e.sample("x"),
    body: toy("Note", { body: leaf("x", "x") }, "n"),
  }, "b");
  assert.deepEqual(await shown([], root), [
    `Box ${idOf("b")} value="two words" target->x\n  body: Note ${idOf("n")}\n    body: x`,
  ]);
});

Deno.test("a language that is not at hand fails, unless an outline is allowed or asked for", async () => {
  const root = toy("Box", { body: e.foreign({ value: "1", target: e.sample("deleted") }) }, "b");
  const project = e.toyProject([editor("Box", row("holds", child("body")))], [root]);
  const run = (...flags) => mops(["--project-root", project, "render", "node", ...flags, "toy.sample", idOf("b")]);
  const stranger = `Stranger ${idOf("stranger")} value=1 target->deleted(missing)\n`;
  const { code, stdout, stderr } = await run();
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /^LANGUAGE_NOT_LOADED: .*--allow-reflective.*\n {2}absent\n$/);
  assert.equal((await run("--allow-reflective")).stdout, `holds ${stranger}`);
  assert.equal((await run("--outline")).stdout, `Box ${idOf("b")}\n  body: ${stranger}`);
  assert.match((await run("--outline", "--full-concept")).stdout, /^toy\.structure\.Box /);
});

Deno.test("text from a model stays text", async () => {
  const root = toy("Box", { name: ":", value: "a\nb\u202e ##", open: "[x" }, "b");
  const cell = row(property("name"), styled(":", "left"), property("value"), styled(property("open"), "left"));
  assert.deepEqual(await asBox(cell, root), ["\\u003a: a\\nb\\u202e ##\\u005bx"]);
  const project = await openProject(e.toyProject([], [root]));
  assert.equal(
    await project.renderNode(["toy.sample", idOf("b")], { outline: true }),
    `Box ${idOf("b")} name=":" value="a\\nb\\u202e ##" open="[x"\n`,
  );
});

Deno.test("deep models, circles and editors that double their work all end", async () => {
  const nest = (depth, make, inner) => Array.from({ length: depth }).reduce(make, inner);
  const deep = (depth) => nest(depth, (body) => box({ body }), leaf("x"));
  const [brackets] = await asBox(flow(styled("(", "right"), child("body"), styled(")", "left")), deep(9000));
  assert.equal(brackets, `${"(".repeat(9000)}x${")".repeat(9000)}`);
  const [outline] = await shown([], deep(9000));
  assert.equal(outline.split("\n").at(-1), `${" ".repeat(200)}body: x`);
  assert.deepEqual(await asBox(nest(4000, (cell) => row(cell), "far"), box()), ["far"]);
  assert.deepEqual(await asBox(showIf(property("value"), nest(4000, e.not, e.isSet("body"))), box({ value: "1" })), [
    "1",
  ]);
  const circle = [e.component("loop", "Box", row("again", e.use("loop"), e.use("loop"))), editor("Box", e.use("loop"))];
  assert.deepEqual(await shown(circle, box()), ["again ‹…› ‹…›"]);
  assert.match((await asBox(row(child("body"), child("body")), deep(60)))[0], /^x x .*‹…›$/);
});

Deno.test("a node is given within some lines only if all of it has a notation that fits", async () => {
  const roots = [box({ items: [leaf("a"), leaf("b")] }), box({ items: [toy("Note")] }), box({ body: e.foreign() })];
  const queries = await openProject(e.toyProject([leafEditor(), editor("Box", list("items", "column"))], roots));
  const [two, ...others] = (await queries.getModel("toy.sample")).roots;
  assert.deepEqual([2, 1].map((lines) => renderWithin(queries.project, two, lines)), [["a", "b"], undefined]);
  assert.deepEqual(others.map((node) => renderWithin(queries.project, node, 9)), [undefined, undefined]);
});

Deno.test("an inherited editor that would hide all children gives way to the outline", async () => {
  const [own, inherited] = await asBox(
    e.mps("1073389658414"),
    box({ body: leaf("a") }),
    toy("Crate", { body: leaf("b") }),
  );
  assert.equal(own, "‹…›");
  assert.match(inherited, /^Crate \d+\n {2}body: b$/);
});

Deno.test("list and find say what a root without a name is for", async () => {
  const project = ["--project-root", e.toyProject([editor("Box", "box"), e.hint("bare")], [])];
  const names = async (...args) => (await mops([...project, ...args])).stdout.match(/\t<.*?>\t/g).join("");
  assert.equal(await names("list", "toy.editor"), "\t<for Box>\t\t<unnamed>\t");
  assert.equal(await names("find", "usages", "toy.structure", idOf("Box"), "in", "toy.editor"), "\t<for Box>\t");
  assert.match((await mops([...project, "list", "toy.editor", "<for Box>"])).stdout, /^root\t<for Box>\t/);
  const [listed] = (await mopsJson([...project, "list", "toy.editor"])).children;
  assert.deepEqual([listed.name, listed.subject], [undefined, "Box"]);
});

Deno.test("a node that does not exist is not found", async () => {
  const { code, stderr } = await mops("render node shop.stock 1", { cwd: BOOKSHOP });
  assert.deepEqual([code, stderr.split(":")[0]], [1, "NODE_NOT_FOUND"]);
});
