import assert from "node:assert/strict";
import { checkElements, parseElements } from "../lib/xml/element.ts";
import { Source, XmlError } from "../lib/xml/source.ts";

Deno.test("elements hold decoded attributes and text, and byte offsets", () => {
  const text =
    `\ufeff<a é='x &amp; y'>\r\n  <b k="1"/><!-- note -->\r\n  <c> one&lt; <!-- and --> <![CDATA[&two]]> </c>\r\n</a>`;
  const source = Source.of(text);
  const a = parseElements(source);
  const [b, c] = a.children;
  assert.deepEqual([a.attributes, a.text, b.attributes, c.text], [{ é: "x & y" }, "", { k: "1" }, "one<  &two"]);
  assert.equal(source.text(a.start, a.tagEnd), "<a é='x &amp; y'>");
  assert.equal(source.text(a.start, a.end), text.slice(1));
  assert.deepEqual([source.text(b.start, b.end), b.tagEnd], ['<b k="1"/>', b.end]);
});

Deno.test("a broken document throws, and the next one is read", () => {
  for (const text of ["", "<a>", "<a></b>", "<a/><b/>"]) assert.throws(() => parseElements(Source.of(text)), XmlError);
  assert.equal(parseElements(Source.of("<a>x</a>")).text, "x");
});

Deno.test("long names that start alike are told apart", () => {
  const { children } = parseElements(Source.of("<a><languageVersions/><languageVersionz/><languageVersions/></a>"));
  assert.deepEqual(children.map(({ name }) => name.at(-1)), ["s", "z", "s"]);
  assert.throws(() => checkElements(Source.of("<languageVersions></languageVersionz>")), XmlError);
});

Deno.test("an element is parsed from its offset to its own end", () => {
  const source = Source.of("<a><b><c/>x</b><d/></a>");
  const { children } = parseElements(source);
  for (const child of children) assert.deepEqual(parseElements(source, [], child.start), child);
});
