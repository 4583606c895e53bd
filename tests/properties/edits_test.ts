// Random edits of models, judged by a second parser.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import * as fc from "fast-check";
import { SaxesParser } from "saxes";
import { indexSource } from "../../lib/read/indexer.ts";
import { Source } from "../../lib/xml/source.ts";
import { Token, Tokenizer } from "../../lib/xml/tokenizer.ts";
import { validate } from "../../mod.ts";
import { xmlErrorOf } from "../support/check.ts";
import { child, externalRef, localRef, manyNodes, model, named, root } from "../support/models.ts";
import { folderWith } from "../support/run.ts";
import { SPELLINGS } from "../support/spellings.ts";
import { runs } from "./settings.ts";

const USUAL = model(
  root("1", `\n  ${named("Café &amp; 😀")}\n  ${child("2", localRef("1") + externalRef("ppl1:~a"))}\n`),
);
const SEEDS = [USUAL, ...Object.values(SPELLINGS).map((respell) => respell(USUAL))].map((text) => Buffer.from(text));
const PIECES = [
  ..."<>/=\"'&;#:^~?!-[] \t\r\n\0é\ufffe\u{10000}\xb7",
  "&#",
  "&#x",
  "&lt;",
  "&#0;",
  "&#xD800;",
  "<!--",
  "-->",
]
  .concat("<![CDATA[", "]]>", "<?", "?>", "<?xml ", "</node>", "<a>", "<a/>", ' id="3"', "\n=======\n", "\ufeff");

const edit = fc.record({
  at: fc.noBias(fc.nat(1 << 20)),
  cut: fc.oneof(fc.nat(1), fc.nat(60)),
  insert: fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom("", ...PIECES).map((piece) => Buffer.from(piece)) },
    { weight: 1, arbitrary: fc.uint8Array({ maxLength: 3 }) },
    {
      weight: 1,
      arbitrary: fc.tuple(fc.nat(SEEDS[0].length), fc.nat(80)).map(([at, n]) => SEEDS[0].subarray(at, at + n)),
    },
  ),
});
const editsOf = (seeds) =>
  fc.tuple(fc.constantFrom(...seeds), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([seed, edits]) =>
      edits.reduce((bytes, { at, cut, insert }) => {
        const start = at % (bytes.length + 1);
        return Buffer.concat([bytes.subarray(0, start), insert, bytes.subarray(start + cut)]);
      }, seed)
    );
const editedModel = editsOf(SEEDS);

/** The start tags that saxes sees, or nothing if it objects. */
function tagsBySaxes(bytes) {
  const tags = [];
  const parser = new SaxesParser({ forceXMLVersion: true, defaultXMLVersion: "1.0" });
  parser.on("opentag", ({ name, attributes }) => tags.push([name, ...Object.entries(attributes).flat()]));
  // Two rules that saxes leaves out: MPS knows only these versions, and XML wants a space after an instruction's name.
  parser.on("xmldecl", ({ version }) => assert.match(version, /^1\.[01]$/));
  let text;
  parser.on("processinginstruction", ({ target, body }) => {
    assert.ok(!body.startsWith("?") || !new RegExp(`<\\?${RegExp.escape(target)}\\?(?!>)`).test(text));
  });
  try {
    parser.write(text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes)).close();
    return tags;
  } catch {
    return undefined;
  }
}

function tagsBy(tokenizer, bytes) {
  const tags = [];
  tokenizer.reset(Source.of(bytes));
  for (let token; (token = tokenizer.next()) !== Token.done;) {
    if (token !== Token.startTag && token !== Token.emptyTag) continue;
    const { name, attributes } = tokenizer.tag;
    tags.push([name, ...attributes.flatMap((attribute) => [attribute.name, tokenizer.value(attribute)])]);
  }
  return tags;
}

const XML_CODES = ["malformed-xml", "invalid-encoding", "merge-conflict-marker"];

Deno.test("the verdict and the values agree with saxes, whether or not the names are known already", async () => {
  const seasoned = new Tokenizer();
  const property = fc.property(editedModel, (bytes) => {
    const expected = tagsBySaxes(bytes);
    const error = xmlErrorOf(bytes, seasoned);
    assert.equal(!error, !!expected, `${error?.message} in ${JSON.stringify(bytes.toString())}`);
    const fresh = xmlErrorOf(bytes);
    assert.deepEqual([error?.message, error?.at], [fresh?.message, fresh?.at]);
    if (expected) assert.deepEqual(tagsBy(seasoned, bytes), expected);
    const codes = indexSource({ path: "m.mps", role: "standalone" }, Source.of(bytes)).faults.map(({ code }) => code);
    if (expected) assert.ok(!codes.includes(XML_CODES[0]) && !codes.includes(XML_CODES[1]));
    else assert.ok(codes.length === 1 && XML_CODES.includes(codes[0]), codes.join());
  });
  await fc.assert(property, runs(4000));
});

Deno.test("every byte and reference, at every place in a word of a value, reads as in saxes", () => {
  const seasoned = new Tokenizer();
  const references = ["quot", "apos", "amp", "lt", "gt", "#10", "#9", "#13", "#1", "#233", "#x1F600", "", "l", "quote"];
  const pieces = Array.from({ length: 256 }, (_, byte) => Buffer.of(byte))
    .concat(["\r\n", "\r\r", "\xbc", ...references.map((name) => `&${name};`)].map((text) => Buffer.from(text)));
  for (const piece of pieces) {
    for (const quote of "\"'") {
      for (let place = 0; place < 5; place++) {
        const bytes = Buffer.concat([
          Buffer.from(`<a b=${quote}${"$".repeat(place)}`),
          piece,
          Buffer.from(`!${quote}/>`),
        ]);
        assert.deepEqual(
          xmlErrorOf(bytes, seasoned) ? undefined : tagsBy(seasoned, bytes),
          tagsBySaxes(bytes),
          `${bytes}`,
        );
      }
    }
  }
});

Deno.test("every finding of an edited model can be worded, in printable text", async () => {
  const path = join(folderWith(), "m.mps");
  const property = fc.asyncProperty(editedModel, async (bytes) => {
    Deno.writeFileSync(path, bytes);
    for (const { code, message } of (await validate([path])).findings) {
      assert.ok(code !== "internal-error" && code !== "target-read-failed", message);
      assert.doesNotMatch(message, /\p{Cc}|undefined/u);
    }
  });
  await fc.assert(property, runs(500));
});

const SAVED = Buffer.from(model(
  manyNodes(1).replace(
    "</node>",
    `  ${externalRef("ppl1:~a")}
      <ref role="author" to="ppl1:3" resolve="Ann" />
      <property role="pages" />
      <node concept="book" id="2" role="parts" />
    </node>`,
  ),
));

/** A tab before each tag moves nothing, and leaves its line to the tokenizer. */
function assertReadsAsByTokenizer(bytes) {
  const indexOf = (bytes) => {
    const index = indexSource({ path: "m.mps", role: "standalone" }, Source.of(bytes));
    const [nodes, properties, references, entries] = [index.nodes, index.properties, index.references, index.entries]
      .map((rows) => index.faults.length === 0 ? [...rows] : rows.length);
    return { ...index, nodes, properties, references, entries };
  };
  const text = bytes.toString("latin1");
  const withTabs = Buffer.from(text.replace(/(?<=>\r?\n *) </g, "\t<"), "latin1");
  assert.deepEqual(indexOf(bytes), indexOf(withTabs), text);
}

Deno.test("usual lines give the rows and faults that the tokenizer gives, whichever byte is changed", async () => {
  for (let at = 0; at < SAVED.length; at++) {
    for (const byte of Buffer.from('x"<&\0\xff', "latin1")) {
      assertReadsAsByTokenizer(Buffer.from(SAVED).fill(byte, at, at + 1));
    }
  }
  const seeds = [SAVED, Buffer.from(SPELLINGS.CRLF(`${SAVED}`))];
  await fc.assert(fc.property(editsOf(seeds), assertReadsAsByTokenizer), runs(2000));
});
