// The part of `validate` that needs a project: the opt-in layers.
import type { CheckGroup } from "../checks/all.ts";
import type { Listings } from "../files/file_system.ts";
import type { Target } from "../files/targets.ts";
import type { Model } from "../project/model.ts";
import type { Project } from "../project/project.ts";
import { byLayer, emptyCoverage, Examination } from "./examination.ts";
import { withLibraryState } from "./library_state.ts";
import { openModels, requestFor } from "./open_models.ts";
import type { ValidateOptions } from "./options.ts";
import type { Inspection } from "./outcome.ts";

export async function inspectLayers(
  paths: readonly string[],
  targets: Target[],
  options: ValidateOptions,
  listings?: Listings,
): Promise<Omit<Inspection, "counts">> {
  const layers = (["project", "semantic"] as const).filter((layer) => options.layers!.includes(layer));
  const opened = await openModels(requestFor(paths, targets, options, true), options, listings);
  if (layers.includes("project")) {
    for (const project of new Set(opened.map(({ project }) => project))) project.survey("imports");
  }
  const coverage = emptyCoverage();
  const examinations = new Map<Project, Examination>();
  for (const [project, members] of Map.groupBy(opened, ({ project }) => project)) {
    const models = members.map(({ model }) => model);
    examinations.set(project, new Examination(project, models, coverage));
    examine(project, models, layers, examinations.get(project)!);
  }
  const reach = byLayer(coverage);
  const inspection: Inspection = {
    counts: {},
    outcomes: opened.map(({ project, model }, position) =>
      examinations.get(project)!.outcomeOf(model, targets[position].name)
    ),
    coverage: {
      ...layers.includes("project") && { project: reach.project },
      ...layers.includes("semantic") && { semantic: reach.semantic },
    },
  };
  return [...examinations.keys()].reduce(withLibraryState, inspection);
}

function examine(project: Project, models: Model[], layers: CheckGroup[], examination: Examination): void {
  const targets = new Set(models);
  const wholeOf = (rootFile: Model): readonly Model[] =>
    rootFile.target.kind === "root-file" ? project.findModels(rootFile.identity?.id ?? "", rootFile.module) : [];
  for (const model of models) {
    const wholes = wholeOf(model);
    for (const whole of wholes) examination.answerFor(whole, model);
    // A root file whose folder is a target too is checked there.
    examination.check(model, ["structural", ...wholes.some((whole) => targets.has(whole)) ? [] : layers]);
  }
  if (!layers.includes("project")) return;
  const ids = new Set(models.map(({ identity }) => identity?.id));
  const others = project.models.filter((model) => !targets.has(model));
  for (const model of others) {
    if (model.imports((id) => ids.has(id))) examination.check(model, ["project"]);
  }
  examination.coverage.unreadModels += [...models, ...others].filter(({ isUnread }) => isUnread).length;
}
