import { quote } from "../../text.ts";
import { defineCodes, ROLE_KINDS, type Site } from "../code.ts";

const CHECKER = "The model loads, and the model checker reports an error.";

function describeUse({ element, node, role }: Site): string {
  return element === "node" ? `${node} stands in the role ${role}` : `${node} has the ${ROLE_KINDS[element]} ${role}`;
}

export const SEMANTIC_CODES = defineCodes("semantic", "structure-model", {
  "unknown-concept": {
    severity: "warning",
    summary: "A node's language is on disk and declares no concept with that ID.",
    inMps: "The model loads, but the node shows as a broken concept without an editor.",
    repair: "Use a declared concept, or correct the concept's ID in the registry. Names there are not compared.",
    example: { broken: '<node concept="2postr"', mended: '<node concept="2book0"' },
    message: ({ node, detail }) => `${node} has the concept ${detail}, whose ID its language does not declare`,
  },
  "unknown-feature": {
    severity: "warning",
    summary: "The registry lists a role under a concept that does not declare it.",
    inMps: CHECKER,
    repair: "Remove the value, or correct the feature's ID in the registry from the structure model.",
    example: { broken: 'id="4100000000000000099" name="pages"', mended: 'id="4100000000000000012" name="pages"' },
    message: (site) => `${describeUse(site)}, whose ID ${site.detail} does not declare`,
  },
  "role-not-in-concept": {
    severity: "warning",
    summary: "A node has a property, reference or child that its concept neither declares nor inherits.",
    inMps: CHECKER,
    repair: "Remove it, or move it to a node of the concept that declares it.",
    example: { broken: '<property role="4born0" value="474" />', mended: '<property role="4pages" value="474" />' },
    message: (site) => `${describeUse(site)} of ${site.detail}`,
  },
  "missing-required-role": {
    severity: "warning",
    summary: "A node lacks a child or reference of cardinality 1 or 1..n.",
    inMps: CHECKER,
    repair: "Add the child or reference.",
    example: {
      broken: 'value="StaffPick" />\n  </node>',
      mended: 'value="StaffPick" />\n    <ref role="5book0" node="5Kq0aB7xL2b" resolve="Emma" />\n  </node>',
    },
    message: ({ node, detail }) => `${node} lacks the required ${detail}`,
  },
  "too-many-children": {
    severity: "warning",
    summary: "A role of cardinality 0..1 or 1 holds several children.",
    inMps: `${CHECKER} The editor shows only the first.`,
    repair: "Keep one child in the role.",
    example: {
      broken: '<node concept="2price" id="5Kq0aB7xL2d" role="3price" />\n' +
        '      <node concept="2price" id="5Kq0aB7xL2f" role="3price" />',
      mended: '<node concept="2price" id="5Kq0aB7xL2d" role="3price" />',
    },
    message: ({ node, role, detail }) =>
      `${node} is a further child in the role ${role} of ${detail}, which holds at most one`,
  },
  "incompatible-child": {
    severity: "warning",
    summary: "A child's concept is neither the one that its role asks for nor a subconcept of it.",
    inMps: "The model loads, but editors and generators may fail on the child.",
    repair: "Use a fitting concept, or move the node to another role.",
    example: { broken: '<node concept="2persn"', mended: '<node concept="2book0"' },
    message: ({ node, role, detail }) => `${node} cannot stand in the role ${role}, which takes ${detail}`,
  },
  "abstract-concept-instance": {
    severity: "warning",
    summary: "A node's concept is abstract or an interface.",
    inMps: "The model loads. The editor shows such a node as a placeholder that is still to be filled in.",
    repair: "Use a concrete subconcept, or remove the node.",
    example: { broken: '<node concept="2item0"', mended: '<node concept="2book0"' },
    message: ({ node, detail }) => `${node} has the abstract concept ${detail}; use a concrete subconcept`,
  },
  "invalid-enum-value": {
    severity: "warning",
    summary: "A property of an enumeration type names no member of it.",
    inMps: "The model loads without a word, and the property reads as unset.",
    repair:
      "Write the member as ID/name. Only the ID counts, and the default member is written by leaving the property out.",
    example: { broken: 'value="3zA84rV6w9x/spiral"', mended: 'value="3zA84rV6w0m/hardcover"' },
    message: ({ node, role, value, detail }) => `Property ${role} of ${node} is ${quote(value)}, but must be ${detail}`,
  },
});
