// Files as people really save them.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { validate } from "../mod.ts";
import { check, codesOf } from "./support/check.ts";
import { child, externalRef, HEADER, localRef, model, named, root, rootFile } from "./support/models.ts";
import { folderWith } from "./support/run.ts";
import { SPELLINGS } from "./support/spellings.ts";

const books = `\n  ${named("Café &amp; 😀 #1 &gt; it's")}\n  ${child("2", localRef("1") + externalRef("ppl1:~a"))}\n`;
const CLEAN = model(root("1", books));
const FAULTY = model(root("1", `${books}${child("2")}\n${child("3", localRef("9") + externalRef("gone:1"))}`));
const essence = ({ summary, findings }) => [summary, findings.map((finding) => [finding.message, finding.fingerprint])];

for (const [name, respell] of Object.entries(SPELLINGS)) {
  Deno.test(`${name}: the same result as the usual spelling`, async () => {
    assert.notEqual(respell(CLEAN), CLEAN);
    assert.deepEqual(codesOf(await check(respell(CLEAN))), []);
    const expected = essence(await check(FAULTY));
    assert.equal(expected[1].length, 3);
    assert.deepEqual(essence(await check(respell(FAULTY))), expected);
  });
}

Deno.test("paths may hold spaces and any letters", async () => {
  const folder = folderWith({ "Bücher 本/.model": HEADER, "Bücher 本/É m.mpsr": rootFile(root("01")) });
  assert.equal((await validate([`${folder}/Bücher 本/`])).findings[0].file, `${folder}/Bücher 本/É m.mpsr`);
});

const conflict = (marker) => model(`${root("1")}\n${marker}\n${root("2")}`);
const CAUSES = {
  "UTF-16 LE": [Buffer.from(`\ufeff${CLEAN}`, "utf16le"), "invalid-encoding", /UTF-16 byte order mark/],
  "UTF-16 BE": [Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16(), "invalid-encoding", /UTF-16 byte order mark/],
  "UTF-16 without a mark": [Buffer.from(CLEAN, "utf16le"), "invalid-encoding", /UTF-16/],
  "Latin-1": [Buffer.from(model(root("1", named("Café"))), "latin1"), "invalid-encoding", /0xe9.*Latin-1/],
  "Latin-1 in a comment": [Buffer.from(model("<!-- ü -->"), "latin1"), "invalid-encoding", /Latin-1/],
  "a byte order mark": [`\ufeff${CLEAN}`, "byte-order-mark", /byte order mark/],
  "a conflict": [conflict("<<<<<<< HEAD"), "merge-conflict-marker", /<<<<<<</],
  "a lone middle marker": [conflict("=======").replaceAll("\n", "\r\n"), "merge-conflict-marker", /=======/],
  "a lone end marker": [conflict(">>>>>>> topic"), "merge-conflict-marker", />>>>>>>/],
  "a diff3 marker": [conflict("||||||| base"), "merge-conflict-marker", /\|{7}/],
  "a nested conflict in the imports": [
    CLEAN.replace("<imports>", "<imports>\n<<<<<<<<< Temporary merge branch 1"),
    "merge-conflict-marker",
    /merge/,
  ],
  "a conflict inside a tag": [model('<node concept="book"\n=======\n id="1" />'), "merge-conflict-marker", /merge/],
  "a conflict on the first line": [`<<<<<<< HEAD\n${CLEAN}`, "merge-conflict-marker", /merge/],
  "an empty file": ["", "malformed-xml", /empty/],
  "a blank file": ["\n", "malformed-xml", /blank/],
  "a blank line before the declaration": [`\n${CLEAN}`, "malformed-xml", /very first/],
  "a Git LFS pointer": ["version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "malformed-xml", /LFS/],
  "a linear program in MPS format": ["NAME  DIET\nROWS\n N  COST\n", "malformed-xml", /not an MPS model/],
  "an HTML entity": [model(root("1", named("a&nbsp;b"))), "malformed-xml", /&nbsp;/],
  "a missing end tag": [
    model('<node concept="book" id="1">'),
    "malformed-xml",
    /expected <\/node> but found <\/model>/,
  ],
  "a control character": [model(root("1", named("a\x1bb"))), "malformed-xml", /U\+001B/],
};

for (const [cause, [content, code, message]] of Object.entries(CAUSES)) {
  Deno.test(`${cause} is named`, async () => {
    const report = await check(content);
    assert.deepEqual(codesOf(report), [code]);
    assert.match(report.findings[0].message, message);
  });
}

Deno.test("a marker's look-alike inside a comment is no conflict", async () => {
  assert.deepEqual(codesOf(await check(conflict("<!--\n=======\n-->"))), []);
});

Deno.test("a file cut at any byte is called truncated", async () => {
  const bytes = Buffer.from(model(`<!-- c -->${root("1", `${books}<![CDATA[ ]]>`)}`).trimEnd());
  const cuts = Array.from({ length: bytes.length - 1 }, (_, at) => [`${at + 1}.mps`, bytes.subarray(0, at + 1)]);
  const { findings } = await validate([folderWith(Object.fromEntries(cuts))], { recursive: true });
  assert.equal(findings.length, cuts.length);
  assert.deepEqual(findings.filter(({ code, message }) => code !== "malformed-xml" || !/truncated/.test(message)), []);
});
