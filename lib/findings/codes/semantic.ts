import { clip, listOf, quote, shortName } from "../../text.ts";
import { type Codes, defineCodes, type IndexKind, ROLE_KINDS, type Site } from "../code.ts";

const CHECKER = "The model loads, and the model checker reports an error.";

const MEMBERS_LISTED = 12;

function short(concept: string): string {
  return clip(shortName(concept));
}

function describeMembers(members: { id: string; name: string }[]): string {
  const choices = members.slice(0, MEMBERS_LISTED).map(({ id, name }) => quote(`${id}/${name}`));
  if (members.length > MEMBERS_LISTED) choices.push("another member");
  return listOf(choices, "or") || "none, since it has no members";
}

function describeUnknownFeature(site: Site, { owner, declared }: SemanticData["unknown-feature"]): string {
  if (declared && declared.kind !== ROLE_KINDS[site.element]) {
    return `${describeUse(site)}, but ${short(owner)} declares ${site.role} as a ${declared.kind}`;
  }
  const advice = declared ? `; its declaration of that name has the ID ${declared.id}` : "";
  return `${describeUse(site)}, whose ID ${short(owner)} does not declare${advice}`;
}

function describeUse({ element, node, role }: Site): string {
  return element === "node" ? `${node} stands in the role ${role}` : `${node} has the ${ROLE_KINDS[element]} ${role}`;
}

export interface SemanticData {
  "unknown-concept": { concept: string; declaredId?: string };
  "unknown-feature": { role: string; owner: string; declared?: { kind: IndexKind; id: string } };
  "role-not-in-concept": { role: string; owner: string; concept: string };
  "missing-required-role": { role: string; kind: IndexKind };
  "too-many-children": { role: string; concept: string };
  "incompatible-child": { role: string; expected: string };
  "abstract-concept-instance": { concept: string };
  "invalid-enum-value": { members: { id: string; name: string }[] };
}

export const SEMANTIC_CODES: Codes<SemanticData> = defineCodes<SemanticData>("semantic", "structure-model", {
  "unknown-concept": {
    severity: "warning",
    summary: "A node's language is on disk and declares no concept with that ID.",
    inMps: "The model loads, but the node shows as a broken concept without an editor.",
    repair: "Use a declared concept, or correct the concept's ID in the registry. Names there are not compared.",
    example: { broken: '<node concept="2postr"', mended: '<node concept="2book0"' },
    message: ({ node }, { concept, declaredId }) =>
      `${node} has the concept ${quote(concept, 160)}, whose ID its language does not declare` +
      (declaredId ? `; the declaration of that name has the ID ${declaredId}` : ""),
    subject: (_, { concept }) => concept,
  },
  "unknown-feature": {
    severity: "warning",
    summary: "The registry lists a role under a concept that does not declare it.",
    inMps: CHECKER,
    repair: "Remove the value, or correct the feature's ID in the registry from the structure model.",
    example: { broken: 'id="4100000000000000099" name="pages"', mended: 'id="4100000000000000012" name="pages"' },
    message: describeUnknownFeature,
    subject: (_, { role }) => role,
  },
  "role-not-in-concept": {
    severity: "warning",
    summary: "A node has a property, reference or child that its concept neither declares nor inherits.",
    inMps: CHECKER,
    repair: "Remove it, or move it to a node of the concept that declares it.",
    example: { broken: '<property role="4born0" value="474" />', mended: '<property role="4pages" value="474" />' },
    message: (site, { owner, concept }) =>
      `${describeUse(site)} of ${short(owner)}, which ${short(concept)} does not extend`,
    subject: (_, { role }) => role,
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
    message: ({ node }, { kind, role }) => `${node} lacks the required ${kind} ${quote(role)}`,
    subject: (_, { role }) => role,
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
    message: ({ node, role }, { concept }) =>
      `${node} is a further child in the role ${role} of ${short(concept)}, which holds at most one`,
    subject: (_, { role }) => role,
  },
  "incompatible-child": {
    severity: "warning",
    summary: "A child's concept is neither the one that its role asks for nor a subconcept of it.",
    inMps: "The model loads, but editors and generators may fail on the child.",
    repair: "Use a fitting concept, or move the node to another role.",
    example: { broken: '<node concept="2persn"', mended: '<node concept="2book0"' },
    message: ({ node, role }, { expected }) =>
      `${node} cannot stand in the role ${role}, which takes ${short(expected)}`,
    subject: (_, { role }) => role,
  },
  "abstract-concept-instance": {
    severity: "warning",
    summary: "A node's concept is abstract or an interface.",
    inMps: "The model loads. The editor shows such a node as a placeholder that is still to be filled in.",
    repair: "Use a concrete subconcept, or remove the node.",
    example: { broken: '<node concept="2item0"', mended: '<node concept="2book0"' },
    message: ({ node }, { concept }) =>
      `${node} has the abstract concept ${quote(concept, 160)}; use a concrete subconcept`,
    subject: (_, { concept }) => concept,
  },
  "invalid-enum-value": {
    severity: "warning",
    summary: "A property of an enumeration type names no member of it.",
    inMps: "The model loads without a word, and the property reads as unset.",
    repair:
      "Write the member as ID/name. Only the ID counts, and the default member is written by leaving the property out.",
    example: { broken: 'value="3zA84rV6w9x/spiral"', mended: 'value="3zA84rV6w0m/hardcover"' },
    message: ({ node, role, value }, { members }) =>
      `Property ${role} of ${node} is ${quote(value)}, but must be ${describeMembers(members)}`,
  },
});
