// The properties and links that cells and expressions name, and what a node holds in them.
import { decodeId } from "../mps/id_spelling.ts";
import { STRUCTURE } from "../mps/known_ids.ts";
import type { Concept, DataType, Enumeration, Member } from "../project/concept.ts";
import { declaredId, isInstance } from "../project/declarations.ts";
import type { Node } from "../project/model.ts";
import { shortName } from "../text.ts";
import { MEMBER_PRESENTATION } from "./editor_ids.ts";

export interface FeatureUse {
  /** The ID under which nodes store it. */
  id: string;
  name: string;
}

const uses = new WeakMap<Node, FeatureUse | undefined>();

/** The feature whose declaration a cell or an expression refers to. Each refers to one at most. */
export function featureIn(user: Node, role: string): FeatureUse | undefined {
  if (user.referenceIn(role) === undefined) return undefined;
  if (!uses.has(user)) uses.set(user, readUse(user, role));
  return uses.get(user);
}

function readUse(user: Node, role: string): FeatureUse | undefined {
  const [reference, declaration] = [user.referenceIn(role)!, user.targetIn(role)];
  if (!declaration) {
    // A feature's ID is nearly always that of its declaration.
    const id = String(BigInt.asIntN(64, decodeId(user.document.targetIdOf(reference))));
    return { id, name: user.document.hintOf(reference) ?? "" };
  }
  const name = declaration.valueIn(STRUCTURE.role) ?? declaration.name ?? "";
  if (declaration.referenceIn(STRUCTURE.specializedLink) === undefined) {
    const isProperty = isInstance(declaration, STRUCTURE.property);
    return { id: declaredId(declaration, isProperty ? STRUCTURE.propertyId : STRUCTURE.linkId), name };
  }
  // This entry ends a circle of links that specialise each other.
  uses.set(user, undefined);
  const general = featureIn(declaration, STRUCTURE.specializedLink);
  return general && { id: general.id, name };
}

export function typeOf(concept: Concept | undefined, id: string): DataType {
  return concept?.allFeatures.find((feature) => feature.id === id)?.type() ?? { kind: "unknown" };
}

export function memberOf(type: Enumeration, value: string | undefined): Member | undefined {
  if (value === undefined) return type.defaultMember;
  const [id] = value.split("/");
  return type.members.find((member) => member.id === id) ?? type.members.find(({ name }) => name === value);
}

/** A property's value as the editor shows it. */
export function presentValue(type: DataType, value: string | undefined): string | undefined {
  if (type.kind === "boolean") return value ?? "false";
  if (type.kind !== "enumeration") return value;
  const member = memberOf(type, value);
  return member ? member.declaration?.valueIn(MEMBER_PRESENTATION) ?? member.name : value;
}

export function aliasOf(concept: Concept): string | undefined {
  return concept.declaration?.valueIn(STRUCTURE.alias);
}

export function aliasOrName(concept: Concept): string {
  return aliasOf(concept) ?? shortName(concept.name);
}
