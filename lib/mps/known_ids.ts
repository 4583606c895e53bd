// The IDs by which mops knows the languages that come with MPS. It never goes by names or indices.

export const CORE_LANGUAGE = "ceab5195-25ea-4f22-9b92-103b95ca8c0c";
export const STRUCTURE_LANGUAGE = "c72da2b9-7cce-4447-8389-f407dc1158b7";
export const CORE_MODEL = "r:00000000-0000-4000-0000-011c89590288";
export const STRUCTURE_MODEL = "r:00000000-0000-4000-0000-011c89590292";

export const BASE_CONCEPT = "1133920641626";
export const NAMED_CONCEPT = "1169194658468";
/** `INamedConcept.name`. */
export const NAME_PROPERTY = "1169194664001";
export const RESOLVE_INFO_PROPERTY = "1196978656277";
/** The role, in every node, of comments, commented-out nodes, macros and other annotations. */
export const ATTRIBUTE_ROLE = "5169995583184591170";

/** Concepts and features of jetbrains.mps.lang.structure. */
export const STRUCTURE = {
  abstractConcept: "1169125787135",
  concept: "1071489090640",
  interface: "1169125989551",
  interfaceReference: "1169127622168",
  property: "1071489288299",
  link: "1071489288298",
  enumeration: "3348158742936976479",
  member: "3348158742936976480",
  constrainedType: "1082978499127",
  primitiveType: "1083243159079",
  datatypeId: "7791109065626895363",
  presentation: "672037151186491528",
  migratedEnumeration: "6491077959632451996",
  oldMembers: "1083172003582",
  oldValue: "1083923523171",
  conceptId: "6714410169261853888",
  languageId: "9005308665739310115",
  abstract: "4628067390765956802",
  final: "4628067390765956807",
  rootable: "1096454100552",
  alias: "5092175715804935370",
  staticScope: "5404671619616246344",
  links: "1071489727083",
  properties: "1071489727084",
  extends: "1071489389519",
  implements: "1169129564478",
  extendsInterfaces: "1169127546356",
  intfc: "1169127628841",
  propertyId: "241647608299431129",
  dataType: "1082985295845",
  transientProperty: "5314546615192664131",
  linkId: "241647608299431140",
  role: "1071599776563",
  metaClass: "1071599937831",
  cardinality: "1071599893252",
  unordered: "2395585628928459314",
  transientLink: "5314546615192665377",
  target: "1071599976176",
  specializedLink: "1071599698500",
  members: "3348158742936976577",
  defaultMember: "1075010451642646892",
  memberId: "1421157252384165432",
} as const;

/** The node IDs of the primitive types in the core language's structure model. */
export const PRIMITIVE_TYPES: Readonly<Record<string, "string" | "integer" | "boolean">> = {
  fKAOsGN: "string",
  fKAQMTA: "integer",
  fKAQMTB: "boolean",
};

/** Members of the structure language's enumerations, by ID, with the plain values of older languages. */
export const LINK_KINDS: Readonly<Record<string, string>> = { fLJjDmS: "reference", fLJjDmT: "aggregation" };
export const CARDINALITIES: Readonly<Record<string, string>> = {
  fLJekj3: "0..1",
  fLJekj4: "1",
  fLJekj5: "0..n",
  fLJekj6: "1..n",
};

/** How the names of all that comes with MPS start. */
export const BUNDLED = "jetbrains.mps.";
