// What follows from a batch for the nodes and files that it did not name.
import { STRUCTURE } from "../../mps/known_ids.ts";
import type { Model } from "../../project/model.ts";
import type { Document } from "../../read/document.ts";
import { type TreeNode, type TreeReference, visitNodes } from "../../tree/tree.ts";
import type { Needs } from "../draft/needs.ts";
import type { Forest } from "./forest.ts";
import { followDeclarations } from "./redeclared.ts";

export async function settle(forest: Forest, needs: Needs): Promise<void> {
  for (const node of forest.renamed.keys()) {
    if (!forest.modelOf(node)) forest.renamed.delete(node);
  }
  await followTargets(forest);
  await followDeclarations(forest, needs);
  for (const model of forest.draft.openModels) declareNeeds(forest, model, needs);
}

/** References follow the nodes that were moved or renamed. */
async function followTargets(forest: Forest): Promise<void> {
  const { draft, renamed, left } = forest;
  const changed = new Set(
    [...left, ...[...renamed.keys()].map((node) => forest.modelOf(node)!)].map(({ identity }) => identity!.id),
  );
  if (changed.size === 0) return;
  const refersToChange = (document: Document): boolean => {
    for (let at = 0; at < document.referenceCount; at++) {
      const modelId = document.referenceImport(at)?.modelId;
      if (!modelId || !changed.has(modelId)) continue;
      const id = document.targetIdOf(at), target = forest.nodeAt(modelId, id), hint = target && document.hintOf(at);
      const home = target && forest.modelOf(target);
      if (home && (home.identity!.id !== modelId || target.id !== id || forest.hintNow(target, hint) !== hint)) {
        return true;
      }
    }
    return false;
  };
  await forest.openWhere((model) => model.imports((id) => changed.has(id)), refersToChange);
  for (const model of draft.openModels) {
    visitNodes(draft.tree(model).roots, ({ references }) => {
      for (const reference of references) forest.follow(reference);
    });
  }
}

function declareNeeds(forest: Forest, model: Model, needs: Needs): void {
  const language = model.isStructure;
  visitNodes(forest.draft.tree(model).roots, (node) => {
    const isNew = forest.arrived.has(node);
    if (isNew) needs.language(model, node.concept.language);
    for (const reference of node.references) {
      if (!reference.model || !(isNew || forest.aimed.has(reference))) continue;
      needs.target(model, reference.model);
      if (language && leadsToParent(node, reference)) needs.parent(model.module!, reference.model);
    }
  });
}

/** To implement an interface, a dependency is enough. */
function leadsToParent(node: TreeNode, { role }: TreeReference): boolean {
  return role.id === STRUCTURE.extends ||
    (role.id === STRUCTURE.intfc && node.role?.id === STRUCTURE.extendsInterfaces);
}
