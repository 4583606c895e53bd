// Imports of a model that, going by its name, one of the project's own modules should hold. Neither state of a
// comparison has it if it was never added to git, or if one branch deleted it while another began to use it.
import type { Model } from "../project/model.ts";
import type { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import type { Check } from "./check.ts";
import { importsOf } from "./dependencies.ts";

export const checkAbsentModels: Check<Model> = (model, { project, gone, report }) => {
  const from = model.module;
  if (!from) return;
  for (const [entry, place] of importsOf(model)) {
    const { modelId: id } = entry;
    if (!id.startsWith("r:") || gone.has(id) || project.findModels(id, from).length > 0) continue;
    // With a namesake, it is the ID that is mistyped.
    const { name } = entry.reference!,
      home = project.activeModelsNamed(name).length === 0 && homeOf(name, from, project);
    if (!home || !isWhole(home, project) || !project.visibility.seesModule(from, home)) continue;
    report({ code: "missing-model", ...place, data: { id, name, home: home.name } }, [home]);
  }
};

/** The project's module that the name starts with, unless a longer start is the name of one that is not at hand. */
function homeOf(modelName: string, from: Module, project: Project): Module | undefined {
  const named = new Set(
    [...from.dependencies, ...from.dependencyVersions, ...from.languageVersions].map(({ name }) => name),
  );
  for (let name = modelName.replace(/@.*/s, ""); name !== ""; name = name.replace(/\.?[^.]*$/, "")) {
    const modules = project.activeModulesNamed(name);
    if (modules.length > 0 || named.has(name)) return modules.length === 1 ? modules[0] : undefined;
  }
}

/** Whether the ID of each of its models is known. */
function isWhole(module: Module, project: Project): boolean {
  return module.modelRoots.every(({ path }) => path !== undefined) &&
    project.modelsOf(module).every(({ identity }) => identity);
}
