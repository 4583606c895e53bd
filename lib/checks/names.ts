// The names that a file keeps beside IDs. MPS mends them when it saves, and real files hold many stale ones.
import { CORE_MODEL } from "../mps/known_ids.ts";
import { coreDeclarations } from "../project/built_in.ts";
import type { Concepts } from "../project/concepts.ts";
import type { Model } from "../project/model.ts";
import { plainHint } from "../project/hints.ts";
import type { Project } from "../project/project.ts";
import type { Document } from "../read/document.ts";
import type { Entry } from "../read/entries.ts";
import type { Check } from "./check.ts";
import { isCalled } from "./values.ts";

/** The ID of the declaration that has the name of a registry entry. */
function idOfNamesake(entry: Entry, model: Model, concepts: Concepts): string | undefined {
  const declared: { id: string; name: string }[] = entry.kind === "concept"
    ? concepts.language(entry.language, model.module)?.concepts ?? []
    : concepts.of(entry, model).features.filter(({ kind }) => kind === entry.kind);
  return declared.find(({ name }) => name === entry.name)?.id;
}

export const checkNames: Check<Model> = (model, { project, report }) => {
  for (const document of model.load()) {
    for (const entry of document.entries) {
      const name = project.nameOf(entry, model);
      if (name !== entry.name) {
        const data = { name, declaredId: idOfNamesake(entry, model, project.concepts) };
        report({ code: "stale-name", file: document.path, at: entry.at, attribute: "name", data });
      }
    }
    for (let reference = 0; reference < document.referenceCount; reference++) {
      const name = contradictedName(model, document, reference, project);
      if (name) report({ code: "stale-hint", ...document.referencePlace(reference, "resolve"), data: { name } });
    }
  }
};

/** A name that is another member's is the graver `enum-name-mismatch`. */
export const checkMemberNames: Check<Model> = (model, { project, report }) => {
  for (const document of model.load()) {
    const types = new Map(
      document.entries.filter(({ kind }) => kind === "property")
        .map((entry) => [entry, project.concepts.featureOf(entry, model)?.type()]),
    );
    for (let property = 0; property < document.propertyCount; property++) {
      const type = types.get(document.propertyRole(property)!);
      // Those of built-in concepts are known by other names than their values have.
      if (type?.kind !== "enumeration" || !type.declaration) continue;
      const [id, name] = document.propertyValue(property)?.split(/\/(.*)/s) ?? [];
      const member = name === undefined ? undefined : type.members.find((member) => member.id === id);
      if (!member || type.members.some(isCalled(name)) || project.doubts.mayDiffer(type.declaration.model.module)) {
        continue;
      }
      report({ code: "stale-member-name", ...document.propertyPlace(property, "value"), data: { name: member.name } });
    }
  }
};

/** The name of a reference's target, if its hint says otherwise. */
function contradictedName(model: Model, document: Document, reference: number, project: Project): string | undefined {
  const target = model.resolve(document, reference);
  if (typeof target !== "object") {
    if (document.referenceImport(reference)?.modelId !== CORE_MODEL) return undefined;
    const [hint, name] = [document.hintOf(reference), coreDeclarations().get(document.targetIdOf(reference))?.name];
    return hint && hint !== name ? name : undefined;
  }
  const [hint, name] = [document.hintOf(reference), plainHint(target)];
  // A computed hint, such as that of a nested class, qualifies the name.
  if (!hint || !name || hint === name || hint === target.name || hint.endsWith(`.${name}`)) return undefined;
  // A constructor goes by the name of its class, whatever name it stores.
  return project.doubts.mayDiffer(target.model.module) || hint === target.parent?.name ? undefined : name;
}
