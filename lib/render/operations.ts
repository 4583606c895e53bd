// What the operations of smodel and of collections give. Undefined stands for a value that cannot be told.
import { Concept } from "../project/concept.ts";
import { Node } from "../project/model.ts";
import type { Aspects } from "./aspects.ts";
import { CODE, PART } from "./expression_ids.ts";
import { aliasOf, featureIn, type FeatureUse, memberOf, typeOf } from "./features.ts";
import { descendantsOf } from "./outline.ts";
import { View } from "./view.ts";

/** An enumeration's member is its declaration. */
export type Value = Node | Node[] | Concept | string | number | boolean | null | undefined;

/** An operation passes over no more nodes than this, or the work could grow with the square of a model's size. */
const MAX_VISITS = 1000;

/** `argument` is the concept or value that the operation is given, if it takes one. */
export function operate(operation: Node, operand: Exclude<Value, undefined>, argument: Value, aspects: Aspects): Value {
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
    case CODE.toList:
      return list;
    case CODE.ofConcept:
      return list && select(list, (node) => isA(aspects.conceptOf(node), argument));
    case CODE.alias:
      return operand instanceof Concept && operand.declaration ? aliasOf(operand) ?? "" : undefined;
    case CODE.isMember: {
      const member = operation.childrenIn(PART.member)[0]?.targetIn(PART.memberDeclaration);
      return member && typeof operand === "object" ? operand === member : undefined;
    }
    case CODE.hasValue:
      return argument === undefined ? undefined : (operand || null) === (argument || null);
    case CODE.isInstanceOf:
      return operand instanceof Node ? isA(aspects.conceptOf(operand), argument) : operand === null ? false : undefined;
    case CODE.isSubconcept:
      return isA(operand, argument);
    case CODE.isExactly:
      return operand instanceof Concept && argument instanceof Concept ? operand.isSame(argument) : undefined;
  }
  if (operand instanceof Node) return navigate(operation, operand, argument, aspects);
  // smodel reads from no node without failing.
  const passesNull = ([CODE.property, CODE.link, CODE.linkList, CODE.parent] as unknown[]).includes(id);
  return operand === null && passesNull ? null : undefined;
}

/** The methods of Java classes, whose code is not at hand, by the start of their ID. */
export const JAVA_METHODS: Readonly<Record<string, (operand: Value, argument: Value) => Value>> = {
  "~String.length": (text) => typeof text === "string" ? text.length : undefined,
  "~String.equals": (text, other) => typeof text === "string" && other !== undefined ? text === other : undefined,
  "~SAbstractConcept.isAbstract": (of) => of instanceof Concept && of.isKnown ? of.isAbstract : undefined,
  // Such models are made from class files, so mops shows none.
  "~SModelStereotype.isStubModel": () => false,
};

/** Undefined if the test cannot tell for one of them. */
export function select(nodes: Node[], test: (node: Node) => boolean | undefined): Node[] | undefined {
  const selected = [];
  for (const node of nodes) {
    const holds = test(node);
    if (holds === undefined) return undefined;
    if (holds) selected.push(node);
  }
  return selected;
}

function isA(concept: Value, other: Value): boolean | undefined {
  return concept instanceof Concept && other instanceof Concept ? concept.isA(other) : undefined;
}

function navigate(operation: Node, node: Node, argument: Value, aspects: Aspects): Value {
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
    case CODE.linkWithAttributes: {
      const feature = qualifiedLinkOf(operation);
      return feature && (new View(node, undefined).children.get(feature.id) ?? []);
    }
    case CODE.reference: {
      // Functions only ask whether there is one.
      const feature = qualifiedLinkOf(operation);
      return feature && (node.referenceIn(feature.id) === undefined ? null : node);
    }
    case CODE.children:
      return operation.children.length === 0 ? [...node.children] : undefined;
    case CODE.ancestor:
    case CODE.ancestors:
    case CODE.descendants:
      return relatives(operation, node, argument, aspects);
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

function qualifiedLinkOf(operation: Node): FeatureUse | undefined {
  const qualifier = descendantsOf(operation).find((node) => node.referenceIn(PART.qualifiedLink) !== undefined);
  return qualifier && featureIn(qualifier, PART.qualifiedLink);
}

/** The ancestors or descendants that are of a concept, or the nearest such ancestor. */
function relatives(operation: Node, node: Node, concept: Value, aspects: Aspects): Value {
  const parameters = operation.childrenIn(PART.operationParameters).map(({ conceptEntry }) => conceptEntry?.id);
  if (parameters.some((id) => id !== CODE.ofConceptParameter && id !== CODE.inclusionParameter)) return undefined;
  const includesSelf = parameters.includes(CODE.inclusionParameter);
  const fits = (other: Node): boolean | undefined => isA(aspects.conceptOf(other), concept);
  if (operation.conceptEntry?.id === CODE.descendants) {
    const isSmall = node.document.endOf(node.number) - node.number <= MAX_VISITS;
    return isSmall ? select(descendantsOf(node).slice(includesSelf ? 0 : 1), fits) : undefined;
  }
  const ancestors = [];
  for (let ancestor = includesSelf ? node : node.parent; ancestor; ancestor = ancestor.parent) {
    if (ancestors.push(ancestor) > MAX_VISITS) return undefined;
  }
  if (operation.conceptEntry?.id === CODE.ancestors) return select(ancestors, fits);
  const nearest = ancestors.find((ancestor) => fits(ancestor) !== false);
  return nearest ? fits(nearest) && nearest : null;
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
