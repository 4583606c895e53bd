// What mops knows of MPS's core and structure languages where they are not at hand. It is what all versions share.
import { encodeId } from "../mps/id_spelling.ts";
import { BASE_CONCEPT, CORE_LANGUAGE, PRIMITIVE_TYPES, STRUCTURE, STRUCTURE_LANGUAGE } from "../mps/known_ids.ts";
import { Concept, type DataType, type Enumeration, type Feature } from "./concept.ts";

/** `name: [ID, type]` for a property, and `name: [ID, kind, cardinality, target]` for a link. */
type Features = Record<string, [string, DataType] | [string, "child" | "reference", "1" | "0..1" | "0..n", string]>;
type Row = [id: string, kind: "interface" | "abstract" | "concept" | "root", parents?: string, features?: Features];

const [STRING, BOOLEAN, OTHER]: DataType[] = [{ kind: "string" }, { kind: "boolean" }, { kind: "unknown" }];

/** The first member is the default. Each has its ID, its name and its plain value of old. */
function enumeration(name: string, ...rows: [string, string, string][]): Enumeration {
  const members = rows.map(([id, name, presentation]) => ({ id, name, presentation }));
  return { kind: "enumeration", name, members, defaultMember: members[0], oldValues: rows.map(([, , old]) => old) };
}

const CORE: Record<string, Row> = {
  BaseConcept: [BASE_CONCEPT, "abstract", "", {
    shortDescription: ["1156234966388", STRING],
    virtualPackage: ["1193676396447", STRING],
    smodelAttribute: ["5169995583184591170", "child", "0..n", "Attribute"],
  }],
  Attribute: ["5169995583184591161", "abstract"],
  NodeAttribute: ["3364660638048049748", "concept", "Attribute"],
  PropertyAttribute: ["3364660638048049750", "concept", "Attribute"],
  LinkAttribute: ["3364660638048049745", "concept", "Attribute"],
  ChildAttribute: ["709746936026466394", "concept", "Attribute"],
  INamedConcept: ["1169194658468", "interface", "", { name: ["1169194664001", STRING] }],
  IResolveInfo: ["1196978630214", "interface", "", { resolveInfo: ["1196978656277", STRING] }],
  IAntisuppressErrors: ["1047408822409601647", "interface"],
  ICanSuppressErrors: ["3393165121846091586", "interface"],
  IContainer: ["1233160296597", "interface"],
  IDeprecatable: ["1224608834445", "interface"],
  IDontApplyTypesystemRules: ["2216760464199502422", "interface"],
  IDontSubstituteByDefault: ["1835621062190663819", "interface"],
  IMetaLevelChanger: ["201537367881071930", "interface"],
  IOldCommentContainer: ["4123120730935488432", "interface"],
  IPlaceholderContent: ["4058177569375150038", "interface"],
  ISkipConstraintsChecking: ["5831887615299457091", "interface"],
  ISmartReferent: ["7094926192234036184", "interface"],
  IStubForAnotherConcept: ["155087542027447621", "interface", "InterfacePart"],
  ISuppressErrors: ["3393165121846091587", "interface"],
  IType: ["1234971358450", "interface"],
  IWrapper: ["1221647093812", "interface"],
  ImplementationContainer: ["1319728274783151479", "interface"],
  ImplementationPart: ["1319728274783077719", "interface", "ScopeFacade"],
  ImplementationWithStubPart: ["6999738288738427190", "interface", "ImplementationPart"],
  InterfacePart: ["1319728274784973096", "interface"],
  ScopeFacade: ["3361475375157466558", "interface"],
  ScopeProvider: ["3734116213129792499", "interface"],
};

const DECLARATION = "INamedConcept InterfacePart";
const DECLARATIONS: Record<string, Row> = {
  AbstractConceptDeclaration: [STRUCTURE.abstractConcept, "abstract", DECLARATION, {
    conceptId: [STRUCTURE.conceptId, OTHER],
    conceptAlias: [STRUCTURE.alias, STRING],
    conceptShortDescription: ["4628067390765907488", STRING],
    abstract: [STRUCTURE.abstract, BOOLEAN],
    final: [STRUCTURE.final, BOOLEAN],
    linkDeclaration: [STRUCTURE.links, "child", "0..n", "LinkDeclaration"],
    propertyDeclaration: [STRUCTURE.properties, "child", "0..n", "PropertyDeclaration"],
  }],
  ConceptDeclaration: [STRUCTURE.concept, "root", "AbstractConceptDeclaration", {
    rootable: [STRUCTURE.rootable, BOOLEAN],
    staticScope: [
      STRUCTURE.staticScope,
      enumeration("StaticScope", ["4G1g3fIR8JC", "global", ""], ["4G1g3fIR8JD", "root", "root"], [
        "4G1g3fIR8JG",
        "none",
        "none",
      ]),
    ],
    extends: [STRUCTURE.extends, "reference", "0..1", "ConceptDeclaration"],
    implements: [STRUCTURE.implements, "child", "0..n", "InterfaceConceptReference"],
  }],
  InterfaceConceptDeclaration: [STRUCTURE.interface, "root", "AbstractConceptDeclaration", {
    extends: [STRUCTURE.extendsInterfaces, "child", "0..n", "InterfaceConceptReference"],
  }],
  InterfaceConceptReference: [STRUCTURE.interfaceReference, "concept", "InterfacePart", {
    intfc: [STRUCTURE.intfc, "reference", "1", "InterfaceConceptDeclaration"],
  }],
  PropertyDeclaration: [STRUCTURE.property, "concept", DECLARATION, {
    propertyId: [STRUCTURE.propertyId, OTHER],
    dataType: [STRUCTURE.dataType, "reference", "1", "DataTypeDeclaration"],
  }],
  LinkDeclaration: [STRUCTURE.link, "concept", DECLARATION, {
    linkId: [STRUCTURE.linkId, OTHER],
    role: [STRUCTURE.role, STRING],
    metaClass: [
      STRUCTURE.metaClass,
      enumeration("LinkMetaclass", ["fLJjDmS", "reference", "reference"], ["fLJjDmT", "aggregation", "aggregation"]),
    ],
    sourceCardinality: [
      STRUCTURE.cardinality,
      enumeration("Cardinality", ["fLJekj3", "_0__1", "0..1"], ["fLJekj4", "_1", "1"], ["fLJekj5", "_0__n", "0..n"], [
        "fLJekj6",
        "_1__n",
        "1..n",
      ]),
    ],
    unordered: [STRUCTURE.unordered, BOOLEAN],
    target: [STRUCTURE.target, "reference", "1", "AbstractConceptDeclaration"],
    specializedLink: [STRUCTURE.specializedLink, "reference", "0..1", "LinkDeclaration"],
  }],
  DataTypeDeclaration: ["1082978164218", "abstract", "INamedConcept", { datatypeId: [STRUCTURE.datatypeId, OTHER] }],
  PrimitiveDataTypeDeclaration: [STRUCTURE.primitiveType, "root", "DataTypeDeclaration"],
  ConstrainedDataTypeDeclaration: [STRUCTURE.constrainedType, "root", "DataTypeDeclaration", {
    constraint: ["1083066089218", STRING],
  }],
  EnumerationDeclaration: [STRUCTURE.enumeration, "root", "DataTypeDeclaration", {
    members: [STRUCTURE.members, "child", "0..n", "EnumerationMemberDeclaration"],
    defaultMember: [STRUCTURE.defaultMember, "reference", "0..1", "EnumerationMemberDeclaration"],
  }],
  EnumerationMemberDeclaration: [STRUCTURE.member, "concept", "INamedConcept", {
    memberId: [STRUCTURE.memberId, OTHER],
    presentation: [STRUCTURE.presentation, STRING],
  }],
};

/** A node of the core language's structure model. `concept` is the ID of its own concept. */
interface CoreDeclaration {
  name: string;
  concept: string;
}

let core: Map<string, CoreDeclaration> | undefined;

/** By node ID, which in that model is also the ID that a node declares. */
export function coreDeclarations(): ReadonlyMap<string, CoreDeclaration> {
  if (core) return core;
  core = new Map(Object.entries(PRIMITIVE_TYPES).map(([id, name]) => [id, { name, concept: STRUCTURE.primitiveType }]));
  for (const [name, [id, kind, , features = {}]] of Object.entries(CORE)) {
    core.set(encodeId(BigInt(id)), { name, concept: kind === "interface" ? STRUCTURE.interface : STRUCTURE.concept });
    for (const [name, [id, type]] of Object.entries(features)) {
      core.set(encodeId(BigInt(id)), { name, concept: typeof type === "string" ? STRUCTURE.link : STRUCTURE.property });
    }
  }
  return core;
}

export function builtInConcepts(): Concept[] {
  const byName = new Map<string, Concept>();
  const add = (language: string, languageName: string, rows: Record<string, Row>): void => {
    for (const [name, [id, kind, parents = "", features = {}]] of Object.entries(rows)) {
      const parentNames = id === BASE_CONCEPT ? [] : [...parents ? parents.split(" ") : [], "BaseConcept"];
      byName.set(
        name,
        new Concept(language, id, "built-in", () => ({
          name: `jetbrains.mps.lang.${languageName}.structure.${name}`,
          isInterface: kind === "interface",
          isAbstract: kind === "abstract",
          isRootable: kind === "root",
          parents: () => parentNames.map((parent) => byName.get(parent)!),
          features: (owner) => Object.entries(features).map(([name, row]) => toFeature(owner, name, row, byName)),
        })),
      );
    }
  };
  add(CORE_LANGUAGE, "core", CORE);
  add(STRUCTURE_LANGUAGE, "structure", DECLARATIONS);
  return [...byName.values()];
}

function toFeature(owner: Concept, name: string, row: Features[string], concepts: Map<string, Concept>): Feature {
  const [id, kindOrType, cardinality = "0..1", target = "BaseConcept"] = row;
  const isLink = typeof kindOrType === "string";
  return {
    kind: isLink ? kindOrType : "property",
    id,
    name,
    owner,
    isRequired: cardinality === "1",
    isSingle: cardinality !== "0..n",
    isTransient: false,
    isUnordered: false,
    isSpecialized: false,
    target: () => concepts.get(target)!,
    type: () => isLink ? OTHER : kindOrType,
  };
}
