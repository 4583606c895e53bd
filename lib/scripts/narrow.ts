// Applies a spec to some files: each test gets those of them that its own targets cover.
import { isDeleted } from "../files/file_system.ts";
import type { Target } from "../files/targets.ts";
import { folderOf } from "../paths.ts";
import type { Test } from "../spec/spec.ts";
import { select } from "../validate/inspect.ts";

/** A test without targets of its own covers everything. With `withExcluded`, its globs are not applied. */
export async function coveredBy(test: Test, given: Target[], withExcluded: boolean = false): Promise<Target[]> {
  if (test.targets.length === 0) return given;
  const { recursive, wholeModel, exclude } = test.options;
  const own = [
    ...(await select(test.targets, { recursive, wholeModel, exclude: withExcluded ? [] : exclude })).targets,
  ];
  const [ownPaths, givenPaths] = [own, given].map((targets) => new Set(targets.map(({ realPath }) => realPath)));
  const isPartOf = (paths: Set<string>, { kind, realPath }: Target): boolean =>
    kind === "root-file" && paths.has(folderOf(realPath));
  return [
    ...given.filter((target) => ownPaths.has(target.realPath) || isPartOf(ownPaths, target)),
    // A path that the spec misspells must not turn its rules off in silence.
    ...own.filter((target) => !givenPaths.has(target.realPath) && (isPartOf(givenPaths, target) || isMisspelt(target))),
  ];
}

function isMisspelt({ kind, path, faults }: Target): boolean {
  return kind === "unknown" && (isDeleted(path) || faults[0].code === "unsupported-target");
}
