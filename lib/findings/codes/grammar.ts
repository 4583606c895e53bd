import { type Kind, type Rule, RULES } from "../../mps/grammar.ts";
import { clip, listOf, quote } from "../../text.ts";
import { type CodeDefinition, type Codes, defineCodes, type Site } from "../code.ts";

const NO_LOAD = "The model does not load.";

const VALUE_TYPES: Record<ValueType, string> = {
  uuid: "a UUID",
  integer: "a whole number of at most 32 bits",
  long: "a signed decimal number of at most 64 bits",
  module: "a module reference: UUID(name)",
  flags: 'at least two letters, such as "ng"',
};

export type ValueType = "uuid" | "integer" | "long" | "module" | "flags";

interface Misplacement {
  parent: Kind;
}

function ruleOf(kind: Kind): Rule {
  return RULES.find((rule) => rule.kind === kind)!;
}

function tags(elements: string[]): string {
  return listOf([...new Set(elements)].map((element) => `<${element}>`), "or");
}

function describeUnknown({ element }: Site, data: Misplacement): string {
  const parent = ruleOf(data.parent);
  const children = RULES.filter((rule) => rule.parents.includes(parent.kind)).map((rule) => rule.element);
  return `Unknown element <${clip(element)}> in <${parent.element}>, which holds ${tags(children) || "no elements"}`;
}

function describeMisplaced({ element }: Site, data: Misplacement): string {
  const parent = ruleOf(data.parent);
  const homes = RULES.filter((rule) => rule.element === element).flatMap((rule) => rule.parents);
  if (homes.includes(parent.kind)) {
    return element === "debugInfo"
      ? "<debugInfo> makes MPS drop or refuse the roots after it; remove it"
      : `<${element}> is given twice; remove this one`;
  }
  const parents = RULES.filter((rule) => homes.includes(rule.kind)).map((rule) => rule.element);
  const home = parents.length > 0 ? `directly in ${tags(parents)}` : "at the top of the file";
  return `<${element}> cannot stand in <${parent.element}>; it belongs ${home}`;
}

function describeUnknownAttribute({ element, attribute, value }: Site, { kind }: { kind: Kind }): string {
  const rule = ruleOf(kind);
  const known = listOf([...rule.required, ...rule.optional], "and") || "no attributes";
  return `MPS silently drops the unknown attribute ${clip(attribute)}=${quote(value)}; <${element}> takes ${known}`;
}

function misplaced(summary: string, repair: string, broken: string, mended: string): CodeDefinition<Misplacement> {
  return { summary, inMps: NO_LOAD, repair, example: { broken, mended }, message: describeMisplaced };
}

export interface GrammarData {
  "invalid-document-root": null;
  "unknown-element": Misplacement;
  "misplaced-element": Misplacement;
  "unexpected-text": { text: string };
  "missing-attribute": null;
  "invalid-attribute-value": { expected: ValueType };
  "unknown-attribute": { kind: Kind };
  "misplaced-node": Misplacement;
  "misplaced-property": Misplacement;
  "misplaced-reference": Misplacement;
  "unexpected-root-role": null;
  "missing-child-role": null;
  "missing-property-role": null;
  "missing-reference-role": null;
  "duplicate-role": null;
}

export const GRAMMAR_CODES: Codes<GrammarData> = defineCodes<GrammarData>("structural", "persistence-grammar", {
  "invalid-document-root": {
    unread: true,
    summary: "The outermost element is not `<model>`.",
    inMps: NO_LOAD,
    repair: "Pass a model rather than a module descriptor or other XML, or restore the <model> element.",
    example: { broken: "mops validate shop.msd", mended: "mops validate shop.mps" },
    message: ({ element }) => `This is not an MPS model: its root element is <${clip(element)}>, not <model>`,
  },
  "unknown-element": {
    summary: "An element is not part of the format.",
    inMps: NO_LOAD,
    repair: "Correct its name or remove it. `mops explain format` lists the elements.",
    example: { broken: '<prop role="TrG5h" value="Emma" />', mended: '<property role="TrG5h" value="Emma" />' },
    message: describeUnknown,
  },
  "misplaced-element": misplaced(
    "An element stands in the wrong parent.",
    "Move it to the parent that the message names.",
    '<use id="b8e40c77-52d9-4c1b-9f36-1a7e3d05c6f2" name="shop.lang" version="0" />\n  <languages />',
    '<languages>\n    <use id="b8e40c77-52d9-4c1b-9f36-1a7e3d05c6f2" name="shop.lang" version="0" />\n  </languages>',
  ),
  "unexpected-text": {
    summary: "There is text between elements.",
    inMps: NO_LOAD,
    repair: "Remove the text. A property's text belongs in its value attribute.",
    example: { broken: '<property role="TrG5h">Emma</property>', mended: '<property role="TrG5h" value="Emma" />' },
    message: (_, { text }) => `Unexpected text ${quote(text)}; a model holds text only in attributes`,
    subject: (_, { text }) => text,
  },
  "missing-attribute": {
    summary: "An element lacks a required attribute.",
    inMps: NO_LOAD,
    repair: "Add the attribute.",
    example: {
      broken: '<node concept="2book0" role="3books">',
      mended: '<node concept="2book0" id="5Kq0aB7xL2b" role="3books">',
    },
    message: ({ element, attribute, get }) =>
      `<${element}>${get("name") ? ` ${quote(get("name")!)}` : ""} lacks the required attribute ${attribute}`,
    subject: ({ attribute }) => attribute,
  },
  "invalid-attribute-value": {
    summary: "A language UUID, 64-bit ID, version, module reference or `flags` value is malformed.",
    inMps: NO_LOAD,
    repair: "Copy the entry from a model that MPS wrote.",
    example: { broken: '<concept id="Book"', mended: '<concept id="4100000000000000002"' },
    message: ({ element, attribute, value }, { expected }) =>
      `${attribute}=${quote(value)} on <${element}> must be ${VALUE_TYPES[expected]}`,
  },
  "unknown-attribute": {
    summary: "An attribute is not part of the format.",
    inMps: "MPS drops it without a word, so a misspelt `value` loses data.",
    repair: "Correct its name or remove it.",
    example: { broken: 'vaule="Emma"', mended: 'value="Emma"' },
    message: describeUnknownAttribute,
    subject: ({ attribute }) => attribute,
  },
  "misplaced-node": misplaced(
    "A `<node>` stands elsewhere than in `<model>` or another node.",
    "Move the node, or close the element before it.",
    '<node concept="2shelf" id="5Kq0aB7xL2z" />\n  </registry>',
    '</registry>\n  <node concept="2shelf" id="5Kq0aB7xL2z" />',
  ),
  "misplaced-property": misplaced(
    "A `<property>` stands outside a node or registry concept.",
    "Move it into the node that it describes.",
    '</node>\n  <property role="4pages" value="1" />\n</model>',
    '  <property role="4pages" value="1" />\n  </node>\n</model>',
  ),
  "misplaced-reference": misplaced(
    "A `<ref>` stands outside a node.",
    "Move it into the node that refers.",
    '</node>\n  <ref role="5sequl" node="5Kq0aB7xL2b" />\n</model>',
    '  <ref role="5sequl" node="5Kq0aB7xL2b" />\n  </node>\n</model>',
  ),
  "unexpected-root-role": {
    summary: "A root node has a role.",
    inMps: "MPS discards the role. Usually the node was meant as a child and its parent closed too early.",
    repair: "Move the node into its parent, or remove the role.",
    example: { broken: 'id="5Kq0aB7xL2a" role="3books">', mended: 'id="5Kq0aB7xL2a">' },
    message: ({ node, role }) =>
      `${node} is a root but has the role ${role}; move it into its parent or remove the role`,
  },
  "missing-child-role": {
    summary: "A child node has no role.",
    inMps: "The model does not load, or loads as a corrupt tree.",
    repair: "Add the index of a <child> entry of the registry as its role.",
    example: { broken: 'id="5Kq0aB7xL2b">', mended: 'id="5Kq0aB7xL2b" role="3books">' },
    message: ({ node }) => `${node} is a child but has no role; give it the index of a <child> registry entry`,
  },
  "missing-property-role": {
    summary: "A property has no role.",
    inMps: NO_LOAD,
    repair: "Add the index of a <property> entry of the registry as its role.",
    example: { broken: '<property value="474" />', mended: '<property role="4pages" value="474" />' },
    message: ({ node }) => `A property of ${node} has no role; give it the index of a <property> registry entry`,
  },
  "missing-reference-role": {
    summary: "A reference has no role.",
    inMps: NO_LOAD,
    repair: "Add the index of a <reference> entry of the registry as its role.",
    example: { broken: '<ref node="5Kq0aB7xL2b"', mended: '<ref role="5sequl" node="5Kq0aB7xL2b"' },
    message: ({ node }) => `A reference of ${node} has no role; give it the index of a <reference> registry entry`,
  },
  "duplicate-role": {
    summary: "One node has the same property or reference twice.",
    inMps: "The last one silently wins.",
    repair: "Keep the right one and remove the other.",
    example: {
      broken: '<property role="4pages" value="474" />\n      <property role="4pages" value="480" />',
      mended: '<property role="4pages" value="480" />',
    },
    message: ({ element, node, role }) =>
      `${node} already has the ${element === "ref" ? "reference" : "property"} ${role}; MPS keeps only the last`,
    related: "First use",
  },
});
