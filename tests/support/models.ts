// Small models as text, in the form that MPS writes.
import { encodeId } from "../../lib/mps/id_spelling.ts";

export const MODEL_REF = "r:7d1c52a0-3b6e-4f19-8a44-90c2e5b7d301(shop.stock)";
export const IMPORTS = `  <imports>
    <import index="ppl1" ref="r:2f86b9d4-61c0-47ae-b53d-c41e08a7f902(shop.people)" />
  </imports>
`;
export const REGISTRY = `  <registry>
    <language id="b8e40c77-52d9-4c1b-9f36-1a7e3d05c6f2" name="shop.lang">
      <concept id="4100000000000000002" name="shop.lang.structure.Book" flags="ng" index="book">
        <property id="4100000000000000012" name="pages" index="pages" />
        <reference id="4100000000000000015" name="sequel" index="sequel" />
        <reference id="4100000000000000016" name="author" index="author" />
        <child id="4100000000000000017" name="parts" index="parts" />
      </concept>
    </language>
    <language id="ceab5195-25ea-4f22-9b92-103b95ca8c0c" name="jetbrains.mps.lang.core">
      <concept id="1169194658468" name="jetbrains.mps.lang.core.structure.INamedConcept" flags="ngI" index="TrEIO">
        <property id="1169194664001" name="name" index="TrG5h" />
      </concept>
    </language>
  </registry>
`;

export function model(body = "", { content = "", ref = MODEL_REF, sections = IMPORTS + REGISTRY } = {}) {
  return `<?xml version="1.0" encoding="UTF-8"?>
<model ref="${ref}"${content && ` content="${content}"`}>
  <persistence version="9" />
${sections}${body}
</model>
`;
}

export const HEADER = model("", { content: "header", sections: IMPORTS });
export const rootFile = (body) => model(body, { content: "root" });
export const root = (id, inner = "") => `<node concept="book" id="${id}">${inner}</node>`;
export const child = (id, inner = "") => `<node concept="book" id="${id}" role="parts">${inner}</node>`;
export const named = (name) => `<property role="TrG5h" value="${name}" />`;
export const localRef = (id) => `<ref role="sequel" node="${id}" />`;
export const externalRef = (to) => `<ref role="author" to="${to}" />`;

export const sequentialId = (number) => encodeId(6_000_000_000_000_000_000n + BigInt(number));

/** A root with this many children, each with a name and a reference. */
export function manyNodes(count, { first = 0, id = sequentialId, role = "parts" } = {}) {
  const lines = [`  <node concept="book" id="${id(first)}">`];
  for (let number = first + 1; number <= first + count; number++) {
    lines.push(`    <node concept="book" id="${id(number)}" role="${role}">
      <property role="TrG5h" value="Volume ${number}" />
      <ref role="sequel" node="${id(number - 1)}" resolve="Volume ${number - 1}" />
    </node>`);
  }
  return `${lines.join("\n")}\n  </node>`;
}

export function nested(depth, first = 0) {
  const opening = Array.from({ length: depth }, (_, level) => {
    return `<node concept="book" id="${sequentialId(first + level)}"${level > 0 ? ' role="parts"' : ""}>`;
  });
  return opening.join("\n") + "</node>".repeat(depth);
}

/** The offset of a finding's location in a text. */
export function offsetOf(text, { line, column }) {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  return lines.slice(0, line - 1).join("").length + [...lines[line - 1] ?? ""].slice(0, column - 1).join("").length;
}
