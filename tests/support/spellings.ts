// Ways to respell a model that leave its meaning alone.

const inValues = (text, names, change) =>
  text.replace(new RegExp(`( (?:${names})=")([^"]*)`, "g"), (_, opening, value) => opening + change(value));
const asReferences = (radix) => (value) =>
  value.replace(
    /&[^;]*;|./gu,
    (c) => c.length > 2 ? c : `&#${radix === 16 ? "x" : ""}${c.codePointAt(0).toString(radix)};`,
  );

/** In an order in which any subset can be applied. */
export const SPELLINGS = {
  "reversed attributes": (text) =>
    text.replace(/(<\w+)((?: \w+="[^"]*")+)/g, (_, name, all) => name + all.match(/ \w+="[^"]*"/g).reverse().join("")),
  "decimal references": (text) => inValues(text, "id|concept|node|ref|content", asReferences(10)),
  "hexadecimal references": (text) => inValues(text, "role|index|to|flags", asReferences(16)),
  "end tags": (text) => text.replace(/<(\w+)([^<>]*) \/>/g, "<$1$2></$1 >"),
  "blank text": (text) => text.replace(/<\/node>/g, "<![CDATA[ ]]>&#32;&#x9;</node>"),
  "no space before />": (text) => text.replaceAll(" />", "/>"),
  "comments and instructions": (text) => text.replace(/>\n/g, "><!-- <node> & é --><?note a > b?>\n"),
  "single quotes": (text) => text.replaceAll("'", "&apos;").replaceAll('"', "'"),
  "spaces around =": (text) => text.replace(/( \w+)=(["'])/g, "\n$1 =\t$2"),
  "no declaration": (text) => text.replace(/^<\?xml.*?\?>/s, ""),
  "another declared encoding": (text) => text.replace("UTF-8", "ISO-8859-1"),
  tabs: (text) => text.replace(/^( {2})+/gm, (indent) => "\t".repeat(indent.length / 2)),
  "one line": (text) => text.replace(/>\s+</g, "><"),
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replace(/\r?\n/g, "\r"),
};
