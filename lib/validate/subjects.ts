// Which lists, modules and models `check` looks at.
import type { CheckGroup } from "../checks/all.ts";
import type { Subject } from "../checks/check.ts";
import { compileExcludes, type Excludes } from "../files/exclude.ts";
import { isWithin, relative } from "../paths.ts";
import { Model } from "../project/model.ts";
import { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import { readSettings } from "../project/settings.ts";

export function pathOf(subject: Subject): string {
  return subject instanceof Model ? subject.target.path : subject.file;
}

/** Whether the options leave a subject in, and so does the `mops.json` of each other project that holds it. */
export function wantedIn(project: Project): (subject: Subject) => boolean {
  const known = new Map<string, Excludes | undefined>([[project.root!, undefined]]);
  const isLeftOut = (root: string, path: string): boolean => {
    if (!known.has(root)) {
      const { exclude } = readSettings(root);
      known.set(root, exclude && compileExcludes(exclude));
    }
    return known.get(root)?.(relative(root, path), relative(root, path)) ?? false;
  };
  return (subject) => {
    const path = pathOf(subject);
    if (project.options.excludes?.(path)) return false;
    return isWithin(project.root!, path) ||
      !project.checkout.lists.some(({ root }) => isWithin(root, path) && isLeftOut(root, path));
  };
}

/** All that some project of the checkout loads, and the models in a project that no module holds. */
export function activeSubjects(project: Project): Subject[] {
  const { lists, modules, models } = project.checkout;
  const roots = [project.root!, ...lists.map(({ root }) => root)];
  const isActive = (model: Model): boolean => {
    if (model.module) return project.isActive(model.module);
    const isStale = model.identity && !project.findModels(model.identity.id).includes(model);
    return !isStale && roots.some((root) => isWithin(root, model.target.path));
  };
  return [
    ...lists.filter(({ entries, fault }) => entries ?? fault),
    ...modules.filter((module) => project.isActive(module)),
    ...models.filter(isActive),
  ];
}

/** What lies in a folder, and what the projects in it list. A folder of unlisted modules alone must be meant itself. */
export function subjectsIn(project: Project, folder: string, active: Subject[]): Subject[] {
  const lists = project.checkout.lists.filter(({ root }) => isWithin(folder, root));
  const isWanted = (module: Module | undefined): boolean =>
    !!module && (isWithin(folder, module.file) || lists.some((list) => list.has(module.file)));
  const isInside = (subject: Subject): boolean =>
    isWithin(folder, pathOf(subject)) ||
    isWanted(subject instanceof Model ? subject.module : subject instanceof Module ? subject : undefined);
  const found = active.filter(isInside);
  return found.length > 0 ? found : [...project.checkout.modules, ...project.checkout.models].filter(isInside);
}

/** MPS never loads a model that lies in no module, so that is all there is to say of it. */
export function groupsFor(project: Project, subject: Subject, isNamed: boolean = false): CheckGroup[] {
  const isLoose = subject instanceof Model && !subject.module && project.hasModules && subject.target.files.length > 0;
  return isLoose && !isNamed ? ["place"] : ["structural", "project", "semantic", "dependencies", "place"];
}
