// Runs the tests of a spec with their scripts, and joins their reports.
import type { Target } from "../files/targets.ts";
import type { Finding, Report, TestResult } from "../findings/report.ts";
import { readSpec, type Test } from "../spec/spec.ts";
import { compareFindings } from "../validate/findings.ts";
import { inspect, select, type Selection } from "../validate/inspect.ts";
import { requestFor } from "../validate/open_models.ts";
import type { SpecOptions, ValidateOptions } from "../validate/options.ts";
import { addCounts, limitFindings, toReport } from "../validate/outcome.ts";
import { Policy } from "../validate/policy.ts";
import { checkRequest } from "../validate/request.ts";
import { findingsOfScript } from "./findings.ts";
import { coveredBy } from "./narrow.ts";
import { Sandbox } from "./sandbox.ts";

export async function runSpec(path: string, { targets = [], onPrint, ...overrides }: SpecOptions): Promise<Report> {
  const isNarrowed = targets.length > 0 || overrides.changedFiles !== undefined;
  const tests = readSpec(path, !isNarrowed).map((stored): [Test, Policy] => {
    const test = { ...stored, options: merge(stored.options, overrides) };
    checkRequest(isNarrowed ? targets : test.targets, { ...test.options, maxFindings: overrides.maxFindings });
    return [test, new Policy(test.options)];
  });
  const sandbox = new Sandbox(onPrint);
  const reports: Report[] = [];
  /** The given targets by real path, and which of them some test covers or excludes. */
  const given = new Map<string, Target>(), covered = new Set<string>(), excluded = new Set<string>();
  const skipped = { passedOver: new Set<string>() };
  try {
    for (const [test, policy] of tests) {
      const selection = await select(isNarrowed ? targets : test.targets, test.options);
      let own = [...selection.targets];
      if (isNarrowed) {
        for (const target of own) given.set(target.realPath, target);
        for (const { realPath } of await coveredBy(test, own, true)) excluded.add(realPath);
        for (const { realPath } of own = await coveredBy(test, own)) covered.add(realPath);
        Object.assign(skipped, selection.skipped);
        selection.skipped = { passedOver: new Set() };
      }
      reports.push(await runTest(test, { ...selection, targets: own }, policy, sandbox));
    }
  } finally {
    sandbox.close();
  }
  if (isNarrowed) {
    // What no test knows of still gets the plain checks, so that it does not pass unread.
    const rest = [...given.values()].filter(({ realPath }) => !covered.has(realPath));
    for (const { realPath, name } of rest) if (excluded.has(realPath)) skipped.passedOver.add(name);
    const options = { ...overrides, maxFindings: undefined };
    const selection = { paths: targets, targets: rest.filter(({ realPath }) => !excluded.has(realPath)), skipped };
    const inspection = await inspect(selection, options);
    inspection.counts.untested = inspection.outcomes.length;
    const findings = new Policy(options).apply(inspection.outcomes.flatMap(({ findings }) => findings), inspection);
    reports.push(toReport(inspection, findings, options));
  }
  return limitFindings(join(reports), overrides);
}

function merge(own: ValidateOptions, overrides: ValidateOptions): ValidateOptions {
  const isGiven = (value: unknown): boolean => value !== undefined && !(Array.isArray(value) && value.length === 0);
  const { maxFindings, changedFiles, ...rest } = overrides;
  const merged: ValidateOptions = {
    ...own,
    ...Object.fromEntries(Object.entries(rest).filter(([, value]) => isGiven(value))),
  };
  // A limit on the whole report takes the place of those on its parts.
  if (maxFindings !== undefined) delete merged.maxFindings;
  if (changedFiles) merged.changedFiles = changedFiles;
  if (own.severity) merged.severity = { ...own.severity, ...overrides.severity };
  if (own.exclude) merged.exclude = [...own.exclude, ...overrides.exclude ?? []];
  return merged;
}

async function runTest(
  { name, options, scripts }: Test,
  selection: Selection & { targets: Target[] },
  policy: Policy,
  sandbox: Sandbox,
): Promise<Report> {
  const targets = selection.targets.filter(({ files }) => files.length > 0);
  const models = requestFor(selection.paths, targets, options, false);
  // Given no files, a script could only invent errors.
  const due = selection.targets.length > 0 ? scripts : [];
  if (due.length > 0) sandbox.open(models);
  const inspection = await inspect(selection, options);
  const { baseline: _, onProgress: __, ...input } = options;
  const request = { targets: selection.paths, ...input };
  const order = new Map(inspection.outcomes.map(({ target }, position) => [target, position]));
  const rank = ({ target }: Finding): number => order.get(target) ?? order.size;
  let findings: Finding[] = [];
  const add = (more: Finding[]): void => {
    findings = findings.concat(policy.apply(more, inspection)).sort((a, b) =>
      rank(a) - rank(b) || compareFindings(a, b)
    );
  };
  const runPhase = async (phase: string, response?: Report): Promise<void> => {
    for (const script of due.filter(({ execution_phase }) => execution_phase === phase)) {
      add(findingsOfScript(script, await sandbox.run(script, { request, response }, models)));
    }
  };

  await runPhase("before");
  const skipped = findings.some(({ severity }) => severity === "error");
  if (!skipped) {
    add(inspection.outcomes.flatMap(({ findings }) => findings));
    await runPhase("after", toReport(inspection, findings, options));
  }
  const shown = skipped ? { outcomes: [], counts: { baselined: inspection.counts.baselined } } : inspection;
  const report = limitFindings(toReport(shown, findings, options), options);
  const inTest = <Part>(part: Part): Part => ({ ...part, test: name });
  const tests: TestResult[] = [{
    name,
    status: skipped ? "skipped" : report.status,
    scripts: due.map(({ name }) => name),
  }];
  return { ...report, tests, targets: report.targets.map(inTest), findings: report.findings.map(inTest) };
}

function join(reports: Report[]): Report {
  const layers = reports.flatMap(({ layers }) => layers ?? []);
  const notes = [...new Set(reports.flatMap(({ notes }) => notes ?? []))];
  return {
    schemaVersion: 1,
    status: reports.every(({ status }) => status === "ok") ? "ok" : "failed",
    summary: reports.map(({ summary }) => summary).reduce(addCounts),
    ...(layers.length > 0 && { layers: layers.reduce(addCounts) }),
    ...(notes.length > 0 && { notes }),
    tests: reports.flatMap(({ tests }) => tests ?? []),
    targets: reports.flatMap(({ targets }) => targets),
    findings: reports.flatMap(({ findings }) => findings),
  };
}
