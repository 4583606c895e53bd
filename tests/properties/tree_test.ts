// Generated trees come back from their files as they were, in both layouts.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { SaxesParser } from "saxes";
import { parseModelReference } from "../../lib/mps/references.ts";
import { conceptEntry, featureEntry } from "../../lib/tree/entries.ts";
import { readLoneFile, readModel } from "../../lib/tree/read.ts";
import { newModel } from "../../lib/tree/tree.ts";
import { writeModel } from "../../lib/tree/write.ts";
import { runs } from "./settings.ts";

const HOSTILE = [
  ..."<>&\"' \t\n\r/\\:.aAé€😀\x7f\x85\u2028\ufeff\ufffd",
  "]]>",
  "&amp;",
  "<!--",
  "../",
  "x".repeat(20),
];
const text = fc.string({ unit: fc.constantFrom(...HOSTILE), maxLength: 6 });
const optionalText = fc.option(text, { nil: undefined });

// The first four hash to 1 or to the 2 that a clash gives; the last two to the largest index, which wraps.
const IDS = ["1", "4294967296", "2", "-2", "0", "4294967295", "-4294967296"];
const LANGUAGES = ["00000001-0000-0000-0000-000000000000", "00000000-0000-0000-0000-000000000001"]
  .map((id) => ({ id, name: `<${id}>` }));
const CONCEPTS = LANGUAGES.flatMap((language) => IDS.map((id) => conceptEntry(language, id, `"${id}"`)));
const CORE = { id: "ceab5195-25ea-4f22-9b92-103b95ca8c0c", name: "core" };
const NAME = featureEntry("property", conceptEntry(CORE, "1169194658468", "Named", "ngI"), "1169194664001", "name");
const feature = (kind) =>
  fc.constantFrom(...CONCEPTS.slice(5, 9).flatMap((owner) => IDS.map((id) => featureEntry(kind, owner, id, `é${id}`))));
// All but the first have the last import index.
const MODELS = ["r:5(own)", "r:1679615(a)", "r:3359231(b)", "r:0-0-0-0-19a0ff(c&d)", "~m/i:19a0ff(m/e)"]
  .map(parseModelReference);

const id = fc.oneof(fc.constantFrom("1", "2", "^"), text.map((rest) => `~${rest}`));
const byRole = (fields) => fc.uniqueArray(fc.record(fields), { selector: ({ role }) => role.key, maxLength: 3 });
const node = (depth, role) =>
  fc.record({
    id,
    concept: fc.constantFrom(...CONCEPTS),
    role,
    properties: byRole({ role: fc.oneof(fc.constant(NAME), feature("property")), value: optionalText }),
    references: byRole({
      role: feature("reference"),
      model: fc.constantFrom(undefined, ...MODELS),
      id,
      hint: optionalText,
    }),
    userObjects: fc.array(fc.record({ key: text, value: optionalText }), { maxLength: 1 }),
    children: depth === 0 ? fc.constant([]) : fc.array(node(depth - 1, feature("child")), { maxLength: 3 }),
  });
const tree = fc.record({
  name: fc.constantFrom("a.mps", ".model"),
  imports: fc.shuffledSubarray(MODELS.map((model) => ({ model, implicit: false }))),
  attributes: fc.uniqueArray(fc.record({ name: text, value: text }), { selector: ({ name }) => name, maxLength: 2 }),
  roots: fc.array(node(2, fc.constant(undefined)), { maxLength: 4 }),
}).map(({ name, ...fields }) => ({ ...newModel(MODELS[0], name), ...fields }));

function contentOf({ layout, attributes, imports, roots }) {
  const spelt = roots.map((root) => JSON.stringify(root));
  const explicit = imports.filter(({ implicit }) => !implicit).map(({ model }) => model);
  return JSON.stringify([layout, attributes, explicit, layout === "standalone" ? spelt : spelt.sort()]);
}

Deno.test("a written tree is read back whole, and written again byte for byte", () => {
  fc.assert(
    fc.property(tree, (tree) => {
      const files = writeModel(tree);
      const again = readModel(files);
      assert.equal(contentOf(again), contentOf(tree));
      assert.deepEqual(writeModel(again), files);
      assert.equal(new Set([...files.keys()].map((name) => name.toLowerCase())).size, files.size);
      for (const [name, bytes] of files) {
        assert.doesNotMatch(name, /[/\\\n]/);
        new SaxesParser().write(new TextDecoder().decode(bytes)).close();
        assert.deepEqual(writeModel(readLoneFile(name, bytes)).get(name), bytes);
      }
    }),
    runs(300),
  );
});
