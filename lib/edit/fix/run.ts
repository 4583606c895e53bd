// A run of `fix`: rounds of checking and repairing in memory, since one repair may uncover the next, and then one save.
import { isQuiet } from "../../checks/all.ts";
import type { Subject } from "../../checks/check.ts";
import { realPath, statIfPresent } from "../../files/file_system.ts";
import { changesBetween, type FileChange, withDryRun, withSave } from "../../files/save.ts";
import type { Fault } from "../../findings/fault.ts";
import type { Finding } from "../../findings/report.ts";
import { folderOf, withSlashes } from "../../paths.ts";
import { Model } from "../../project/model.ts";
import { isDescriptor } from "../../project/module.ts";
import { loadProject } from "../../project/open.ts";
import type { Project } from "../../project/project.ts";
import { planRepair } from "../../repairs/plan.ts";
import { quote } from "../../text.ts";
import { UsageError } from "../../usage_error.ts";
import { examine, subjectPathOf } from "../../validate/changes.ts";
import { byLayer } from "../../validate/examination.ts";
import { describePlace, faultOf } from "../../validate/findings.ts";
import { withLibraryState } from "../../validate/library_state.ts";
import { addInspections, type Inspection } from "../../validate/outcome.ts";
import { type LevelOf, Policy } from "../../validate/policy.ts";
import { checkoutOf, rootFor, toCheckReport } from "../../validate/run_check.ts";
import { statedSeverity } from "../../validate/stated_severity.ts";
import { activeSubjects, pathOf, subjectsIn, wantedIn } from "../../validate/subjects.ts";
import { saveFoldersOf } from "../save_folders.ts";
import { applySteps, type PlannedRepair } from "./apply.ts";
import type { FixOptions, FixReport, Repaired } from "./types.ts";
import { versionsOf } from "./versions.ts";

/** Far more than any chain of repairs needs. */
const ROUNDS = 12;

/** Of one checkout. */
interface Result extends Pick<FixReport, "repairs" | "files"> {
  inspection: Inspection;
  changes: FileChange[];
}

export async function runFix(paths: readonly string[], options: FixOptions): Promise<FixReport> {
  const absent = paths.find((path) => !statIfPresent(path));
  if (absent !== undefined) throw new UsageError(`${quote(absent, Infinity)} does not exist`);
  const { dryRun, libraries, mpsHome, pathVariables } = options;
  const places = paths.length > 0 ? paths.map(withSlashes) : [rootFor(".", options)];
  const roots = [...new Set(places.map((path) => rootFor(path, options)))];
  const levelOf = statedSeverity(roots[0]);
  return await (dryRun ? withDryRun : withSave)(roots.flatMap(saveFoldersOf), async (stage) => {
    const results: Result[] = [];
    for (const own of Map.groupBy(places, (path) => checkoutOf(path, options)).values()) {
      const projectRoot = rootFor(own[0], options);
      const project = await loadProject({ projectRoot, libraries, mpsHome, pathVariables, paths: own });
      results.push(await repair(project, own, levelOf));
      stage(results.at(-1)!.changes);
    }
    const inspection = results.map(({ inspection }) => inspection).reduce(addInspections);
    const remaining = toCheckReport(inspection, new Policy({}, levelOf), {});
    const [repairs, files] = [results.flatMap(({ repairs }) => repairs), results.flatMap(({ files }) => files).sort()];
    return { status: remaining.status, saved: !dryRun, repairs, files, remaining };
  });
}

/** As in `check`, a model that is named counts even if it is excluded. */
function scopeOf(project: Project, paths: readonly string[]): Subject[] {
  const [active, isWanted] = [activeSubjects(project), wantedIn(project)];
  return [
    ...new Set(paths.flatMap((path) => {
      const real = subjectPathOf(realPath(path));
      const found = subjectsIn(project, real, isDescriptor(real) ? [] : active);
      if (found.length === 0) throw new UsageError(`${quote(path, Infinity)} holds no model or module of this project`);
      return found.filter((subject) => isWanted(subject) || (subject instanceof Model && pathOf(subject) === real));
    })),
  ];
}

async function repair(original: Project, paths: readonly string[], levelOf: LevelOf): Promise<Result> {
  const contents = new Map<string, Uint8Array | undefined>(), repairs: Repaired[] = [];
  for (let project = original, round = 1;; project = original.with(new Map(contents)), round++) {
    const examination = await examine(project, scopeOf(project, paths), {});
    const reasons = new Map<Fault, string>();
    const faults = [...examination.faults.values()].flat().filter((fault) => levelOf(fault) !== "off");
    let steps = round < ROUNDS ? await plan(project, faults, reasons) : [];
    steps = steps.concat(await followRespeltIds(project, steps, examination.targets));
    const refuse = ({ fault }: PlannedRepair, reason: string): void => void reasons.set(fault, reason);
    let { changes, taken } = applySteps(project, steps, refuse);
    if (taken.length === 0) ({ changes, taken } = applySteps(project, steps.filter(({ need }) => need), refuse));
    for (const { fault, action } of taken) {
      const { file, location } = describePlace(project, fault);
      repairs.push({ code: fault.code, file, ...location && { location }, action });
    }
    for (const [path, bytes] of changes) contents.set(path, bytes);
    if (taken.length > 0) continue;

    // `check` would not list these.
    for (const [target, list] of examination.faults) {
      examination.faults.set(target, list.filter((fault) => !isQuiet(fault)));
    }
    const inspection = withLibraryState({
      outcomes: examination.outcomes(),
      counts: {},
      coverage: byLayer(examination.coverage),
    }, project);
    for (const outcome of inspection.outcomes) {
      outcome.findings = outcome.findings.map((finding) => withReason(finding, reasons));
    }
    const saved = toFileChanges(original, contents);
    return { inspection, repairs, changes: saved, files: saved.map(({ path }) => original.show(path)) };
  }
}

async function plan(project: Project, faults: Fault[], reasons: Map<Fault, string>): Promise<PlannedRepair[]> {
  const steps: PlannedRepair[] = [];
  for (const [file, own] of Map.groupBy(faults, ({ file }) => file)) {
    const isLost = (fault: Fault): boolean =>
      /^unknown-\w+-index$/.test(fault.code) && typeof planRepair(project, fault) === "string";
    const versions = own.some(isLost) ? await versionsOf(project, file) : [];
    for (const fault of own) {
      const plan = planRepair(project, fault, versions);
      if (typeof plan === "string") reasons.set(fault, plan);
      else if (plan) steps.push({ ...plan, fault });
    }
  }
  return steps;
}

/** MPS matches a decimal ID with a reference that is misspelt alike, so those outside the scope must follow. */
async function followRespeltIds(
  project: Project,
  steps: PlannedRepair[],
  scope: readonly Subject[],
): Promise<PlannedRepair[]> {
  const ids = new Set(
    steps.filter(({ fault }) => fault.code === "invalid-node-id").map(({ respell }) => respell!.value),
  );
  if (ids.size === 0) return [];
  const inScope = new Set(scope);
  const { faults } = await examine(project, project.models.filter((model) => !inScope.has(model)), {});
  const others = await plan(
    project,
    [...faults.values()].flat().filter(({ code }) => code === "invalid-node-id"),
    new Map(),
  );
  return others.filter(({ fault, respell }) =>
    fault.attribute === "to" && ids.has(respell!.value.replace(/^[^:]*:/, ""))
  );
}

function withReason(finding: Finding, reasons: Map<Fault, string>): Finding {
  const reason = reasons.get(faultOf(finding)!);
  return reason ? { ...finding, message: `${finding.message}. Not repaired: ${reason}` } : finding;
}

function toFileChanges({ store }: Project, contents: Map<string, Uint8Array | undefined>): FileChange[] {
  return [...contents].flatMap(([path, after]) => {
    const [before, name] = [store.peek(path)?.source.content, path.slice(folderOf(path).length + 1)];
    return changesBetween(folderOf(path), new Map(before && [[name, before]]), new Map(after && [[name, after]]));
  });
}
