// Words for the library folders that a project names and that cannot be searched or trusted.
import { listOf, quote } from "../text.ts";
import type { Project } from "./project.ts";

export function describeAbsentLibraries(project: Project): string[] {
  const { folders, paths } = project.libraries;
  const show = (path: string): string => quote(project.show(path), Infinity);
  const unset = [...new Set(folders.flatMap(({ unset }) => unset === undefined ? [] : quote(unset)))];
  const absent = [...new Set(folders.flatMap(({ path }) => path && !paths.includes(path) ? show(path) : []))];
  const are = (noun: string, list: string[]): string =>
    `the ${noun}${list.length > 1 ? "s" : ""} ${listOf(list, "and")} ${list.length > 1 ? "are" : "is"}`;
  return [
    ...unset.length > 0 ? [`${are("path variable", unset)} not set; pass --path-variable NAME=DIR`] : [],
    ...absent.length > 0 ? [`${are("library folder", absent)} absent; a build may be due`] : [],
    ...folders.flatMap(({ file, fault }) => fault ? `${show(file!)} could not be read, so its libraries were not` : []),
  ];
}

/** One for each library folder, however many of its modules differ. */
export function describeVersionGaps(project: Project): string[] {
  return Array.from(project.doubts.gaps, ([folder, [{ module, recorded, actual }, ...others]]) => {
    const more = others.length > 0 ? `, and ${others.length} more differ` : "";
    return `${quote(project.show(folder), Infinity)} is not the version that the project was written against ` +
      `(${quote(module.name)} is at ${actual}, not ${recorded}${more}), so what disagrees with it counts as unknown`;
  });
}
