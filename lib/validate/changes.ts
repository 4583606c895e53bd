// Compares two states of a project: a revision and the working tree, or the files before and after an edit.
import { type CheckGroup, isQuiet } from "../checks/all.ts";
import type { Gone, Subject } from "../checks/check.ts";
import type { LoadOptions } from "../files/store.ts";
import { roleOf } from "../files/targets.ts";
import type { Finding } from "../findings/report.ts";
import { baseName, folderOf } from "../paths.ts";
import { Model } from "../project/model.ts";
import { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import { byLayer, emptyCoverage, Examination } from "./examination.ts";
import { Excuses, isUnread } from "./excuses.ts";
import { Impact, type SubjectChange } from "./impact.ts";
import type { Inspection } from "./outcome.ts";
import { activeSubjects, groupsFor, pathOf } from "./subjects.ts";

export interface ComparisonOptions extends LoadOptions {
  /** Leaves out the findings of some subjects. */
  isWanted?(subject: Subject): boolean;
}

/** The findings that `after` has and `before` has not, wherever they lie. `changed` are real paths of files. */
export async function findNew(
  before: Project,
  after: Project,
  changed: readonly string[],
  options: ComparisonOptions = {},
): Promise<Inspection> {
  const [old, current] = [before, after].map((project) => Map.groupBy(activeSubjects(project), pathOf));
  const changes = changesIn(changed, old, current, after);
  const own = new Set(changes.flatMap((change) => change.after ?? []));
  const others = [...current.values()].flat().filter((subject) => !own.has(subject));
  const reached = new Set([...own, ...await new Impact(after, changes).among(others)]);
  const unlisted = newAndUnlisted(before, after);
  const subjects = [...current.values()].flat().filter((subject) => reached.has(subject)).concat(unlisted)
    .filter((subject) => options.isWanted?.(subject) ?? true);
  const now = await examine(after, subjects, options, goneIn(changes, after));
  // MPS does not load them, so that is all there is to say of them.
  for (const module of unlisted.filter((module) => now.faults.has(module))) {
    now.faults.set(module, now.faults.get(module)!.filter(({ code }) => code === "unlisted-module"));
  }
  const outcomes = now.outcomes();

  // Only what has a finding now needs its earlier state checked.
  const earlierOf = new Map(changes.map((change) => [change.after, change.before]));
  const suspects = [...now.faults].filter(([, faults]) => faults.length > 0)
    .flatMap(([subject]) => [earlierOf.get(subject) ?? [], old.get(pathOf(subject!)) ?? []].flat());
  const excuses = new Excuses(
    (await examine(before, [...new Set(suspects)], { jobs: options.jobs })).outcomes().flatMap(({ findings }) =>
      findings
    ),
  );
  const taken = new Set(outcomes.flatMap(({ findings }) => findings).filter((finding) => excuses.take(finding)));
  const left = outcomes.flatMap(({ findings }) => findings).filter((finding) => !taken.has(finding));
  for (const finding of await movedAlong(left, changes, before, options)) taken.add(finding);
  const counts = { existing: 0, unreadModels: 0, unlistedModules: unlistedAmong(changed, after, current) };
  for (const outcome of outcomes) {
    const excused = new Set(outcome.findings.filter((finding) => taken.has(finding)));
    outcome.findings = outcome.findings.filter((finding) => !excused.has(finding));
    counts.existing += [...excused].filter((finding) => !isQuiet(finding)).length;
    if ([...excused].some(isUnread)) counts.unreadModels++;
  }
  counts.unreadModels +=
    others.filter((subject) => !reached.has(subject) && subject instanceof Model && subject.isUnread).length;
  return { outcomes, counts, coverage: byLayer(now.coverage) };
}

/** The findings that a node already had in the model that it has left. */
async function movedAlong(
  findings: Finding[],
  changes: SubjectChange[],
  project: Project,
  { jobs }: LoadOptions,
): Promise<Finding[]> {
  const ids = [...new Set(findings.flatMap(({ node }) => node?.id ?? []))];
  const keyOf = ({ code, node, subject }: Finding): string => `${code} ${node?.id} ${subject}`;
  const known = new Set<string>();
  for (const { before, after } of changes) {
    if (!(before instanceof Model) || (after instanceof Model && ids.length > 0 && !after.isComplete())) continue;
    const gone = new Set(ids.filter((id) => before.find(id) && !(after instanceof Model && after.find(id))));
    if (gone.size === 0) continue;
    const earlier = (await examine(project, [before], { jobs })).outcomes().flatMap(({ findings }) => findings);
    for (const finding of earlier) if (finding.node?.id && gone.has(finding.node.id)) known.add(keyOf(finding));
  }
  return findings.filter((finding) => known.delete(keyOf(finding)));
}

/** Whoever adds a module most likely means to list it. */
function newAndUnlisted(before: Project, after: Project): Module[] {
  const known = new Set(before.checkout.modules.map(({ id }) => id));
  return after.checkout.modules.filter((module) =>
    !known.has(module.id) && module.id !== "" && !module.language && after.isForgotten(module) &&
    after.findModules(module.id).includes(module)
  );
}

/** Runs every check, the quiet ones too. */
export async function examine(
  project: Project,
  subjects: Subject[],
  options: LoadOptions,
  gone?: Gone,
): Promise<Examination> {
  await project.load(subjects.filter((subject) => subject instanceof Model), options);
  const examination = new Examination(project, subjects, emptyCoverage(), gone);
  for (const subject of subjects) {
    const groups: CheckGroup[] = groupsFor(project, subject);
    examination.check(subject, groups.includes("semantic") ? [...groups, "quiet"] : groups);
  }
  return examination;
}

function idOf(subject: Subject): string | undefined {
  return subject instanceof Model ? subject.identity?.id : subject instanceof Module ? subject.id : subject.file;
}

/** A root file or header counts for its folder, and a project's settings for its list. */
export function subjectPathOf(file: string): string {
  if (/\/\.mps\/[^/]*\.xml$/.test(file)) return `${folderOf(file)}/modules.xml`;
  return roleOf(baseName(file).toLowerCase()) === "standalone" ? file : folderOf(file);
}

/** Pairs what the changed files hold, and what came into the project or left it without changing, by ID or else by path. */
function changesIn(
  changed: readonly string[],
  old: Map<string, Subject[]>,
  current: Map<string, Subject[]>,
  project: Project,
): SubjectChange[] {
  const paths = new Set(changed.map(subjectPathOf));
  const moduleOf = (subject: Subject | undefined): string | undefined =>
    subject instanceof Model ? subject.module?.id : "";
  for (const path of [...old.keys(), ...current.keys()]) {
    if (!old.has(path) || !current.has(path) || moduleOf(old.get(path)![0]) !== moduleOf(current.get(path)![0])) {
      paths.add(path);
    }
  }
  const [earlier, later] = [old, current].map((subjects) => [...paths].flatMap((path) => subjects.get(path) ?? []));
  const [byId, unpaired] = [Map.groupBy(earlier, idOf), new Set(earlier)];
  const pair = (candidates: Subject[] = []): Subject | undefined =>
    candidates.find((candidate) => unpaired.delete(candidate));
  const changes: SubjectChange[] = later.map((after) => ({
    after,
    before: idOf(after) ? pair(byId.get(idOf(after))) : undefined,
  }));
  for (const change of changes) change.before ??= pair(old.get(pathOf(change.after!)));
  // A deleted descriptor shows in the lists that still name it.
  const lists = earlier.some((subject) => subject instanceof Module)
    ? project.checkout.lists.filter(({ file }) => !paths.has(file))
    : [];
  return [
    ...changes,
    ...[...unpaired].map((before) => ({ before })),
    ...lists.map((list) => ({ before: list, after: list })),
  ];
}

/** What cannot be read any more is unknown, not gone. Nor is what has only left the list, or lies in a library too. */
function goneIn(changes: SubjectChange[], project: Project): Gone {
  const gone = new Map<string, { name: string; newId?: string }>();
  for (const { before, after } of changes) {
    const id = before && idOf(before);
    if (!id || !(before instanceof Model || before instanceof Module) || (after && !idOf(after))) continue;
    const copies = before instanceof Model ? project.findModels(id) : project.findModules(id);
    const remains = copies.some((copy) => {
      const module = copy instanceof Model ? copy.module : copy;
      return module ? !project.isForgotten(module) || pathOf(copy) === pathOf(before) : !project.hasModules;
    });
    const isInBrokenDescriptor = before instanceof Module &&
      project.checkout.modules.some(({ file, isUnread }) => isUnread && file === before.file);
    if (!remains && !isInBrokenDescriptor) gone.set(id, { name: before.name, newId: after && idOf(after) });
  }
  return gone;
}

function unlistedAmong(changed: readonly string[], project: Project, active: Map<string, Subject[]>): number {
  const files = changed.map((path) =>
    project.moduleAt(path)?.file ?? project.checkout.modules.find(({ file }) => file === path)?.file
  );
  return new Set(files.filter((file) => file !== undefined && !active.has(file))).size;
}
