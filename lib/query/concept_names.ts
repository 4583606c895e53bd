// Finds a concept by name.
import { nearNames } from "../near_names.ts";
import type { Concept } from "../project/concept.ts";
import type { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import type { Entry } from "../read/entries.ts";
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
  const eachEntry = (visit: (entry: Entry, concept: Concept) => void): void => {
    for (const model of project.models) {
      for (const document of model.load("head")) {
        for (const entry of document.conceptEntries) visit(entry, concepts.of(entry, model));
      }
    }
  };
  const asListed = (): Named[] => {
    const found: Named[] = [];
    eachEntry((entry, concept) => found.push([entry.name, concept]));
    return found;
  };
  const inProject = (): Named[] => {
    const declared = project.modules.flatMap((module) => concepts.languageOf(module)?.concepts ?? []);
    const known = new Set(declared);
    eachEntry((_, concept) => known.add(concept));
    for (const concept of [...concepts.builtIn, ...declared.flatMap(({ parents }) => parents)]) known.add(concept);
    return withNames(known);
  };
  const sources: (() => Named[])[] = [
    () => name.includes(".") ? withNames(declaredIn(project.modules)) : [],
    inProject,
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
