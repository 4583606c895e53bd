// Copies of subtrees, and the IDs that new declarations get.
import { decimalOf } from "../../mps/id_spelling.ts";
import { STRUCTURE, STRUCTURE_LANGUAGE } from "../../mps/known_ids.ts";
import type { ModelReference } from "../../mps/references.ts";
import type { Node } from "../../project/model.ts";
import type { Entry } from "../../read/entries.ts";
import { quote } from "../../text.ts";
import { type ConceptEntry, conceptEntry, type FeatureEntry, featureEntry } from "../../tree/entries.ts";
import { newNode, type TreeNode, visitNodes } from "../../tree/tree.ts";
import { toConceptEntry, toFeatureEntry } from "../draft/registries.ts";
import { EditError } from "../edit_error.ts";

const ID_PROPERTIES: string[] = [STRUCTURE.conceptId, STRUCTURE.propertyId, STRUCTURE.linkId, STRUCTURE.memberId];
const ABSTRACT_CONCEPT = "1169125787135";

/** References within the subtree, which lies in `from`, lead into the copy, which is to lie in `to`. */
export function copyOf(source: TreeNode, from: ModelReference, to: ModelReference, freshId: () => string): TreeNode {
  const copies = new Map<TreeNode, TreeNode>(), ids = new Map<string, string>();
  visitNodes([source], (node, parent) => {
    const copy = newNode(freshId(), node.concept, node.role);
    copy.userObjects = node.userObjects.map((object) => ({ ...object }));
    copy.properties = node.properties.map(({ role, value }) => ({
      role,
      value: ID_PROPERTIES.includes(role.id) ? decimalOf(copy.id) : value,
    }));
    if (parent) copies.get(parent)!.children.push(copy);
    copies.set(node, copy);
    if (!ids.has(node.id)) ids.set(node.id, copy.id);
  });
  for (const [node, copy] of copies) {
    copy.references = node.references.map((reference) => {
      const id = reference.model?.id === from.id ? ids.get(reference.id) : undefined;
      return id ? { ...reference, model: to, id } : { ...reference };
    });
  }
  return copies.get(source)!;
}

/** The subtree of a node whose model is not open. */
export function treeOf({ model, document, number }: Node): TreeNode {
  const entries = new Map<Entry, ConceptEntry | FeatureEntry>();
  const refuse = (): never => {
    throw new EditError(
      "MODEL_REFUSED",
      `${quote(model.path, Infinity)} has a fault in the nodes to copy; run mops check`,
    );
  };
  const entryOf = <Result>(entry: Entry = refuse()): Result => {
    if (!entries.has(entry)) {
      entries.set(entry, (entry.kind === "concept" ? toConceptEntry : toFeatureEntry)(entry, document));
    }
    return entries.get(entry) as Result;
  };
  const nodes: TreeNode[] = [];
  for (let at = number, end = document.endOf(number); at < end; at++) {
    const role = at > number ? entryOf<FeatureEntry>(document.roleOf(at)) : undefined;
    const node = newNode(document.idOf(at) ?? "", entryOf(document.conceptOf(at)), role);
    node.properties = document.propertiesOf(at).map((each) => ({
      role: entryOf(document.propertyRole(each)),
      value: document.propertyValue(each),
    }));
    node.references = document.referencesOf(at).map((each) => {
      const id = document.targetIdOf(each);
      const target = document.isLocal(each) ? model.identity : document.referenceImport(each)?.reference;
      if (!target && id !== "^") refuse();
      return { role: entryOf(document.referenceRole(each)), model: target, id, hint: document.hintOf(each) };
    });
    if (role) nodes[document.parentOf(at) - number].children.push(node);
    nodes.push(node);
  }
  return nodes[0];
}

/** As in MPS, a new concept, property, link or member takes the ID of its declaration, unless it is given one. */
export function giveDeclaredId(node: TreeNode): void {
  const role = idPropertyOf(node.concept);
  if (role && !node.properties.some((property) => property.role.id === role.id)) {
    node.properties.unshift({ role, value: decimalOf(node.id) });
  }
}

function idPropertyOf(concept: ConceptEntry): FeatureEntry | undefined {
  const { language, id } = concept;
  if (language.id !== STRUCTURE_LANGUAGE) return undefined;
  if (id === STRUCTURE.concept || id === STRUCTURE.interface) {
    const owner = conceptEntry(
      language,
      ABSTRACT_CONCEPT,
      `${language.name}.structure.AbstractConceptDeclaration`,
      "ig",
    );
    return featureEntry("property", owner, STRUCTURE.conceptId, "conceptId");
  }
  const kind = (["property", "link", "member"] as const).find((kind) => STRUCTURE[kind] === id);
  return kind && featureEntry("property", concept, STRUCTURE[`${kind}Id`], `${kind}Id`);
}
