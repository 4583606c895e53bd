// A run of `check`, from its options to its report.
import type { Subject } from "../checks/check.ts";
import { realPath, statIfPresent } from "../files/file_system.ts";
import { readListed } from "../files/listed.ts";
import { failedTarget, type Target } from "../files/targets.ts";
import { findUpward } from "../files/upward.ts";
import type { Report } from "../findings/report.ts";
import { folderOf, isWithin, withSlashes } from "../paths.ts";
import { Model } from "../project/model.ts";
import { isDescriptor } from "../project/module.ts";
import { ModuleList } from "../project/module_list.ts";
import { loadProject } from "../project/open.ts";
import type { Project } from "../project/project.ts";
import { checkProjectRoot, findProjectRoot } from "../project/roots.ts";
import { inspectAlone } from "./alone.ts";
import { byLayer, emptyCoverage, Examination } from "./examination.ts";
import { markFixable } from "./fixable.ts";
import { Impact } from "./impact.ts";
import { select } from "./inspect.ts";
import { withLibraryState } from "./library_state.ts";
import type { CheckOptions, ReportOptions } from "./options.ts";
import { addInspections, type Inspection, limitFindings, toReport } from "./outcome.ts";
import { Policy } from "./policy.ts";
import { statedSeverity } from "./stated_severity.ts";
import { checkCheckRequest, comparesStates } from "./request.ts";
import { inspectNew } from "./since.ts";
import { activeSubjects, groupsFor, subjectsIn, wantedIn } from "./subjects.ts";

export async function runCheck(given: readonly string[], options: CheckOptions): Promise<Report> {
  checkCheckRequest(given, options);
  const paths = given.map(withSlashes);
  const policy = new Policy(
    options,
    statedSeverity(rootFor(paths.find((path) => statIfPresent(path)) ?? ".", options)),
  );
  const inspection = comparesStates(options)
    ? await inspectNew(rootFor(".", options), options)
    : await inspectPaths(paths, options);
  return toCheckReport(inspection, policy, options);
}

export function toCheckReport(inspection: Inspection, policy: Policy, options: ReportOptions): Report {
  const findings = policy.apply(inspection.outcomes.flatMap(({ findings }) => findings), inspection);
  const { schemaVersion, ...report } = toReport(inspection, findings, options);
  return limitFindings({ schemaVersion, command: "check", ...report }, options);
}

/** Where no project holds a path, a folder is one itself, and a file has the working folder or its own. */
export function rootFor(path: string, { projectRoot }: CheckOptions): string {
  if (projectRoot !== undefined) return checkProjectRoot(projectRoot);
  const isFolder = statIfPresent(path)?.isDirectory;
  return findProjectRoot(path) ?? (isFolder ? path : isWithin(realPath("."), realPath(path)) ? "." : folderOf(path));
}

/** The paths of one checkout are read as one project. */
export function checkoutOf(path: string, options: CheckOptions): string {
  const root = realPath(rootFor(path, options));
  return findUpward(root, ".git") ?? root;
}

async function inspectPaths(given: string[], options: CheckOptions): Promise<Inspection> {
  const { changedFiles, exclude } = options;
  const isWhole = given.length === 0 && !changedFiles;
  const listed = readListed(changedFiles ?? []).flatMap(({ readings }) => readings).filter((path) =>
    statIfPresent(path)
  );
  const isPlace = (path: string): boolean => isDescriptor(path) || path.endsWith(".mps/modules.xml");
  const places = isWhole ? [rootFor(".", options)] : [...given, ...listed.filter(isPlace)].filter((path) => {
    const info = statIfPresent(path);
    return info?.isDirectory ? !statIfPresent(`${path}/.model`) : info && isPlace(path);
  });
  const { targets, skipped } = await select(given.filter((path) => !places.includes(path)), {
    changedFiles,
    exclude,
    wholeModel: true,
  });
  const requests: (string | Target)[] = [...places, ...targets];
  for (const path of places) skipped.passedOver.delete(path);
  const pathIn = (request: string | Target): string => typeof request === "string" ? request : request.path;
  const groups = Map.groupBy(requests, (request) => {
    if (typeof request !== "string" && request.kind === "unknown") return undefined;
    return checkoutOf(pathIn(request), options);
  });
  let inspection: Inspection = {
    outcomes: [],
    counts: { passedOver: skipped.passedOver.size },
  };
  const coverage = emptyCoverage();
  for (const [checkout, members] of groups) {
    const part: Inspection = checkout === undefined
      ? { outcomes: (members as Target[]).map(inspectAlone), counts: {} }
      : await inspectIn(
        await loadProject({
          ...options,
          projectRoot: rootFor(pathIn(members[0]), options),
          paths: members.map(pathIn),
        }),
        members,
        isWhole,
        coverage,
        options,
      );
    inspection = addInspections(inspection, part);
  }
  return { ...inspection, coverage: byLayer(coverage) };
}

/** A request is a model, or the path of a folder, descriptor or list. */
async function inspectIn(
  project: Project,
  requests: (string | Target)[],
  isWhole: boolean,
  coverage: Examination["coverage"],
  options: CheckOptions,
): Promise<Inspection> {
  const isWanted = wantedIn(project);
  if (isWhole) await project.loadOwn(options);
  const active = activeSubjects(project);
  const named = new Set(requests.flatMap((request) => typeof request === "string" ? [] : project.addTarget(request)));
  const { modules } = project.checkout;
  const [targets, empty] = [new Set<Subject>(named), [] as string[]];
  const places = requests.filter((request) => typeof request === "string");
  for (const place of places) {
    const found = subjectsIn(project, realPath(place), isDescriptor(place) ? [] : active).filter(isWanted);
    for (const subject of found) targets.add(subject);
    // A list of absent modules is reported as that.
    const holdsNothing = (subject: Subject): boolean => subject instanceof ModuleList && subject.entries?.length === 0;
    if (found.every(holdsNothing) && !place.endsWith(".xml")) empty.push(place);
  }
  const examination = new Examination(project, [...targets], coverage);
  await project.load([...targets].filter((subject) => subject instanceof Model), options);
  for (const subject of targets) examination.check(subject, groupsFor(project, subject, named.has(subject as Model)));
  coverage.unreadModels += [...targets].filter((subject) => subject instanceof Model && subject.isUnread).length;

  const others = isWhole ? [] : active.filter((subject) => !targets.has(subject) && isWanted(subject));
  const dependents = others.length > 0
    ? await new Impact(project, [...targets].map((after) => ({ after }))).among(others)
    : [];
  const reach = { ...coverage };
  for (const subject of dependents) {
    examination.check(
      subject,
      groupsFor(project, subject).filter((group) => group !== "structural"),
    );
  }
  Object.assign(coverage, reach);
  const isAsked = (path: string): boolean => places.some((place) => isWithin(realPath(place), path));
  const unlisted = modules.filter((module) =>
    !module.language && !targets.has(module) && project.isForgotten(module) && isWanted(module) && isAsked(module.file)
  );
  const inspection: Inspection = {
    outcomes: [
      ...examination.outcomes(),
      ...empty.map((file) => inspectAlone(failedTarget({ code: "no-models-found", file }))),
    ],
    counts: {
      unlistedModules: unlisted.length,
      unreadModels: others.filter((subject) => subject instanceof Model && subject.isUnread).length,
    },
  };
  return markFixable(withLibraryState(inspection, project), project);
}
