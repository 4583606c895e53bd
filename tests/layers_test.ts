// The project and semantic layers, on edited copies of the example project.
import assert from "node:assert/strict";
import { join } from "node:path";
import { validate } from "../mod.ts";
import { codesOf } from "./support/check.ts";
import { BOOKSHOP, copyOf, folderWith, mops, mopsJson, replaceIn, writeFiles } from "./support/run.ts";

const MODELS = "solutions/shop/models";
const PEOPLE = `${MODELS}/shop.people.mps`, STOCK = `${MODELS}/shop.stock`, CLASSICS = `${STOCK}/Classics.mpsr`;
const STRUCTURE = "languages/shop.lang/models/shop.lang.structure.mps";
const layers = ["project", "semantic"];

/** A copy of the project after edits, each a file with a text and its replacement. */
function edited(...edits) {
  const root = copyOf(BOOKSHOP);
  for (const [file, from, to] of edits) replaceIn(join(root, file), from, to);
  return root;
}

const checkIn = (root, ...paths) => validate(paths.map((path) => join(root, path)), { layers, recursive: true });
const codesAfter = async (...edits) => codesOf(await checkIn(edited(...edits), STOCK));

const AUSTEN_GONE = [PEOPLE, 'id="7Hn2cD9yM4a"', 'id="7Hn2cD9yM4x"'];
const PERSON_ENTRY = [
  CLASSICS,
  "</language>",
  `<concept id="4100000000000000004" name="shop.lang.structure.Person" flags="ng" index="person">
  <property id="4100000000000000018" name="born" index="born" /></concept>
  <concept id="4100000000000000003" name="shop.lang.structure.Item" flags="ng" index="item" /></language>`,
];
const ON_SHELF = '<property role="TrG5h" value="Classics" />';
const onShelf = (xml) => [CLASSICS, ON_SHELF, ON_SHELF + xml];
const WRONG_NODES = '<node concept="item" id="1" role="3books"><property role="born" value="1" /></node>';

Deno.test("the example project is clean, and the report says how much was checked", async () => {
  const { findings, layers } = await checkIn(BOOKSHOP, ".");
  assert.deepEqual(findings, []);
  assert.deepEqual(layers, {
    project: { checkedReferences: 15, unknownReferences: 0, unreadModels: 0 },
    semantic: { checkedNodes: 30, partlyCheckedNodes: 0, unknownNodes: 0, exemptNodes: 2 },
  });
  assert.match(
    (await mops("validate --layers project,semantic --recursive .", { cwd: BOOKSHOP })).stdout,
    /^Project layer: 15 .*\nSemantic layer: 30 .*\nChecked/,
  );
});

Deno.test("a deleted node is found from either side, at the referring line, and once", async () => {
  const root = edited(AUSTEN_GONE);
  assert.deepEqual(codesOf(await validate([root], { recursive: true })), []);
  for (const paths of [[PEOPLE], [STOCK], [PEOPLE, STOCK], ["."], [CLASSICS], [CLASSICS, PEOPLE], [CLASSICS, STOCK]]) {
    const findings = (await checkIn(root, ...paths)).findings.filter(({ layer }) => layer === "project");
    assert.deepEqual(findings.map(({ file, node }) => [file, node.name]), [
      [join(root, CLASSICS), "Emma"],
      [join(root, CLASSICS), "Persuasion"],
    ], paths.join());
  }
  assert.deepEqual(codesOf(await checkIn(root, STRUCTURE)), []);
});

Deno.test("paths of other files lead from the working folder, like the target's", async () => {
  const { findings } = await mopsJson("validate --layers project shop.people.mps", {
    cwd: join(edited(AUSTEN_GONE), MODELS),
  });
  assert.deepEqual([findings[0].target, findings[0].file], ["shop.people.mps", "shop.stock/Classics.mpsr"]);
});

Deno.test("models are compared by ID, and imports count wherever they stand", async () => {
  assert.equal((await codesAfter(AUSTEN_GONE, [PEOPLE, "(shop.people)", "(renamed)"])).length, 2);
  assert.deepEqual(await codesAfter(AUSTEN_GONE, [PEOPLE, "r:2f86", "r:0000"]), []);
  const [imports] = /<imports>.*<\/imports>/s.exec(Deno.readTextFileSync(join(BOOKSHOP, CLASSICS)));
  for (const shift of ["", " ", "  ", "   "]) {
    const root = edited(AUSTEN_GONE, [CLASSICS, imports, ""], [
      CLASSICS,
      "</registry>",
      `</registry>${shift}${imports}`,
    ]);
    assert.equal((await checkIn(root, PEOPLE)).summary.errors, 2);
  }
});

Deno.test("a model that cannot be read is unknown, and is counted", async () => {
  const { findings, layers } = await checkIn(edited([PEOPLE, "</registry>", ""]), STOCK);
  assert.deepEqual([findings, layers.project], [[], { checkedReferences: 0, unknownReferences: 2, unreadModels: 1 }]);
});

Deno.test("a model stored twice is one warning, and a node in either copy counts", async () => {
  const root = edited(AUSTEN_GONE);
  writeFiles(root, { [`${MODELS}/zcopy.mps`]: Deno.readFileSync(join(BOOKSHOP, PEOPLE)) });
  for (const path of [".", PEOPLE, `${MODELS}/zcopy.mps`]) {
    assert.deepEqual(codesOf(await checkIn(root, path)), ["duplicate-model-id"]);
  }
  assert.deepEqual(codesOf(await validate([copyOf(BOOKSHOP), BOOKSHOP], { layers, recursive: true })), []);
});

Deno.test("the layers need a project", async () => {
  const cwd = folderWith({ "m.mps": Deno.readFileSync(join(BOOKSHOP, PEOPLE)) });
  for (const options of ["--layers project", "--layers semantic --project-root gone", "--layers nonsense"]) {
    assert.equal((await mops(`validate m.mps ${options}`, { cwd })).code, 2);
  }
  assert.equal((await mops("validate m.mps --layers structural,project --project-root .", { cwd })).code, 0);
});

Deno.test("inherited features and interfaces count", async () => {
  assert.deepEqual(await codesAfter(PERSON_ENTRY, onShelf(WRONG_NODES)), [
    "abstract-concept-instance",
    "role-not-in-concept",
  ]);
  const amount = '<property role="4amoun" value="12" />';
  assert.deepEqual(await codesAfter([CLASSICS, amount, '<property role="TrG5h" value="a" />']), [
    "role-not-in-concept",
  ]);
});

Deno.test("a language or ancestor that is absent, broken or stored twice is unknown", async () => {
  const wrong = [
    PERSON_ENTRY,
    onShelf('<node concept="person" id="1" role="3books"><property role="4pages" /></node>'),
  ];
  assert.deepEqual(await codesAfter(...wrong), ["incompatible-child", "role-not-in-concept"]);
  assert.deepEqual(await codesAfter(...wrong, [STRUCTURE, "</model>", ""]), []);
  assert.deepEqual(await codesAfter(...wrong, ["languages/shop.lang/shop.lang.mpl", "<language", "<"]), []);
  assert.deepEqual(await codesAfter(...wrong, [STRUCTURE, /r:00000000-.*?\)/, "r:1(other.structure)"]), []);
  const root = edited(...wrong);
  const copy = Deno.readTextFileSync(join(root, STRUCTURE)).replace("r:68f0", "r:0000");
  writeFiles(root, { "old/structure.mps": copy });
  assert.equal(codesOf(await checkIn(root, STOCK)).length, 2);
  writeFiles(root, { [`${STRUCTURE}.copy.mps`]: copy });
  assert.deepEqual(codesOf(await checkIn(root, STOCK)), []);
});

Deno.test("attributes, quotations, patterns and test cases are exempt", async () => {
  const hosts = {
    "ceab5195-25ea-4f22-9b92-103b95ca8c0c": "5169995583184591170",
    "3a13115c-633c-4c5c-bbcc-75c4219e9555": "1",
    "d4615e3b-d671-4ba9-af01-2b78369b0ba7": "1",
    "8585453e-6bfb-4d80-98de-b16074f1d86c": "1",
    "11111111-2222-3333-4444-555555555555": "1",
  };
  const counts = [];
  for (const [language, role] of Object.entries(hosts)) {
    const entries =
      `<language id="${language}" name="a"><concept id="1" name="a.structure.Host" flags="ng" index="host">
      <child id="${role}" name="inside" index="inside" /></concept></language></registry>`;
    const host = `<node concept="host" id="2" role="inside">${WRONG_NODES}</node>`;
    counts.push((await codesAfter(PERSON_ENTRY, [CLASSICS, "</registry>", entries], onShelf(host))).length);
  }
  assert.deepEqual(counts, [0, 0, 0, 0, 2]);
});

Deno.test("structure models of older languages are understood", async () => {
  const old = [[STRUCTURE, /fLJjDmT\//g, ""], [STRUCTURE, "fLJekj5/_0__n", "0..n"], [STRUCTURE, "fLJekj4/_1", "1"]];
  const withoutIds = [STRUCTURE, /<property role="(EcuMT|IQ2n.|3tVfz5)".*/g, ""];
  assert.deepEqual(await codesAfter(...old, withoutIds), []);
  assert.deepEqual(await codesAfter(...old, withoutIds, [`${STOCK}/StaffPick.mpsr`, /<ref .*/, ""]), [
    "missing-required-role",
  ]);
});

Deno.test("only a member's ID counts, and a structural fault has no semantic echo", async () => {
  assert.deepEqual(await codesAfter([CLASSICS, "/hardcover", "/renamed"]), []);
  assert.deepEqual(await codesAfter([CLASSICS, /\w+\/hardcover/, "hardcover"]), ["invalid-enum-value"]);
  assert.deepEqual(await codesAfter([`${STOCK}/StaffPick.mpsr`, 'role="5book0"', 'role="gone"']), [
    "unknown-role-index",
  ]);
});

Deno.test("findings of the layers work with baselines, severities and every format", async () => {
  const cwd = edited(AUSTEN_GONE, PERSON_ENTRY, onShelf(WRONG_NODES));
  const command = "validate --layers project,semantic";
  writeFiles(cwd, { "base.json": (await mops(`${command} --json --recursive .`, { cwd })).stdout });
  for (const target of [PEOPLE, STOCK]) {
    assert.deepEqual((await mopsJson(`${command} --baseline base.json ${target}`, { cwd })).findings, []);
  }
  const { summary } = await mopsJson(
    `${command} --severity role-not-in-concept=warning --severity unresolved-external-reference=off ${STOCK}`,
    { cwd },
  );
  assert.deepEqual([summary.errors, summary.warnings], [1, 1]);
  for (const format of ["text", "sarif", "github", "junit"]) {
    const { stdout } = await mops(`${command} --format ${format} ${STOCK}`, { cwd });
    assert.match(stdout, /abstract-concept-instance.*unresolved-external-reference/s, format);
  }
});

Deno.test("an excluded language is still known, but an excluded copy hides nothing", async () => {
  const project = copyOf(BOOKSHOP);
  const people = join(project, "solutions/shop/models/shop.people.mps");
  writeFiles(project, { "build/copy.mps": Deno.readTextFileSync(people) });
  replaceIn(people, 'id="7Hn2cD9yM4a"', 'id="7Hn2cD9yM4z"');
  const report = await validate([project], {
    recursive: true,
    layers: ["project", "semantic"],
    exclude: ["build", "languages"],
  });
  assert.deepEqual(codesOf(report), ["unresolved-external-reference", "unresolved-external-reference"]);
  assert.equal(report.layers.semantic.unknownNodes, 0);
});
