// Finds a concept by name.
import { nearNames } from "../near_names.ts";
import type { Concept } from "../project/concept.ts";
import type { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";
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
  const entries = (): [() => string, Concept][] =>
    project.models.flatMap((model) =>
      model.load("head").flatMap(({ entries }) => entries).filter(({ kind }) => kind === "concept")
        .map((entry): [() => string, Concept] => [() => entry.name, concepts.of(entry, model)])
    );
  const inProject = (): Named[] => {
    const declared = project.modules.flatMap((module) => concepts.languageOf(module)?.concepts ?? []);
    const used = entries().map(([, concept]) => concept);
    return withNames(
      new Set([...declared, ...used, ...concepts.builtIn, ...declared.flatMap(({ parents }) => parents)]),
    );
  };
  const sources: (() => Named[])[] = [
    () => name.includes(".") ? withNames(declaredIn(project.modules)) : [],
    inProject,
    () => entries().map(([nameOf, concept]) => [nameOf(), concept]),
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
