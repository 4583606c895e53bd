// The structural rules at their edges, through the library.
import assert from "node:assert/strict";
import { check, checkFolder, codesOf } from "./support/check.ts";
import { child, externalRef, HEADER, IMPORTS, localRef, model, MODEL_REF, named } from "./support/models.ts";
import { REGISTRY, root, rootFile } from "./support/models.ts";

const PLAIN = model(root("1"));
const withRegistry = (from, to, body = root("1")) => model(body, { sections: IMPORTS + REGISTRY.replace(from, to) });
const pages = '<property role="pages" value="1" />';

/** Each case is a model and the codes that it must give, in order. */
function cases(title, table) {
  Deno.test(title, async () => {
    for (const [content, ...codes] of table) assert.deepEqual(codesOf(await check(content)), codes, content);
  });
}

const VALID_IDS = ["0", "1", "z", "$", "_", "Z", "10", "ZZZZZZZZZZ", "8aaaaaaaaaa", "fZZZZZZZZZZ", "1234567890"]
  .concat("~", "~Object.toString():java.lang.String", "~ä ^");
const INVALID_IDS = ["", "00", "01", "0a", "gaaaaaaaaaa", "Aaaaaaaaaaa", "$aaaaaaaaaa", "111111111111", "-1", "a b"]
  .concat("#a:b", "default:1", "ä", "a^", "^^", "a~", "1234567890123456789", "a@", "a[", "a`", "a{", "a/", "a%");

cases(
  "regular and foreign IDs pass in all three places",
  VALID_IDS.map((id) => {
    return [model(root(id, localRef(id) + externalRef(`ppl1:${id}`)))];
  }),
);

cases(
  "an invalid ID is reported wherever it stands, and is neither unresolved nor duplicate",
  INVALID_IDS.map((id) => {
    return [model(root(id, localRef(id) + externalRef(`ppl1:${id}`)) + root(id)), ...Array(4).fill("invalid-node-id")];
  }),
);

Deno.test("the message says why an ID is invalid", async () => {
  const reasons = { "a#": /character "#"/, "007": /leading zero.*"7"/, gaaaaaaaaaa: /over 64 bits/ };
  for (const [id, reason] of Object.entries({ ...reasons, "5731700211659966675": /decimal.*"4Yb5JA31wzj"/ })) {
    assert.match((await check(model(root(id)))).findings[0].message, reason);
  }
});

cases("^ is forbidden everywhere, and is never an import fault", [
  [model(root("^")), "forbidden-dynamic-node-id"],
  [model(root("1", localRef("^"))), "forbidden-dynamic-node-id"],
  ...[":^", "ppl1:^", "gone:^", "^"].map((to) => [model(root("1", externalRef(to))), "forbidden-dynamic-node-id"]),
]);

cases("references", [
  [model(root("1", localRef("2")) + root("2"))],
  [model(root("1", externalRef("ppl1:~a:b:c")))],
  [model(root("~a", localRef("~b"))), "unresolved-local-reference"],
  [model(root("1", externalRef("gone:1"))), "unknown-import-index"],
  [model(root("1", externalRef("book:1"))), "unknown-import-index"],
  [model(root("1", externalRef("gone:01"))), "unknown-import-index", "invalid-node-id"],
  ...["1", ":1", ""].map((to) => [model(root("1", externalRef(to))), "invalid-reference-target"]),
  [model(root("1", '<ref role="sequel" />')), "invalid-reference-target"],
  [model(root("1", '<ref role="sequel" node="9" to="ppl1:1" />')), "invalid-reference-target"],
]);

cases("IDs are unique, after decoding", [
  [model(root("1", child("2")) + root("2") + root("&#50;")), "duplicate-node-id", "duplicate-node-id"],
  [model(root("~a") + root("~a") + root("~A")), "duplicate-node-id"],
  [model(root("a") + root("A") + root("aa") + root("aaaaa") + root("aaaaaaaaa"))],
]);

cases("the registry has four namespaces, and precedes its uses", [
  [withRegistry('index="parts"', 'index="book"', root("1", '<node concept="book" id="2" role="book" />'))],
  [withRegistry('index="sequel"', 'index="pages"')],
  [withRegistry('index="sequel"', 'index="author"'), "duplicate-registry-index"],
  [withRegistry('index="TrEIO"', 'index="book"'), "duplicate-registry-index"],
  [withRegistry('id="4100000000000000015"', 'id="4100000000000000016"'), "duplicate-registry-index"],
  [withRegistry('id="4100000000000000012"', 'id="1169194664001"')],
  [withRegistry('"pages" />', '"a long index" />', root("1", '<property role="a long index" />'))],
  [
    withRegistry('"pages" />', '"a long index" />', root("1", '<property role="a long indey" />')),
    "unknown-role-index",
  ],
  [model(root("1") + REGISTRY, { sections: "" }), "unknown-concept-index"],
  [model(root("1", '<node concept="parts" id="2" role="pages" />')), "unknown-concept-index", "unknown-role-index"],
]);

cases("64-bit IDs in the registry", [
  ...["0", "+7", "-9223372036854775808", "9223372036854775807", "00000000000000000000001"]
    .map((id) => [withRegistry("4100000000000000002", id)]),
  ...[
    "",
    "-",
    "1.0",
    " 1",
    "9223372036854775808",
    "-9223372036854775809",
    "10000000000000000000",
    "x000000000000000001",
  ]
    .map((id) => [withRegistry("4100000000000000002", id), "invalid-attribute-value"]),
]);

cases("other attribute values", [
  [withRegistry("b8e40c77-52d9-4c1b-9f36-1a7e3d05c6f2", "A-2-3-4-5")],
  [withRegistry("b8e40c77-52d9", "b8e40c77_52d9"), "invalid-attribute-value"],
  [withRegistry('flags="ng"', 'flags="n"'), "invalid-attribute-value"],
  [withRegistry('flags="ng"', 'flags="sg" stub="x"'), "invalid-attribute-value"],
  [model('<languages><use id="1-2-3-4-5" name="a" version="-1" /><devkit ref="1-2-3-4-5(kit)" /></languages>')],
  [model('<languages><use id="1-2-3-4-5" name="a" version="2147483648" /></languages>'), "invalid-attribute-value"],
  [model('<languages><devkit ref="kit" /></languages>'), "invalid-attribute-value"],
]);

const UUID = "6354ebe7-c22a-4a0f-ac54-50b52ab9b065";
cases("model references", [
  ...[
    `${UUID}/java:java.util(JDK/)`,
    `${UUID}/r:${UUID}(m/a.b@tests)`,
    "r:12(a)",
    "f:x%28y(a)",
    `~m/i:ff(m/a)`,
    "plain",
  ]
    .concat("path:a%2Fb(a)", ` r:${UUID.toUpperCase()}(a) `)
    .map((ref) => [model("", { ref })]),
  ...["", `r:${UUID}`, `r:${UUID}(a`, `r:${UUID}(a b)`, `r:${UUID}(a.)`, `r:${UUID}(a@)`, "r:TODO-UUID(a)", "f:%zz(a)"]
    .concat(
      "java:java.util(JDK/)",
      `x/r:${UUID}(a)`,
      `R:${UUID}(a)`,
      "i:ff(a)",
      "x:y",
      "x%3Ay(a)",
      `${UUID}/kotlin_jvm:kotlin.io(lib/)`,
    )
    .map((ref) => [model("", { ref }), "invalid-model-reference"]),
  [PLAIN.replace(
    "<registry",
    `<imports><import index="k" ref="${UUID}/kotlin_jvm:kotlin.io(lib/)" /></imports><registry`,
  )],
]);

cases("flags count letters, not bytes", [
  ...["é", "&#110;", "&amp;"].map((
    flags,
  ) => [PLAIN.replace(/flags="\w+"/, () => `flags="${flags}"`), "invalid-attribute-value"]),
  [PLAIN.replace(/flags="\w+"/, 'flags="é&#110;"')],
]);

cases("the persistence version", [
  [PLAIN.replace('"9"', '"09"')],
  [PLAIN.replace("<persistence", '<attribute name="a" value="b" /><persistence')],
  [PLAIN.replace('"9"', '"8"').replace('id="1"', 'id="01"'), "unsupported-persistence-version"],
  [PLAIN.replace(' version="9"', ""), "unsupported-persistence-version"],
  [PLAIN.replace('<persistence version="9" />', ""), "unsupported-persistence-version"],
  [`<model ref="${MODEL_REF}" />`, "unsupported-persistence-version"],
  [
    '<model modelUID="a"><persistence version="7" /><language namespace="b" /></model>',
    "unsupported-persistence-version",
  ],
  [model('<persistence version="9" />'), "misplaced-element"],
]);

cases("containment and attributes", [
  [model(root("1", pages + child("2", pages) + '<uo k="a" v="b" />') + "<languages /><imports /><debugInfo />")],
  [model(`<debugInfo />${root("1")}${root("2")}`), "misplaced-element"],
  [model(root("1", pages + child("2", pages + child("3", pages)) + pages)), "duplicate-role"],
  [model(root("1", localRef("1") + localRef("1") + localRef("1"))), "duplicate-role", "duplicate-role"],
  [model(root("1", `<property role="pages">${child("2")}</property>`)), "misplaced-node"],
  [model(root("1", `<ref role="sequel" node="1">${pages}</ref>`)), "misplaced-property"],
  [model('<node concept="book" id="1" role="gone" />'), "unexpected-root-role"],
  [model("<node />"), "missing-attribute", "missing-attribute"],
  [model('<node concept="book" id="1" typeId="a" nodeInfo="b" />').replace("<model", '<model xmlns="a" name="b"')],
  [model('<node concept="book" id="1" name="a" xmlns="b" />'), "unknown-attribute", "unknown-attribute"],
  [model('<mps:node concept="book" id="1" />'), "unknown-element"],
  [model(root("1", "&#160;")), "unexpected-text"],
]);

cases("one fault gives one finding", [
  [
    model(root("1", `${localRef("3")}<group>text${child("01")}<node id="3" /><node id="1" /></group>`)),
    "unknown-element",
  ],
  [model(root("01", localRef("9")) + "<"), "malformed-xml"],
  [`\ufeff${model(root("01") + "\n=======\n")}`, "merge-conflict-marker"],
  ["<other><a></other>", "malformed-xml"],
]);

Deno.test("duplicate IDs and local references span the root files of a model", async () => {
  const report = await checkFolder({
    ".model": HEADER,
    "A.mpsr": rootFile(root("1", named("First") + localRef("3"))),
    "B.mpsr": rootFile(root("2", child("3") + child("1", localRef("4")))),
    "C.mpsr": rootFile(root("1")),
  });
  assert.deepEqual(report.findings.map(({ code, file, related }) => [code, file.at(-6), related?.[0].file.at(-6)]), [
    ["duplicate-node-id", "B", "A"],
    ["unresolved-local-reference", "B", undefined],
    ["duplicate-node-id", "C", "A"],
  ]);
  assert.match(report.findings[0].message, /already used by Book "First"/);
});

Deno.test("a root file sees neither the header's imports nor a sibling's registry, and is told where they are", async () => {
  const report = await checkFolder({
    ".model": HEADER,
    "A.mpsr": model(root("1", externalRef("ppl1:1")), { content: "root", sections: REGISTRY }),
    "B.mpsr": model(root("2"), { content: "root", sections: "" }),
  });
  assert.deepEqual(codesOf(report), ["unknown-import-index", "unknown-concept-index"]);
  assert.match(report.findings[0].message, /copy the entry for .*shop\.people.* from "\.model"/);
  assert.match(report.findings[1].message, /copy the entry for "shop\.lang\.structure\.Book" from "A\.mpsr"/);
});

Deno.test("while a root file is unread, nothing counts as unresolved and the model is incomplete", async () => {
  const report = await checkFolder({ ".model": HEADER, "A.mpsr": rootFile(root("1", localRef("2"))), "B.mpsr": "<" });
  assert.deepEqual([codesOf(report), report.targets[0].complete], [["malformed-xml"], false]);
});

Deno.test("root files are compared with the header by model ID, not by name or spelling", async () => {
  const ref = MODEL_REF.replace("shop.stock", "old.name").replace("7d1c", "7D1C");
  assert.deepEqual(
    codesOf(await checkFolder({ ".model": HEADER, "A.mpsr": model(root("1"), { content: "root", ref }) })),
    [],
  );
  assert.deepEqual(codesOf(await checkFolder({ ".model": model(""), "A.mpsr": PLAIN })), [
    "invalid-file-content",
    "invalid-file-content",
  ]);
});

Deno.test("a merge that keeps both sides' registry entries reports each repeat once", async () => {
  const [concept] = /<concept id="1169194658468".*<\/concept>/s.exec(REGISTRY);
  const report = await check(withRegistry(concept, concept + concept, root("1", named("A"))));
  assert.deepEqual(report.findings.map(({ code, subject }) => `${code} ${subject}`), [
    "duplicate-registry-index TrEIO",
    "duplicate-registry-index TrG5h",
  ]);
});

Deno.test("columns count code points, and LF, CRLF and CR each end a line", async () => {
  const body = `<!--\r\n\r\r\n\n😀é--><node concept="book" id="01" />`;
  assert.deepEqual((await check(model(body))).findings[0].location, { line: 26, column: 27 });
  assert.deepEqual((await check('\ufeff<model ref="" ><persistence version="9"/></model>')).findings[1].location, {
    line: 1,
    column: 8,
  });
});
