import { quote, shortName } from "../../text.ts";
import { type Codes, defineCodes, type Site } from "../code.ts";

const CHECKER = "The model checker reports an error, and the language may not build.";

export type DeclarationFlaw =
  | "unnamed"
  | "no-role"
  | "misplaced"
  | "multiple-reference"
  | "foreign-default"
  | "bad-name"
  | "extends-final"
  | "unordered"
  | "widens";

export interface StructureData {
  "duplicate-declaration-id": { id: string; ownId: string };
  "missing-declaration-id": { id: string };
  "invalid-declaration-id": { id: string };
  "duplicate-declaration-name": { name: string; inheritedFrom?: string };
  "circular-inheritance": null;
  "invalid-declaration": { flaw: DeclarationFlaw; name: string };
}

const FLAWS: Record<DeclarationFlaw, (site: Site, name: string) => string> = {
  unnamed: ({ node }) => `${node} has no name`,
  "no-role": ({ node }) => `${node} has no role; the name of a link is its property "role"`,
  misplaced: ({ node }) => `${node} is not in the structure model, so its language does not declare it; move it there`,
  "multiple-reference": (_, name) =>
    `The link ${quote(name)} is a reference, which has at most one target; for children set its metaClass to ` +
    '"fLJjDmT/aggregation", and for several targets use children that each hold one reference',
  "foreign-default": ({ node }) => `The default member of ${node} is not one of its own members`,
  "bad-name": (_, name) =>
    `The name ${quote(name)} must be made of letters, digits, _ and $, and not start with a digit`,
  "extends-final": ({ node }) => `${node} extends a concept that is final`,
  unordered: (_, name) => `The link ${quote(name)} is unordered, which only a child role for several nodes can be`,
  widens: (_, name) =>
    `The link ${quote(name)} must keep the kind of the link that it specialises, and may only narrow its target`,
};

export const STRUCTURE_CODES: Codes<StructureData> = defineCodes<StructureData>("semantic", "declarations", {
  "duplicate-declaration-id": {
    summary:
      "Two concepts or data types of a language, two features of a concept or two members of an enumeration have the same ID.",
    inMps: "Nodes of the one are read as the other. The model checker reports an error.",
    repair: "Give the new declaration the decimal form of its own node ID. This happens when a declaration is copied.",
    example: {
      broken: '"4100000000000000002" />\n    <property role="TrG5h" value="Record"',
      mended: '"4100000000000000008" />\n    <property role="TrG5h" value="Record"',
    },
    message: ({ node, related }, { id, ownId }) =>
      `${node} has the ID ${id}, which ${related.node} has too` + (ownId === id ? "" : `; give it ${ownId}`),
    related: "First use",
    subject: (_, { id }) => id,
  },
  "missing-declaration-id": {
    severity: "warning",
    summary: "A concept, feature or member has no ID, in a language whose concepts have them.",
    inMps: "MPS takes the declaration's node ID in its place, and the model checker asks for the ID.",
    repair: "Set its conceptId, propertyId, linkId or memberId to the decimal form of its node ID.",
    example: {
      broken: '<property role="EcuMT" value="" />',
      mended: '<property role="EcuMT" value="4100000000000000005" />',
    },
    message: ({ node }, { id }) => `${node} declares no ID; give it ${id}, which MPS takes in its place`,
  },
  "invalid-declaration-id": {
    summary: "The ID of a concept, feature or member is not a decimal number of at most 64 bits.",
    inMps: "MPS takes the declaration's node ID in its place, and the model checker reports an error.",
    repair: "Write the ID in decimal.",
    example: { broken: 'role="EcuMT" value="Price"', mended: 'role="EcuMT" value="4100000000000000005"' },
    message: ({ node, role, value }, { id }) =>
      `Property ${role} of ${node} is ${quote(value)}, which is no decimal ID; MPS takes ${id} in its place`,
  },
  "duplicate-declaration-name": {
    summary:
      "Two declarations of one kind and scope have the same name, or a feature has the name of an inherited one.",
    inMps: CHECKER,
    repair: "Rename or remove one of them.",
    example: {
      broken: '"4100000000000000005" />\n    <property role="TrG5h" value="Book"',
      mended: '"4100000000000000005" />\n    <property role="TrG5h" value="Price"',
    },
    message: (_, { name, inheritedFrom }) =>
      `The name ${quote(name)} is already ${
        inheritedFrom ? `inherited from ${shortName(inheritedFrom)}` : "declared here"
      }`,
    related: "Declared",
    subject: (_, { name }) => name,
  },
  "circular-inheritance": {
    summary: "A concept or interface is among its own ancestors.",
    inMps: CHECKER,
    repair: "Let one of the concepts in the circle extend another.",
    example: {
      broken: 'node="3zA84rV6w05" resolve="Price" />\n    <node concept="1TJgyi"',
      mended: 'to="tpck:gw2VY9q" resolve="BaseConcept" />\n    <node concept="1TJgyi"',
    },
    message: ({ node }) => `${node} is among its own ancestors`,
  },
  "invalid-declaration": {
    summary:
      "A declaration has no valid name, lies outside the structure model, extends a final concept, is wrongly unordered or multiple, has a foreign default, or widens the link that it specialises.",
    inMps: CHECKER,
    repair: "Change the declaration as the message says.",
    example: { broken: 'value="Sale Price"', mended: 'value="Price"' },
    message: (site, { flaw, name }) => FLAWS[flaw](site, name),
    subject: (_, { flaw }) => flaw,
  },
});
