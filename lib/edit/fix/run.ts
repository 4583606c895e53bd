// A run of `fix`: rounds of checking and repairing in memory, since one repair may uncover the next, and then one save.
import type { Subject } from "../../checks/check.ts";
import { realPath, statIfPresent } from "../../files/file_system.ts";
import { changesBetween, type FileChange, withSave } from "../../files/save.ts";
import type { Fault } from "../../findings/fault.ts";
import type { Finding } from "../../findings/report.ts";
import { folderOf } from "../../paths.ts";
import { loadProject } from "../../project/open.ts";
import type { Project } from "../../project/project.ts";
import { planRepair } from "../../repairs/plan.ts";
import { quote } from "../../text.ts";
import { UsageError } from "../../usage_error.ts";
import { examine } from "../../validate/changes.ts";
import { byLayer } from "../../validate/examination.ts";
import { describePlace, faultOf } from "../../validate/findings.ts";
import { withLibraryState } from "../../validate/library_state.ts";
import { Policy } from "../../validate/policy.ts";
import { rootFor, toCheckReport } from "../../validate/run_check.ts";
import { activeSubjects, pathOf, subjectsIn } from "../../validate/subjects.ts";
import { applySteps, type Step } from "./apply.ts";
import type { FixOptions, FixReport, Repaired } from "./types.ts";
import { versionsOf } from "./versions.ts";

/** Far more than any chain of repairs needs. */
const ROUNDS = 12;

export async function runFix(paths: readonly string[], options: FixOptions): Promise<FixReport> {
  const absent = paths.find((path) => !statIfPresent(path));
  if (absent !== undefined) throw new UsageError(`${quote(absent, Infinity)} does not exist`);
  const { dryRun, libraries, mpsHome, pathVariables } = options;
  const projectRoot = rootFor(paths[0] ?? ".", options);
  const work = async (): Promise<[FixReport, FileChange[]]> =>
    repair(
      await loadProject({ projectRoot, libraries, mpsHome, pathVariables }),
      paths.length > 0 ? paths : [projectRoot],
    );
  if (dryRun) return (await work())[0];
  return withSave([projectRoot], async (stage) => {
    const [report, changes] = await work();
    stage(changes);
    return { ...report, saved: true };
  });
}

function scopeOf(project: Project, paths: readonly string[]): Subject[] {
  const active = activeSubjects(project);
  return [
    ...new Set(paths.flatMap((path) => {
      const found = subjectsIn(project, realPath(/\.(mpsr|model)$/.test(path) ? folderOf(path) : path), active);
      if (found.length === 0) throw new UsageError(`${quote(path, Infinity)} holds no model or module of this project`);
      return found.filter((subject) => !project.options.excludes?.(pathOf(subject)));
    })),
  ];
}

async function repair(original: Project, paths: readonly string[]): Promise<[FixReport, FileChange[]]> {
  const contents = new Map<string, Uint8Array | undefined>(), repairs: Repaired[] = [];
  const { severity = {} } = original.options.settings ?? {};
  for (let project = original, round = 1;; project = original.with(new Map(contents)), round++) {
    const examination = await examine(project, scopeOf(project, paths), {});
    const reasons = new Map<Fault, string>();
    const faults = [...examination.faults.values()].flat().filter(({ code }) => severity[code] !== "off");
    let steps = round < ROUNDS ? await plan(project, faults, reasons) : [];
    steps = steps.concat(await followRespeltIds(project, steps, examination.targets));
    const refuse = ({ fault }: Step, reason: string): void => void reasons.set(fault, reason);
    let { changes, taken } = applySteps(project, steps, refuse);
    if (taken.length === 0) ({ changes, taken } = applySteps(project, steps.filter(({ need }) => need), refuse));
    for (const { fault, action } of taken) {
      const { file, location } = describePlace(project, fault);
      repairs.push({ code: fault.code, file, ...location && { location }, action });
    }
    for (const [path, bytes] of changes) contents.set(path, bytes);
    if (taken.length > 0) continue;

    // Stale names that are left as they are would only be noise.
    for (const list of examination.faults.values()) {
      list.splice(
        0,
        Infinity,
        ...list.filter(({ code }) => !code.startsWith("stale-")),
      );
    }
    const inspection = withLibraryState({
      outcomes: examination.outcomes(),
      counts: {},
      coverage: byLayer(examination.coverage),
    }, project);
    for (const outcome of inspection.outcomes) {
      outcome.findings = outcome.findings.map((finding) => withReason(finding, reasons));
    }
    const remaining = toCheckReport(inspection, new Policy({ severity }), {});
    const saved = toFileChanges(original, contents);
    const files = saved.map(({ path }) => original.show(path)).sort();
    return [{ status: remaining.status, saved: false, repairs, files, remaining }, saved];
  }
}

async function plan(project: Project, faults: Fault[], reasons: Map<Fault, string>): Promise<Step[]> {
  const steps: Step[] = [];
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
async function followRespeltIds(project: Project, steps: Step[], scope: readonly Subject[]): Promise<Step[]> {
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
