// The project layer: references between models, and model IDs.
import type { ProjectCoverage } from "../findings/report.ts";
import { ReferenceRow } from "../read/file_index.ts";
import { realPath } from "../files/file_system.ts";
import type { FileView } from "../view/file_view.ts";
import { importedModelOf, type StoredModel, type Workspace } from "../view/workspace.ts";
import { addProblem, type CheckedTarget, placeOfFeature } from "./model.ts";

/** The targets of a run, as models of the workspace. */
export type Targets = ReadonlyMap<StoredModel, CheckedTarget>;

/** Checks references from the targets, and those from any other model into a target. */
export function checkReferences(workspace: Workspace, targets: Targets): ProjectCoverage {
  const unreadModels = workspace.models.filter((model) => model.isUnread).length;
  const coverage = { checkedReferences: 0, unknownReferences: 0, unreadModels };
  const targetsById = new Map([...targets].map(([model, checked]) => [model.reference?.id, checked]));
  // A root file that is a target is also a file of its folder's model.
  const rootFiles = new Set(
    [...targets.keys()].flatMap(({ target }) => target.kind === "root-file" ? realPath(target.path) : []),
  );

  const checkFile = (model: StoredModel, view: FileView, own: CheckedTarget | undefined): void => {
    const { references } = view.index;
    for (let row = 0; row < references.length; row += ReferenceRow.width) {
      const modelId = importedModelOf(view, row);
      const checked = modelId && (own ?? targetsById.get(modelId));
      if (!checked) continue;
      const outcome = workspace.resolve(model, view, row);
      coverage[outcome === "unknown" ? "unknownReferences" : "checkedReferences"]++;
      if (outcome !== "missing") continue;
      addProblem(checked, {
        code: "unresolved-external-reference",
        ...placeOfFeature(view.file, references, row, "to"),
        detail: workspace.copiesOf(modelId)[0].reference!.name,
        subject: `${modelId}/${view.targetIdOf(row)}`,
      });
    }
  };

  for (const model of workspace.models) {
    for (const view of model.views) {
      const again = rootFiles.size > 0 && model.target.kind === "file-per-root" &&
        rootFiles.has(realPath(view.file.path));
      if (!again) checkFile(model, view, targets.get(model));
    }
  }
  return coverage;
}

/** Each target that shares its ID reports the first copy; the first reports only if no other target does. */
export function checkModelIds(workspace: Workspace, targets: Targets, projectOf: (model: StoredModel) => string): void {
  const repeated = workspace.models.filter(({ reference, target }) =>
    target.kind !== "root-file" && workspace.copiesOf(reference?.id).length > 1
  );
  const groups = Map.groupBy(repeated, (model) => `${model.reference!.id} ${projectOf(model)}`);
  for (const [first, ...later] of groups.values()) {
    for (const model of later) reportCopy(model, first, targets);
    if (later.length > 0 && !targets.has(later[0])) reportCopy(first, later[0], targets);
  }
}

function reportCopy(model: StoredModel, other: StoredModel, targets: Targets): void {
  const checked = targets.get(model);
  if (!checked) return;
  const [{ file }, { file: relatedFile }] = [model.head!, other.head!];
  const related = { at: relatedFile.index.modelTag, attribute: "ref" };
  const place = { file, at: file.index.modelTag, attribute: "ref" };
  addProblem(checked, { code: "duplicate-model-id", ...place, subject: model.reference!.id, related, relatedFile });
}
