import assert from "node:assert/strict";
import { DescriptorEditor } from "../lib/tree/descriptor_edit.ts";
import { parseElements } from "../lib/xml/element.ts";
import { Source } from "../lib/xml/source.ts";

const LANGUAGE = `<?xml version="1.0" encoding="UTF-8"?>
<language namespace='shöp' uuid="1-1-1-1-1">
  <!-- kept -->
  <generators>
    <generator alias="main" uuid="2-2-2-2-2">
      <models />
      <languageVersions />
      <mapping-priorities />
    </generator>
  </generators>
  <dependencies>
    <dependency reexport="true">3-3-3-3-3(zoo)</dependency>
  </dependencies>
  <languageVersions>
    <language slang="l:9-9-9-9-9:a" version="0" />
    <language slang="l:4-4-4-4-4:c" version="1" />
  </languageVersions>
  <extendedLanguages />
</language>

`;

/** The text after the edits, whose elements must be those that the editor holds. */
function edited(text, edit) {
  const editor = new DescriptorEditor(new TextEncoder().encode(text));
  edit(editor, editor.root);
  assert.deepEqual(editor.root, parseElements(Source.of(editor.bytes)));
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(editor.bytes);
}

function assertEdit(edit, from, to) {
  for (const spell of [(text) => text, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
    assert.equal(edited(spell(LANGUAGE), edit), spell(LANGUAGE.replace(from, to)));
  }
}

Deno.test("a dependency is appended once", () => {
  const edit = (editor, root) => ["5-5-5-5-5(a&b)", "3-3-3-3-3(old)"].forEach((to) => editor.addDependency(root, to));
  assertEdit(edit, "</dependency>", '$&\n    <dependency reexport="false">5-5-5-5-5(a&amp;b)</dependency>');
});

Deno.test("versions are sorted by name, and changed in place", () => {
  const set = (id, name) => (editor, root) => editor.setLanguageVersion(root, { id, name }, 7);
  assertEdit(set("5-5-5-5-5", "b"), 'version="0" />', '$&\n    <language slang="l:5-5-5-5-5:b" version="7" />');
  assertEdit(set("5-5-5-5-5", "d"), 'version="1" />', '$&\n    <language slang="l:5-5-5-5-5:d" version="7" />');
  assertEdit(set("4-4-4-4-4", "renamed"), 'version="1"', 'version="7"');
});

Deno.test("a generator gets its sections where MPS puts them", () => {
  const edit = (editor) => {
    const generator = editor.module("2-2-2-2-2");
    editor.setDependencyVersion(generator, "3-3-3-3-3(zoo.a)", 0);
    editor.setDependencyVersion(generator, "6-6-6-6-6(zoo)", 2);
    editor.setLanguageVersion(generator, { id: "4-4-4-4-4", name: "c" }, 1);
    editor.addDependency(generator, "6-6-6-6-6(zoo)");
  };
  const sections = `<dependencies>
        <dependency reexport="false">6-6-6-6-6(zoo)</dependency>
      </dependencies>
      <languageVersions>
        <language slang="l:4-4-4-4-4:c" version="1" />
      </languageVersions>
      <dependencyVersions>
        <module reference="6-6-6-6-6(zoo)" version="2" />
        <module reference="3-3-3-3-3(zoo.a)" version="0" />
      </dependencyVersions>`;
  assertEdit(edit, "<languageVersions />", sections);
});

Deno.test("attributes are set, and elements removed, between the bytes around them", () => {
  assertEdit((editor, root) => editor.setAttribute(root, "uuid", '"\n'), '"1-1-1-1-1"', '"&quot;&#10;"');
  assertEdit((editor, root) => editor.setAttribute(root, "namespace", "it's"), "'shöp'", `"it's"`);
  assertEdit((editor, root) => editor.setAttribute(root.children[3], "a", "b"), "<extendedLanguages", '$& a="b"');
  assertEdit((editor, root) => editor.removeElement(root.children[2].children[0]), /\n.*l:9.*/, "");
  const removeAll = (editor, root) => [...root.children[2].children].forEach((each) => editor.removeElement(each));
  assertEdit(removeAll, /<languageVersions>[^]*<\/languageVersions>/, "<languageVersions />");
});

Deno.test("an element is added to an empty list, however that is spelt", () => {
  const add = (editor, root) => editor.addElement(root, { name: "modulePath", attributes: { path: "a.msd" } });
  for (const text of ["<list/>", "<list></list>", "<list>\n\n</list>"]) {
    assert.equal(edited(text, add), '<list>\n  <modulePath path="a.msd" />\n</list>');
  }
});
