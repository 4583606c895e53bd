// Reads the declarations in a language's structure model.
import { decodeId, encodeId } from "../mps/id_spelling.ts";
import { ATTRIBUTE_ROLE, CARDINALITIES, CORE_MODEL, LINK_KINDS, PRIMITIVE_TYPES, STRUCTURE } from "../mps/known_ids.ts";
import type { Concept, ConceptFacts, DataType, Feature, Member } from "./concept.ts";
import type { Node } from "./model.ts";

/** The concept that a node's reference in some role points to. */
export type FollowConcept = (node: Node, role: string) => Concept;

export function isInstance(node: Node | undefined, concept: string): boolean {
  return node?.conceptEntry?.id === concept;
}

/** Other languages extend ConceptDeclaration, and their declarations have a concept ID too. */
export function isConceptDeclaration(root: Node): boolean {
  return isInstance(root, STRUCTURE.concept) || isInstance(root, STRUCTURE.interface) ||
    root.valueIn(STRUCTURE.conceptId) !== undefined;
}

/** A decimal ID as MPS reads it from a declaration. */
export function parseDeclaredId(text: string): string | undefined {
  // This is how MPS writes one, and below the largest long.
  if (/^([1-8]\d{18}|[1-9]\d{0,17})$/.test(text)) return text;
  const value = /^[-+]?\d{1,19}$/.test(text) ? BigInt(text) : undefined;
  return value !== undefined && BigInt.asIntN(64, value) === value ? String(value) : undefined;
}

/** The ID that a declaration gives its concept, feature or member. As in MPS, its node ID stands in for a bad one. */
export function declaredId(node: Node, property: string): string {
  return parseDeclaredId(node.valueIn(property) ?? "") ?? idOfNode(node);
}

/** A node's own ID, as a declaration spells IDs. */
export function idOfNode({ fileId }: Node): string {
  return String(BigInt.asIntN(64, decodeId(fileId)));
}

export function readConcept(root: Node, follow: FollowConcept, base: () => Concept): ConceptFacts {
  const interfaces = [...root.childrenIn(STRUCTURE.implements), ...root.childrenIn(STRUCTURE.extendsInterfaces)];
  return {
    name: `${root.model.name}.${root.name ?? ""}`,
    isInterface: isInstance(root, STRUCTURE.interface),
    isAbstract: isSet(root, STRUCTURE.abstract),
    isRootable: isSet(root, STRUCTURE.rootable),
    parents: () => [
      ...root.referenceIn(STRUCTURE.extends) !== undefined
        ? [follow(root, STRUCTURE.extends)]
        : [base()].filter(({ declaration }) => declaration !== root),
      ...interfaces.map((node) => follow(node, STRUCTURE.intfc)),
    ],
    features: (owner) => [
      ...root.childrenIn(STRUCTURE.properties).map((node) => readFeature(node, true, owner, follow)),
      ...root.childrenIn(STRUCTURE.links).map((node) => readFeature(node, false, owner, follow)),
    ],
  };
}

function isSet(node: Node, property: string): boolean {
  return node.valueIn(property) === "true";
}

/** Languages that were never migrated hold the plain value in place of a member's ID. */
export function memberIn(node: Node, property: string, members: Record<string, string>): string | undefined {
  const [id] = node.valueIn(property)?.split("/") ?? [];
  return Object.hasOwn(members, id) ? members[id] : id;
}

function readFeature(node: Node, isProperty: boolean, owner: Concept, follow: FollowConcept): Feature {
  const cardinality = memberIn(node, STRUCTURE.cardinality, CARDINALITIES) ?? "0..1";
  const isChild = memberIn(node, STRUCTURE.metaClass, LINK_KINDS) === "aggregation";
  let target: Concept | undefined, type: DataType | undefined;
  return {
    kind: isProperty ? "property" : isChild ? "child" : "reference",
    id: declaredId(node, isProperty ? STRUCTURE.propertyId : STRUCTURE.linkId),
    name: (isProperty ? node.name : node.valueIn(STRUCTURE.role)) ?? "",
    owner,
    isRequired: cardinality === "1" || cardinality === "1..n",
    isSingle: cardinality === "1" || cardinality === "0..1",
    isTransient: isSet(node, isProperty ? STRUCTURE.transientProperty : STRUCTURE.transientLink),
    isUnordered: isSet(node, STRUCTURE.unordered),
    isSpecialized: node.referenceIn(STRUCTURE.specializedLink) !== undefined,
    declaration: node,
    target: () => target ??= follow(node, STRUCTURE.target),
    type: () => type ??= readType(node),
  };
}

function readType(property: Node): DataType {
  const { document } = property;
  const reference = property.referenceIn(STRUCTURE.dataType);
  if (reference === undefined) return { kind: "unknown" };
  const modelId = document.isLocal(reference)
    ? property.model.identity?.id
    : document.referenceImport(reference)?.modelId;
  const id = document.targetIdOf(reference);
  if (modelId === CORE_MODEL && Object.hasOwn(PRIMITIVE_TYPES, id)) return { kind: PRIMITIVE_TYPES[id] };
  const type = property.targetIn(STRUCTURE.dataType);
  if (isInstance(type, STRUCTURE.constrainedType)) return { kind: "string" };
  if (!type || !isInstance(type, STRUCTURE.enumeration) || !isOnlyCopy(type, property)) return { kind: "unknown" };
  const members = type.childrenIn(STRUCTURE.members).map(readMember);
  const defaultNode = type.targetIn(STRUCTURE.defaultMember);
  const defaultMember = members.find(({ declaration }) => declaration === defaultNode);
  const oldValues = type.childrenIn(ATTRIBUTE_ROLE).flatMap((info) => info.childrenIn(STRUCTURE.migratedEnumeration))
    .flatMap((old) => old.childrenIn(STRUCTURE.oldMembers)).map((old) => old.valueIn(STRUCTURE.oldValue) ?? "");
  return { kind: "enumeration", name: type.name ?? "", members, defaultMember, oldValues, declaration: type };
}

/** Of two copies of a model, nobody can tell which one a value was written for. */
function isOnlyCopy({ model }: Node, user: Node): boolean {
  const { surroundings, module } = user.model;
  return model.isComplete() &&
    (model === user.model || surroundings.findModels(model.identity!.id, module).length === 1);
}

export function readMember(declaration: Node): Member {
  const id = encodeId(BigInt.asUintN(64, BigInt(declaredId(declaration, STRUCTURE.memberId))));
  return { id, name: declaration.name ?? "", presentation: declaration.valueIn(STRUCTURE.presentation), declaration };
}
