import { clip, listOf, quote, shortName } from "../../text.ts";
import { type Codes, defineCodes, type IndexKind, ROLE_KINDS, type Site } from "../code.ts";
import { adviseTarget, describeHint, describeReference } from "./node_ids.ts";

const CHECKER = "The model loads, and the model checker reports an error.";

const MEMBERS_LISTED = 12;
const SUBCONCEPTS_LISTED = 5;

interface MemberName {
  id: string;
  name: string;
}

function short(concept: string): string {
  return clip(shortName(concept));
}

/** Qualified only where the short names are alike. */
function distinct(concept: string, other: string): string {
  return short(concept) === short(other) ? clip(concept, 160) : short(concept);
}

function withArticle(name: string): string {
  return `${/^[aeio]/i.test(name) ? "an" : "a"} ${name}`;
}

function adviseId(id: string | undefined): string {
  return id ? `; the declaration of that name has the ID ${id}` : "";
}

function describeChoices(concepts: string[]): string {
  const listed = concepts.slice(0, SUBCONCEPTS_LISTED).map(short);
  return listed.length > 0 ? `, such as ${listOf(listed, "or")}` : "";
}

function describeMembers(members: MemberName[]): string {
  const choices = members.slice(0, MEMBERS_LISTED).map(({ id, name }) => quote(`${id}/${name}`));
  if (members.length > MEMBERS_LISTED) choices.push("another member");
  return listOf(choices, "or") || "none, since it has no members";
}

function describeUnknownFeature(site: Site, { owner, declared }: SemanticData["unknown-feature"]): string {
  if (declared && declared.kind !== ROLE_KINDS[site.element]) {
    return `${describeUse(site)}, but ${short(owner)} declares ${site.role} as a ${declared.kind}`;
  }
  if (declared && declared.owner !== owner) {
    return `${describeUse(site)}, which the registry lists under ${distinct(owner, declared.owner)}; it is ${
      distinct(declared.owner, owner)
    } that declares it, with the ID ${declared.id}`;
  }
  const advice = declared ? `; its declaration of that name has the ID ${declared.id}` : "";
  return `${describeUse(site)}, whose ID ${short(owner)} does not declare${advice}`;
}

function describeUse({ element, node, role }: Site): string {
  return element === "node" ? `${node} stands in the role ${role}` : `${node} has the ${ROLE_KINDS[element]} ${role}`;
}

function describeSecond({ node, get }: Site, aspect: string): string {
  return `${node} is a second ${aspect} for ${quote(get("resolve") ?? "its concept")}; join it with the first`;
}

const SECOND_ASPECT = {
  repair: "Move the content of one into the other. This happens when two branches each add one.",
  example: { broken: 'to="shop:3zA84rV6w02" resolve="Book"', mended: 'to="shop:3zA84rV6w01" resolve="Shelf"' },
  related: "Declared",
};

export interface SemanticData {
  "unknown-concept": { concept: string; declaredId?: string };
  "unknown-feature": { role: string; owner: string; declared?: { kind: IndexKind; id: string; owner: string } };
  "role-not-in-concept": { role: string; owner: string; concept: string };
  "missing-required-role": { role: string; kind: IndexKind };
  "too-many-children": { role: string; concept: string };
  "incompatible-child": { role: string; expected: string; found: string };
  "abstract-concept-instance": { concept: string; choices: string[] };
  "incompatible-target": { role: string; expected: string; found: string };
  "duplicate-editor": null;
  "duplicate-aspect": { aspect: string };
  "not-rootable": { concept: string };
  "transient-value": { role: string };
  "invalid-property-value": { type: "integer" | "boolean" };
  "invalid-enum-value": { members: MemberName[]; meant?: MemberName };
  "enum-name-mismatch": { member: MemberName; named: MemberName };
  "stale-hint": { name: string };
  "stale-member-name": { name: string };
  "stale-name": { name: string; declaredId?: string };
}

export const SEMANTIC_CODES: Codes<SemanticData> = defineCodes<SemanticData>("semantic", "structure-model", {
  "unknown-concept": {
    summary: "A node's language is on disk and declares no concept with that ID.",
    inMps: "The model loads, but the node shows as a broken concept without an editor.",
    repair: "Use a declared concept, or correct the concept's ID in the registry. Names there are not compared.",
    example: { broken: '<node concept="2postr"', mended: '<node concept="2book0"' },
    message: ({ node }, { concept, declaredId }) =>
      `${node} has the concept ${quote(concept, 160)}, whose ID its language does not declare` +
      adviseId(declaredId),
    subject: (_, { concept }) => concept,
  },
  "unknown-feature": {
    summary: "The registry lists a role under a concept that does not declare it.",
    inMps: CHECKER,
    repair: "Remove the value, or correct the feature's ID in the registry from the structure model.",
    example: { broken: 'id="4100000000000000099" name="pages"', mended: 'id="4100000000000000012" name="pages"' },
    message: describeUnknownFeature,
    subject: (_, { role }) => role,
  },
  "role-not-in-concept": {
    summary: "A node has a property, reference or child that its concept neither declares nor inherits.",
    inMps: CHECKER,
    repair: "Remove it, or move it to a node of the concept that declares it.",
    example: { broken: '<property role="4born0" value="474" />', mended: '<property role="4pages" value="474" />' },
    message: (site, { owner, concept }) =>
      `${describeUse(site)} of ${distinct(owner, concept)}, which ${distinct(concept, owner)} does not extend`,
    subject: (_, { role }) => role,
  },
  "missing-required-role": {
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
    summary: "A child's concept is neither the one that its role asks for nor a subconcept of it.",
    inMps: "The model loads, but editors and generators may fail on the child.",
    repair: "Use a fitting concept, or move the node to another role.",
    example: { broken: '<node concept="2persn"', mended: '<node concept="2book0"' },
    message: ({ node, role }, { expected, found }) =>
      `${node} cannot stand in the role ${role}, which takes ${distinct(expected, found)}`,
    subject: (_, { role }) => role,
  },
  "abstract-concept-instance": {
    summary: "A node's concept is abstract or an interface.",
    inMps: "The model loads. The editor shows such a node as a placeholder that is still to be filled in.",
    repair: "Use a concrete subconcept, or remove the node.",
    example: { broken: '<node concept="2item0"', mended: '<node concept="2book0"' },
    message: ({ node }, { concept, choices }) =>
      `${node} has the abstract concept ${quote(concept, 160)}; use a concrete subconcept${describeChoices(choices)}`,
    subject: (_, { concept }) => concept,
  },
  "incompatible-target": {
    summary:
      "A reference points to a node whose concept is neither the one that its role asks for nor a subconcept of it.",
    inMps: CHECKER,
    repair: "Point it to a node of a fitting concept.",
    example: { broken: 'node="5Kq0aB7xL2a" resolve="Classics"', mended: 'node="5Kq0aB7xL2b" resolve="Emma"' },
    message: (site, { expected, found }) =>
      `${describeReference(site)} points to ${withArticle(distinct(found, expected))}${describeHint(site)}, ` +
      `but takes ${withArticle(distinct(expected, found))}${adviseTarget(site)}`,
    subject: (_, { role }) => role,
  },
  "duplicate-editor": {
    summary: "A model has two editors without hints for one concept.",
    inMps: CHECKER,
    ...SECOND_ASPECT,
    message: (site) => describeSecond(site, "editor"),
  },
  "duplicate-aspect": {
    severity: "warning",
    summary: "A model has two behaviors, or two sets of constraints, for one concept.",
    inMps: "Both generate a class of the same name, so only one of them can take effect.",
    ...SECOND_ASPECT,
    message: (site, { aspect }) => describeSecond(site, aspect),
  },
  "not-rootable": {
    summary: "A root's concept is not rootable.",
    inMps: CHECKER,
    repair: "Move the node into a parent, or make its concept rootable.",
    example: { broken: '<node concept="2price" id="5Kq0aB7xL2z" />', mended: "" },
    message: ({ node }, { concept }) => `${node} is a root, but ${short(concept)} is not rootable`,
    subject: (_, { concept }) => concept,
  },
  "transient-value": {
    summary: "A node stores a value for a feature that is declared as transient.",
    inMps: "MPS drops the value when it saves the model.",
    repair: "Remove the value, or make the feature persistent.",
    example: { broken: '<property role="trnsnt" value="true" />', mended: "" },
    message: (site) => `${describeUse(site)}, which is transient, so MPS drops it on saving`,
    subject: (_, { role }) => role,
  },
  "invalid-property-value": {
    summary: "The value of an integer or boolean property does not parse.",
    inMps: "The property reads as 0 or false, and the model checker reports an error.",
    repair: "Write an integer as decimal digits, and a boolean as true or by leaving it out.",
    example: { broken: 'value="474 pages"', mended: 'value="474"' },
    message: ({ node, role, value }, { type }) =>
      `Property ${role} of ${node} is ${quote(value)}, but must be ${
        type === "integer" ? "a whole number of at most 32 bits" : "true or false"
      }`,
  },
  "enum-name-mismatch": {
    summary: "An enumeration value has the ID of one member and the name of another.",
    inMps: "MPS goes by the ID without a word, so the value is not what it reads as.",
    repair: "Write the ID and the name of the member that you mean.",
    example: { broken: "3zA84rV6w0m/paperback", mended: "3zA84rV6w0m/hardcover" },
    message: ({ node, role, value }, { member, named }) =>
      `Property ${role} of ${node} is ${quote(value)}, which means ${quote(member.name)}; for ${
        quote(named.name)
      } write ${quote(`${named.id}/${named.name}`)}`,
  },
  "stale-hint": {
    severity: "warning",
    summary:
      "A reference's `resolve` text is not its target's name. It is reported only where the change at hand made it so.",
    inMps:
      "MPS goes by the ID, and mends the text when it saves. If the text is right, the reference points to the wrong node.",
    repair: "Correct the target's ID, or the text.",
    fix: "writes the target's name, unless another node has the old one.",
    example: { broken: 'resolve="Persuasion"', mended: 'resolve="Emma"' },
    message: (site, { name }) =>
      `${describeReference(site)} has resolve=${quote(site.value)}, but its target is ${quote(name)}` +
      adviseTarget(site),
    subject: ({ value }, { name }) => `${value}/${name}`,
  },
  "stale-member-name": {
    severity: "warning",
    summary:
      "The name in an enumeration value is not that of its member. It is reported only where the change at hand made it so.",
    inMps: "MPS goes by the ID, so to change the name alone changes nothing.",
    repair: "Write the ID and the name of the member that you mean.",
    example: { broken: "3zA84rV6w0m/ebook", mended: "3zA84rV6w0m/hardcover" },
    message: ({ node, role, value }, { name }) =>
      `Property ${role} of ${node} is ${quote(value)}, which still means ${quote(name)}`,
    subject: ({ value }, { name }) => `${value}/${name}`,
  },
  "stale-name": {
    severity: "warning",
    summary:
      "A registry entry's name is not that of its declaration. It is reported only where the change at hand made it so.",
    inMps: "MPS goes by the ID, and mends the name when it saves. If the name is right, the ID means something else.",
    repair: "Correct the ID, or the name.",
    fix: "writes the declared name, unless another declaration has the old one.",
    example: { broken: 'name="died"', mended: 'name="born"' },
    message: ({ element, value }, { name, declaredId }) =>
      `The registry calls this ${element} ${quote(value, 160)}, but its ID is that of ${quote(name, 160)}` +
      adviseId(declaredId),
    subject: ({ value }, { name }) => `${value}/${name}`,
  },
  "invalid-enum-value": {
    summary: "A property of an enumeration type names no member of it.",
    inMps: "The model loads without a word, and the property reads as unset.",
    repair:
      "Write the member as ID/name. Only the ID counts, and the default member is written by leaving the property out.",
    fix: "writes the member that has the given name.",
    example: { broken: 'value="3zA84rV6w9x/spiral"', mended: 'value="3zA84rV6w0m/hardcover"' },
    message: ({ node, role, value }, { members, meant }) =>
      `Property ${role} of ${node} is ${quote(value)}, but must be ${describeMembers(meant ? [meant] : members)}`,
  },
});
