// The elements and attributes of MPS persistence version 9.

/** What an element means where it stands; `<property>` differs between a concept and a node. */
export const Kind = {
  /** An unknown or misplaced element, or anything inside one. */
  stray: 0,
  node: 1,
  property: 2,
  ref: 3,
  concept: 4,
  propertyEntry: 5,
  referenceEntry: 6,
  childEntry: 7,
  import: 8,
  language: 9,
  use: 10,
  engage: 11,
  moduleReference: 12,
  model: 13,
  persistence: 14,
  attribute: 15,
  languages: 16,
  imports: 17,
  registry: 18,
  debugInfo: 19,
  userObject: 20,
  document: 21,
} as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

/** What a file is to its model: all of it, its `.model` or one `.mpsr`. */
export type FileRole = "standalone" | "header" | "root";

export interface Rule {
  element: string;
  kind: Kind;
  parents: Kind[];
  required: string[];
  /** Includes those whose absence has a finding code of its own, such as `role`. */
  optional: string[];
}

function rule(element: string, kind: Kind, parents: Kind[], required = "", optional = ""): Rule {
  const names = (list: string): string[] => list ? list.split(" ") : [];
  return { element, kind, parents, required: names(required), optional: names(optional) };
}

export const RULES: readonly Rule[] = [
  rule("node", Kind.node, [Kind.model, Kind.node], "concept id", "role"),
  rule("property", Kind.property, [Kind.node], "", "role value"),
  rule("ref", Kind.ref, [Kind.node], "", "role node to resolve"),
  rule("concept", Kind.concept, [Kind.language], "id name flags index", "stub"),
  rule("property", Kind.propertyEntry, [Kind.concept], "id name index"),
  rule("reference", Kind.referenceEntry, [Kind.concept], "id name index"),
  rule("child", Kind.childEntry, [Kind.concept], "id name index", "unordered"),
  rule("import", Kind.import, [Kind.imports], "index ref", "implicit"),
  rule("language", Kind.language, [Kind.registry], "id name"),
  rule("use", Kind.use, [Kind.languages], "id name version"),
  rule("engage", Kind.engage, [Kind.languages], "id name"),
  rule("devkit", Kind.moduleReference, [Kind.languages], "ref"),
  rule("generationPart", Kind.moduleReference, [Kind.languages], "ref"),
  rule("model", Kind.model, [Kind.document], "ref", "content"),
  rule("persistence", Kind.persistence, [Kind.model], "", "version"),
  rule("attribute", Kind.attribute, [Kind.model], "name value"),
  rule("languages", Kind.languages, [Kind.model]),
  rule("imports", Kind.imports, [Kind.model]),
  rule("registry", Kind.registry, [Kind.model]),
  rule("debugInfo", Kind.debugInfo, [Kind.model]),
  rule("uo", Kind.userObject, [Kind.node], "k", "v"),
];

/** Older versions of MPS wrote these, and nothing reads them. */
const OBSOLETE = ["typeId", "nodeInfo"];
export const ELEMENTS: readonly string[] = [...new Set(["", ...RULES.map((rule) => rule.element)])];
export const ATTRIBUTES: readonly string[] = [
  ...new Set(["", ...RULES.flatMap((rule) => rule.required.concat(rule.optional)), ...OBSOLETE]),
];

function maskOf(names: string[]): number {
  return names.reduce((mask, name) => mask | (1 << ATTRIBUTES.indexOf(name)), 0);
}

/** The rules as tables: the kind at `32 * parentKind + element`, and attribute masks by kind. */
export const TABLES: { kinds: Uint8Array; required: Int32Array; allowed: Int32Array } = {
  kinds: new Uint8Array(32 * 32),
  required: new Int32Array(32),
  allowed: new Int32Array(32),
};
for (const { element, kind, parents, required, optional } of RULES) {
  for (const parent of parents) TABLES.kinds[32 * parent + ELEMENTS.indexOf(element)] = kind;
  TABLES.required[kind] = maskOf(required);
  TABLES.allowed[kind] = kind === Kind.model ? -1 : maskOf(required.concat(optional, OBSOLETE));
}
