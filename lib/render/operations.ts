// What the operations of smodel and of collections give. Undefined stands for a value that cannot be told.
import { Concept } from "../project/concept.ts";
import { Node } from "../project/model.ts";
import type { Aspects } from "./aspects.ts";
import { CODE, PART } from "./expression_ids.ts";
import { aliasOf, featureIn, memberOf, typeOf } from "./features.ts";

/** An enumeration's member is its declaration. */
export type Value = Node | Node[] | Concept | string | number | boolean | null | undefined;

export function operate(operation: Node, operand: Exclude<Value, undefined>, aspects: Aspects): Value {
  const id = operation.conceptEntry?.id;
  const list = operand === null ? [] : Array.isArray(operand) ? operand : undefined;
  switch (id) {
    case CODE.isNull:
    case CODE.isNotNull:
      return (operand === null) === (id === CODE.isNull);
    case CODE.isEmptyText:
    case CODE.isNotEmptyText:
      return !operand === (id === CODE.isEmptyText);
    case CODE.isEmpty:
    case CODE.isNotEmpty:
      return list && (list.length === 0) === (id === CODE.isEmpty);
    case CODE.size:
      return list?.length;
    case CODE.first:
    case CODE.last:
      return list && (list.at(id === CODE.first ? 0 : -1) ?? null);
    case CODE.alias:
      return operand instanceof Concept && operand.declaration ? aliasOf(operand) ?? "" : undefined;
    case CODE.isMember: {
      const member = operation.childrenIn(PART.member)[0]?.targetIn(PART.memberDeclaration);
      return member && typeof operand === "object" ? operand === member : undefined;
    }
    case CODE.isInstanceOf: {
      const [argument] = operation.childrenIn(PART.conceptArgument);
      if (!(operand instanceof Node)) return operand === null ? false : undefined;
      if (argument?.referenceIn(PART.concept) === undefined) return undefined;
      return aspects.conceptOf(operand)?.isA(aspects.project.concepts.follow(argument, PART.concept));
    }
  }
  if (operand instanceof Node) return navigate(operation, operand, aspects);
  // smodel reads from no node without failing.
  const passesNull = ([CODE.property, CODE.link, CODE.linkList, CODE.parent] as unknown[]).includes(id);
  return operand === null && passesNull ? null : undefined;
}

function navigate(operation: Node, node: Node, aspects: Aspects): Value {
  const id = operation.conceptEntry?.id;
  switch (id) {
    case CODE.property: {
      const feature = featureIn(operation, PART.property);
      return feature && valueOf(node, feature.id, aspects);
    }
    case CODE.link: {
      const feature = featureIn(operation, PART.link);
      if (!feature) return undefined;
      if (node.referenceIn(feature.id) !== undefined) return node.targetIn(feature.id);
      return node.childrenIn(feature.id)[0] ?? null;
    }
    case CODE.linkList: {
      const feature = featureIn(operation, PART.linkList);
      return feature && node.childrenIn(feature.id);
    }
    case CODE.parent:
      return node.parent ?? null;
    case CODE.root:
      return node.model.node(node.document, node.document.rootOf(node.number));
    case CODE.concept:
    case CODE.conceptNode:
      return aspects.conceptOf(node);
    case CODE.index:
      return placeOf(node).index;
    case CODE.previous:
    case CODE.next: {
      const { siblings, index } = placeOf(node);
      return siblings[index + (id === CODE.next ? 1 : -1)] ?? null;
    }
  }
}

function valueOf(node: Node, id: string, aspects: Aspects): Value {
  const [value, type] = [node.valueIn(id), typeOf(aspects.conceptOf(node), id)];
  if (type.kind === "enumeration") return memberOf(type, value)?.declaration ?? (value ? undefined : null);
  if (type.kind === "integer") return Number(value ?? 0);
  return type.kind === "boolean" ? value === "true" : value ?? null;
}

const places = new WeakMap<Node, { siblings: Node[]; index: number }>();

/** Found for all siblings at once, since each of a long list may ask. */
function placeOf(node: Node): { siblings: Node[]; index: number } {
  if (!places.has(node)) {
    const siblings = node.parent?.childrenIn(node.roleEntry?.id ?? "") ?? [];
    siblings.forEach((sibling, index) => places.set(sibling, { siblings, index }));
  }
  return places.get(node) ?? { siblings: [], index: -1 };
}
