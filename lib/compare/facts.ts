// What a node or the head of a model says, as values by key, and how two versions of that differ.
import { decimalOf, formatNodeReference } from "../mps/id_spelling.ts";
import { parseModuleReference } from "../mps/references.ts";
import type { ModelTree, TreeNode, TreeReference } from "../tree/tree.ts";
import type { FieldChange } from "./diff_report.ts";
import { targetKey } from "./fields.ts";
import { type SlotOf, slotsOf } from "./slots.ts";
import { type Both, mapBoth } from "./stored_versions.ts";

export interface Fact {
  kind: string;
  name: string;
  value?: string;
  /** What is compared, if not the value. */
  identity?: string;
  reference?: TreeReference;
}

export type Facts = Map<string, Fact>;

/** Of two versions of a node. A feature that has moved to another concept or language keeps its ID. */
export function factsOfNodes(nodes: Both<TreeNode>): Both<Facts> {
  const [propertySlot, referenceSlot] = (["properties", "references"] as const)
    .map((list) => slotsOf([nodes.before, nodes.after], list, "id"));
  return mapBoth(nodes, (node) => factsOfNode(node, propertySlot, referenceSlot));
}

function factsOfNode(
  { concept, properties, references, userObjects }: TreeNode,
  propertySlot: SlotOf,
  referenceSlot: SlotOf,
): Facts {
  const facts: Facts = new Map([["", { kind: "concept", name: "", value: concept.name, identity: concept.key }]]);
  for (const { role, value } of properties) {
    if (value !== undefined) facts.set(`p${propertySlot(role)}`, { kind: "property", name: role.name, value });
  }
  for (const reference of references) {
    const { role, model, id } = reference;
    const value = model ? formatNodeReference(model.text, decimalOf(id)) : id;
    facts.set(`r${referenceSlot(role)}`, {
      kind: "reference",
      name: role.name,
      value,
      identity: targetKey(reference),
      reference,
    });
  }
  for (const { key, value } of userObjects) facts.set(`u${key}`, { kind: "user object", name: key, value });
  return facts;
}

/** Without the implicit imports, which only repeat the references. */
export function factsOfHead(tree: ModelTree): Facts {
  const facts: Facts = new Map();
  const add = (kind: string, { id, name }: { id: string; name: string }, value?: string): unknown =>
    facts.set(`${kind} ${id}`, { kind, name, value });
  const addModule = (kind: string, text: string): unknown =>
    add(kind, parseModuleReference(text) ?? { id: text, name: text });
  for (const { name, value } of tree.attributes) add("attribute", { id: name, name }, value);
  for (const language of tree.usedLanguages) add("language", language, `version ${language.version}`);
  for (const language of tree.engagedLanguages) add("engaged language", language);
  for (const text of tree.generationParts) addModule("engaged language", text);
  for (const text of tree.devkits) addModule("devkit", text);
  for (const { model, implicit } of tree.imports) if (!implicit) add("import", model);
  return facts;
}

/** `follows` tells whether a reference only went along with its target. */
export function compareFacts(
  before: Facts,
  after: Facts,
  follows?: (before: TreeReference, after: TreeReference) => boolean,
): FieldChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) => {
    const [was, is] = [before.get(key), after.get(key)], { kind, name } = is ?? was!;
    if (was && is && (was.identity ?? was.value) === (is.identity ?? is.value)) return [];
    if (was?.reference && is?.reference && follows?.(was.reference, is.reference)) return [];
    const names = kind === "reference" && { beforeName: was?.reference?.hint, afterName: is?.reference?.hint };
    return { change: changeOf(was, is), kind, name, before: was?.value, after: is?.value, ...names };
  });
}

export function changeOf(before: unknown, after: unknown): FieldChange["change"] {
  return !before ? "added" : !after ? "deleted" : "changed";
}

/** For what a model or descriptor has only one of, such as its path. */
export function compareValue(kind: string, before: string | undefined, after: string | undefined): FieldChange[] {
  const isSame = before === undefined || after === undefined || before === after;
  return isSame ? [] : [{ change: "changed", kind, name: "", before, after }];
}
