// Finds a concept by name.
import { nearNames } from "../near_names.ts";
import type { Concept } from "../project/concept.ts";
import type { Model } from "../project/model.ts";
import type { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import type { Document } from "../read/document.ts";
import { quote, shortName } from "../text.ts";
import { notFound, onlyOne } from "./query_error.ts";

type Named = [name: string, concept: Concept];

/**
 * Takes a qualified name, one without `.structure`, or a short name that is unique. What the project declares or uses
 * comes first, then the names that its registries still have for renamed concepts, then what only libraries declare.
 */
export function findConcept(project: Project, name: string, caveat: string = ""): Concept {
  const { concepts } = project;
  const fits = (other: string): boolean =>
    name.includes(".")
      ? other === name || other.replace(/\.structure(?=\.[^.]*$)/, "") === name
      : shortName(other) === name;
  const withNames = (found: Iterable<Concept>): Named[] => Array.from(found, (concept) => [concept.name, concept]);
  const declaredIn = (modules: readonly Module[]): Concept[] =>
    modules.filter((module) => !name.includes(".") || name.startsWith(`${module.name}.`))
      .flatMap((module) => concepts.languageOf(module)?.concepts ?? []);
  const eachListed = (visit: (concept: Concept, document: Document, entry: number) => void): void => {
    for (const model of project.models) {
      for (const document of model.load("head")) {
        concepts.listedIn(document, model).forEach((concept, entry) => concept && visit(concept, document, entry));
      }
    }
  };
  const asListed = (): Named[] => {
    const found: Named[] = [];
    eachListed((concept, document, entry) => found.push([document.entry(entry).name, concept]));
    return found;
  };
  /** To read every declaration is slow, so `short` leaves out those that cannot lead to a concept of that name. */
  const inProject = (short?: string): Named[] => {
    const languages = project.modules.flatMap((module) => concepts.languageOf(module) ?? []);
    const known = new Set(languages.flatMap(({ concepts }) => concepts));
    eachListed((concept) => known.add(concept));
    const heirs = languages.filter(({ structure }) => !short || mayName(project, structure, short))
      .flatMap(({ concepts }) => concepts);
    for (const concept of [...concepts.builtIn, ...heirs.flatMap(({ parents }) => parents)]) known.add(concept);
    return withNames(
      [...known].filter(({ declaration }) => !short || !declaration || declaration.name?.endsWith(short)),
    );
  };
  const sources: (() => Named[])[] = [
    () => name.includes(".") ? withNames(declaredIn(project.modules)) : [],
    () => inProject(shortName(name)),
    asListed,
    () => withNames(declaredIn(project.everything.modules)),
  ];
  for (const source of sources) {
    const fitting = source().filter(([other]) => fits(other)).map(([, concept]) => concept);
    const distinct = [...Map.groupBy(fitting, (concept) => concept.name).values()].map(([first]) => first);
    const concept = onlyOne(distinct, `the concept name ${quote(name)}`, (concept) => concept.name);
    if (concept) return concept;
  }
  const near = nearNames(shortName(name), inProject().map(([other]) => other), shortName);
  throw notFound(
    "CONCEPT_NOT_FOUND",
    `no concept ${quote(name, 200)} is declared or used in the project${caveat}`,
    near,
  );
}

/** Whether a structure model may refer to a concept of this name that the project does not declare. */
function mayName(project: Project, structure: Model, short: string): boolean {
  const isForeign = (id: string): boolean =>
    project.findModels(id, structure.module).some(({ module }) => !project.modules.includes(module!));
  if (project.libraries.paths.length > 0 || structure.imports(isForeign)) return true;
  // A concept that is not at hand goes by the hint.
  return structure.load().some((document) => {
    for (let reference = 0; reference < document.referenceCount; reference++) {
      if (!document.isLocal(reference) && shortName(document.hintOf(reference) ?? "") === short) return true;
    }
    return false;
  });
}
