// Mistakes of someone who edits the XML by hand: each is found, and its message says what is right.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { check } from "../mod.ts";
import { BOOKSHOP, copyOf, replaceIn, ROOT, shell, writeFiles } from "./support/run.ts";

const STRUCTURE = "languages/shop.lang/models/shop.lang.structure.mps", LANGUAGE = "languages/shop.lang/shop.lang.mpl";
const STOCK = "solutions/shop/models/shop.stock", CLASSICS = `${STOCK}/Classics.mpsr`, PICK = `${STOCK}/StaffPick.mpsr`;
const SOLUTION = "solutions/shop/shop.msd", EDITOR = "languages/shop.lang/models/shop.lang.editor.mps";
const LANGUAGE_REFERENCE = "b8e40c77-52d9-4c1b-9f36-1a7e3d05c6f2(shop.lang)";

const PAGES = '<ref role="relation" to="shop:3zA84rV6w0c" />';
const CELL = `<node concept="cell" id="3" role="model">${PAGES}</node>`;
const editorModel = readFileSync(join(ROOT, "fixtures/codes/duplicate-editor", EDITOR), "utf8")
  .replace(/3zA84rV6w02" resolve="Book" \/>/, `3zA84rV6w01" resolve="Shelf" />`)
  .replace('resolve="Book" />', `resolve="Book" />${CELL}`)
  .replace(
    "</language>",
    `<concept id="1073389658414" name="e.CellModel_Property" flags="ng" index="cell" />
    <concept id="1" name="e.Hint" flags="ng" index="hint">
      <reference id="1140103550593" name="relationDeclaration" index="relation" />
      <child id="1080736633877" name="cellModel" index="model" />
      <child id="2597348684684069742" name="contextHints" index="hints" />
    </concept></language>`,
  );

function project() {
  const root = copyOf(BOOKSHOP);
  writeFiles(root, { [EDITOR]: editorModel });
  return root;
}

const describe = ({ findings }) => [...new Set(findings.map(({ code, message }) => `${code}: ${message}`))].join("\n");

function edit(root, edits) {
  for (const [file, from, to] of edits) replaceIn(join(root, file), from, to);
  return root;
}

const after = async (...edits) => describe(await check([edit(project(), edits)]));

async function sinceHead(change) {
  const cwd = project();
  await shell("git init -q; git add -A; git commit -qm x", { cwd });
  change(cwd);
  return describe(JSON.parse((await shell("mops check --since HEAD --json", { cwd })).stdout));
}

const dependOn = (
  text,
) => [SOLUTION, "</solution>", `<dependencies><dependency>${text}</dependency></dependencies></solution>`];
const PLAIN_CARDINALITY = [STRUCTURE, "fLJekj5/_0__n", "0..n"];
const SECOND_EDITOR = [EDITOR, '3zA84rV6w01" resolve="Shelf" />', '3zA84rV6w02" resolve="Book" />'];
const ENTRY = 'index="25R3W">';
const defaultMember = (id) => [
  [STRUCTURE, ENTRY, `${ENTRY}<reference id="1075010451642646892" name="defaultMember" index="default" />`],
  [
    STRUCTURE,
    "</model>",
    `<node concept="25R3W" id="7"><property role="TrG5h" value="Size" /><ref role="default" node="${id}" />
    <node concept="25R33" id="8" role="25R1y"><property role="3tVfz5" value="8" /><property role="TrG5h" value="big" /></node>
  </node></model>`,
  ],
];

/** The whole report, then the edits. */
const MISTAKES = {
  "an imported target written as local": [
    /^unresolved-local-reference: .* is in the model "shop.people", so write to="ppl1:7Hn2cD9yM4a"$/,
    [CLASSICS, 'to="ppl1:7Hn2cD9yM4a"', 'node="7Hn2cD9yM4a"'],
  ],
  "a target whose import only the header has": [
    /^unresolved-local-reference: .* write to="ppl1:7Hn2cD9yM4a" and copy the <import> from .model$/,
    [PICK, 'node="5Kq0aB7xL2b"', 'node="7Hn2cD9yM4a"'],
  ],
  "a local target written as imported": [
    /^unresolved-external-reference: .* is in this model, so write node="5Kq0aB7xL2c"$/,
    [CLASSICS, "ppl1:7Hn2cD9yM4a", "ppl1:5Kq0aB7xL2c"],
  ],
  "an invented ID beside the right name": [
    /^unresolved-external-reference: .* the node of that name is to="ppl1:7Hn2cD9yM4a"$/,
    [CLASSICS, "ppl1:7Hn2cD9yM4a", "ppl1:7Hn2cD9yM99"],
  ],
  "a name that two nodes have": [
    /^unresolved-local-reference: .* is not in this model$/,
    [PICK, 'node="5Kq0aB7xL2b"', 'node="9"'],
    [CLASSICS, '"Persuasion"', '"Emma"'],
  ],
  "a name in place of an ID": [
    /^invalid-node-id: .* the node of that name is to="ppl1:7Hn2cD9yM4b"$/,
    [CLASSICS, '7Hn2cD9yM4a" resolve="Jane Austen"', 'Lewis Carroll"'],
  ],
  "a primitive type by name": [
    /^unresolved-external-reference: .* the node of that name is to="tpck:fKAQMTA"$/,
    [STRUCTURE, 'tpck:fKAQMTA" resolve="integer"', 'tpck:integer"'],
  ],
  "the core language's import for a declaration of one's own": [
    /^unresolved-external-reference: .* is in this model, so write node="3zA84rV6w07"$/,
    [STRUCTURE, 'node="3zA84rV6w07"', 'to="tpck:3zA84rV6w07"'],
  ],
  "a copy that stands before its original": [
    /^duplicate-declaration-id: ConceptDeclaration "Copy" has the ID 7, which .*"Original" has too; give it 8$/,
    [
      STRUCTURE,
      "</model>",
      [["8", "Copy"], ["7", "Original"]].map(([id, name]) =>
        `<node concept="1TIwiD" id="${id}"><property role="EcuMT" value="7" /><property role="TrG5h" value="${name}" /></node>`
      ).join("") + "</model>",
    ],
  ],
  "a cardinality as the editor shows it": [/^invalid-enum-value: .* must be "fLJekj5\/_0__n"$/, PLAIN_CARDINALITY],
  "a boolean with a capital": [
    /^invalid-property-value: .* is "True", but must be true or false$/,
    [STRUCTURE, '"R5$K7" value="true"', '"R5$K7" value="True"'],
  ],
  "a reference to several nodes": [
    /^invalid-declaration: The link "book" is a reference, which has at most one target[^\n]*$/,
    [STRUCTURE, "fLJekj4/_1", "fLJekj6/_1__n"],
  ],
  "a link with a name for a role": [
    /^invalid-declaration: .* has no role; the name of a link is its property "role"$/,
    [STRUCTURE, '"20kJfa" value="sequel"', '"TrG5h" value="sequel"'],
  ],
  "another enumeration's member as the default": [
    /^invalid-declaration: The default member of .*$/,
    ...defaultMember("3zA84rV6w0l"),
  ],
  "an abstract concept": [
    /^abstract-concept-instance: .* such as Book$/,
    [
      CLASSICS,
      "</language>",
      '<concept id="4100000000000000003" name="shop.lang.structure.Item" flags="ng" index="item" /></language>',
    ],
    [CLASSICS, '"Classics" />', '"Classics" /><node concept="item" id="1" role="3books" />'],
  ],
  "a role of a namesake in another language": [
    /^role-not-in-concept: .* of jetbrains.mps.lang.core.structure.INamedConcept, which shop.lang.structure.INamedConcept does not extend$/,
    [STRUCTURE, 'value="Price"', 'value="INamedConcept"'],
    [CLASSICS, '"12" />', '"12" /><property role="TrG5h" value="cheap" />'],
  ],
  "a property cell for a link": [
    /^incompatible-target: .* points to a LinkDeclaration, but takes a PropertyDeclaration$/,
    [EDITOR, "3zA84rV6w0c", "3zA84rV6w0f"],
  ],
  "a property cell for nothing": [/^missing-required-role: .* "relationDeclaration"$/, [EDITOR, PAGES, ""]],
  "two cells in an editor": [/^too-many-children: .*$/, [EDITOR, CELL, CELL + CELL.replace('id="3"', 'id="4"')]],
  "a second editor": [/^duplicate-editor: .* second editor for "Book".*$/, SECOND_EDITOR],
  "a language that is renamed alone": [
    /^misnamed-structure-model: .* in "store.structure", .*$/,
    [LANGUAGE, '"shop.lang"', '"store"'],
  ],
  "a module with another's name": [/^duplicate-name: Another module .*$/, [
    SOLUTION,
    'name="shop"',
    'name="shop.lang"',
  ]],
  "a module listed by its folder": [
    /^listed-module-missing: .* there is one at ".*shop.msd"$/,
    [".mps/modules.xml", "/shop.msd", ""],
  ],
};

for (const [name, [expected, ...edits]] of Object.entries(MISTAKES)) {
  Deno.test(`mistake: ${name}`, async () => assert.match(await after(...edits), expected));
}

Deno.test("a dependency by name, by ID or by model gets the right reference", async () => {
  for (
    const text of [
      "shop.lang",
      LANGUAGE_REFERENCE.slice(0, 36),
      "r:68f0a3c5-1d27-49e4-bb78-04a9d6e2c507(shop.lang.structure)",
    ]
  ) {
    assert.ok((await after(dependOn(text))).endsWith(`; write "${LANGUAGE_REFERENCE}"`), text);
  }
});

Deno.test("what resembles a mistake and is none passes", async () => {
  const sound = [
    [],
    [dependOn(LANGUAGE_REFERENCE)],
    defaultMember("8"),
    // A language that has not been migrated yet.
    [PLAIN_CARDINALITY, [STRUCTURE, 'structure" version="9"', 'structure" version="6"']],
    // A concept of another version of the core language.
    [[STRUCTURE, 'node="3zA84rV6w02" resolve="Book"', 'to="tpck:1234" resolve="NewConcept"']],
    [SECOND_EDITOR, [EDITOR, CELL, `${CELL}<node concept="hint" id="4" role="hints" />`]],
  ];
  for (const edits of sound) assert.equal(await after(...edits), "", edits.join());
});

Deno.test("a name that contradicts its ID tells the ID that goes with it", async () => {
  const report = await sinceHead((root) =>
    edit(root, [
      [STRUCTURE, 'tpck:fKAQMTA" resolve="integer"', 'tpck:fKAOsGN" resolve="integer"'],
      [CLASSICS, 'id="4100000000000000012"', 'id="4100000000000000013"'],
    ])
  );
  assert.match(report, /^stale-hint: .* its target is "string"; the node of that name is to="tpck:fKAQMTA"$/m);
  assert.match(report, /^stale-name: .* the declaration of that name has the ID 4100000000000000012$/m);
});

Deno.test("a conflict in a project's other settings is found, also by --since", async () => {
  const conflict = (root) => writeFiles(root, { ".mps/migration.xml": "<<<<<<< HEAD\n", ".mps/workspace.xml": "<" });
  const root = project();
  conflict(root);
  for (const report of [describe(await check([root])), await sinceHead(conflict)]) {
    assert.match(report, /^merge-conflict-marker: .*$/);
  }
});

Deno.test("a new module that is not listed gets one warning, and a new copy none", async () => {
  const copy = readFileSync(join(BOOKSHOP, SOLUTION), "utf8");
  assert.equal(await sinceHead((root) => writeFiles(root, { "build/shop.msd": copy })), "");
  const faulty = copy.replace("5c0b", "0000").replace(...dependOn("x").slice(1));
  assert.match(
    await sinceHead((root) => writeFiles(root, { "new/a.msd": faulty })),
    /^unlisted-module: .*new\/a.msd.*$/,
  );
});
