// The names that a file keeps beside IDs. MPS mends them when it saves, and real files hold many stale ones.
import { RESOLVE_INFO_PROPERTY, STRUCTURE } from "../mps/known_ids.ts";
import { isInstance } from "../project/declarations.ts";
import type { Model, Node } from "../project/model.ts";
import type { Check } from "./check.ts";

/** What MPS writes as the `resolve` hint of a reference to a node, unless its language computes another. */
export function hintFor(node: Node): string | undefined {
  return (isInstance(node, STRUCTURE.link) ? node.valueIn(STRUCTURE.role) : node.valueIn(RESOLVE_INFO_PROPERTY)) ??
    node.name;
}

export const checkNames: Check<Model> = (model, { project, report }) => {
  for (const document of model.load()) {
    for (const entry of document.entries) {
      const name = project.nameOf(entry, model);
      if (name !== entry.name) {
        report({ code: "stale-name", file: document.path, at: entry.at, attribute: "name", data: { name } });
      }
    }
    for (let reference = 0; reference < document.referenceCount; reference++) {
      const target = model.resolve(document, reference);
      const [hint, name] = typeof target === "object" ? [document.hintOf(reference), hintFor(target)] : [];
      // A computed hint, such as that of a nested class, qualifies the name.
      if (!hint || !name || hint === name || hint === (target as Node).name || hint.endsWith(`.${name}`)) continue;
      if (project.doubts.mayDiffer((target as Node).model.module)) continue;
      // A constructor goes by the name of its class, whatever name it stores.
      if (hint === (target as Node).parent?.name) continue;
      report({ code: "stale-hint", ...document.referencePlace(reference, "resolve"), data: { name } });
    }
  }
};
