// From a fault to its one right repair. The catalogue says of the same codes what `mops fix` does.
import type { Code, Fault } from "../findings/fault.ts";
import { formatModuleReference } from "../mps/references.ts";
import type { Project } from "../project/project.ts";
import { Document } from "../read/document.ts";
import { isBinaryModel } from "../read/file_index.ts";
import { quote } from "../text.ts";
import { planConcept, planImport, planRepeat, planRole } from "./indices.ts";
import { planHint, planName } from "./names.ts";
import type { Case, Plan } from "./repair.ts";
import { planDiffImport, planLocalTarget, planMistypedId, planNodeId } from "./targets.ts";

export const PLANNERS: { [Name in Code]?: (at: Case<Name>) => Plan } = {
  "unknown-concept-index": planConcept,
  "unknown-role-index": planRole,
  "unknown-import-index": planImport,
  "duplicate-registry-index": planRepeat,
  "duplicate-import-index": planRepeat,
  "invalid-node-id": planNodeId,
  "unresolved-local-reference": planLocalTarget,
  "diff-view-import": planDiffImport,
  "mistyped-id": planMistypedId,
  "self-import": () => ({ action: "remove the import, and write its references as local ones", resave: true }),
  "stale-hint": planHint,
  "stale-name": planName,
  "invalid-enum-value": ({ fault: { data: { meant } } }) => {
    const value = meant && `${meant.id}/${meant.name}`;
    return value ? { action: `write ${quote(value)}`, respell: { value } } : "no one member has that name";
  },
  "language-not-used": ({ fault: { data: needed } }) => ({
    action: `use the language ${quote(needed.name, 160)}`,
    need: { kind: "language", needed },
  }),
  "language-not-recorded": ({ project, model, fault: { data: needed } }) => {
    const uses = project.modelsOf(model.module).flatMap(({ header }) => header?.moduleUses ?? []);
    return uses.some(({ kind, id, version = -1 }) =>
        kind === "use" && id === needed.id && ![needed.version, -1].includes(version)
      )
      ? "the module's models use different versions"
      : { action: `record version ${needed.version} of ${quote(needed.name, 160)}`, need: { kind: "version", needed } };
  },
  "missing-dependency": ({ fault: { data: { needed } } }) => ({
    action: `depend on ${formatModuleReference(needed)}`,
    need: { kind: "dependency", needed },
  }),
  "language-not-extended": ({ project, fault: { data: { module, needed } } }) =>
    project.findModules(needed.id).some((other) => project.visibility.extendsLanguage(other, module.id))
      ? "the two languages would extend each other"
      : { action: `extend ${formatModuleReference(needed)}`, need: { kind: "extension", needed } },
};

/** Undefined for a code that has no repair. `versions` are other versions of the fault's file. */
export function planRepair(project: Project, fault: Fault, versions: readonly Document[] = []): Plan | undefined {
  if (fault.code === "module-listed-twice") return { action: "remove the repeat", remove: true };
  const planner = PLANNERS[fault.code] as ((at: Case) => Plan) | undefined;
  if (!planner) return undefined;
  const [model, document] = [project.modelHolding(fault.file), project.store.peek(fault.file)];
  if (!model || !(document instanceof Document)) return "it lies outside the project's models";
  if (project.isLibrary(model.module)) return "mops writes no libraries";
  if (isBinaryModel(fault.file)) return "mops writes no binary models";
  if (model.isUnread) return "its model cannot be read in full";
  const value = (fault.attribute && document.attribute(fault.at!, fault.attribute)) ?? "";
  const plan = planner({ fault, project, model, document, value, versions });
  const hasBadDescriptor = typeof plan === "object" && plan.need && (model.module?.fault || model.module?.id === "");
  return hasBadDescriptor ? "the descriptor of its module has a fault" : plan;
}
