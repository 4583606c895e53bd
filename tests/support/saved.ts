// A model as MPS saves it, with one of everything that a file can hold.

export const SAVED = `<?xml version="1.0" encoding="UTF-8"?>
<model ref="r:00000000-0000-4000-0000-000000000001(shop.stock)">
  <persistence version="9" />
  <attribute name="doNotGenerate" value="true" />
  <languages>
    <use id="00000000-0000-0000-0000-000000000002" name="shop.lang" version="-1" />
    <engage id="00000000-0000-0000-0000-000000000003" name="shop.extra" />
    <devkit ref="00000000-0000-0000-0000-000000000004(shop.kit)" />
  </languages>
  <imports>
    <import index="z" ref="r:00000000-0000-0000-0000-000000000023(shop.unused)" />
    <import index="10" ref="r:00000023-0000-0000-0000-000000000000(shop.people)" implicit="true" />
  </imports>
  <registry>
    <language id="00000000-0000-0000-0000-000000000002" name="shop.lang">
      <concept id="7" name="shop.lang.structure.Book" flags="sg" stub="9" index="00007">
        <property id="2" name="title" index="00002" />
        <property id="3" name="note" index="00003" />
        <reference id="2" name="author" index="00002" />
        <reference id="4" name="sequel" index="00004" />
        <child id="5" name="parts" index="00005" unordered="true" />
      </concept>
    </language>
    <language id="80000000-0000-0000-0000-000000000003" name="shop.extra">
      <concept id="7" name="shop.extra.structure.Map" flags="ng" index="00008" />
    </language>
  </registry>
  <node concept="00007" id="a">
    <property role="00003" value="é 😀 '&quot;&lt;&amp;&gt;&#10;&#13;&#9;" />
    <property role="00002" value="" />
    <ref role="00004" node="dangling" />
    <ref role="00002" to="10:~Person" resolve="Jane" />
    <uo k="key" v="value" />
    <node concept="00008" id="b" role="00005" />
    <node concept="00007" id="b" role="00005">
      <property role="00002" />
      <ref role="00002" to=":^" resolve="dynamic" />
    </node>
  </node>
</model>

`;

/** The same model with other indices, its registry in reverse, and no indentation. */
export function scrambled(text) {
  const reversed = (list, item) => list.match(item)?.reverse().join("") ?? "";
  return text.replace(/^ +/gm, "")
    .replace(/ (index|concept|role)="|( to=")(?!:)/g, "$&x")
    .replace(/(?:<(?:property|reference|child) id=.*\n)+/g, (features) => reversed(features, /.*\n/g))
    .replace(/(?<=<registry>\n)[^]*(?=<\/registry>)/, (all) => reversed(all, /<language [^]*?<\/language>\n/g));
}
