// Runs the tests of a spec with their scripts, and joins their reports.
import type { Finding, Report, TestResult } from "../findings/report.ts";
import { readSpec, type Test } from "../spec/spec.ts";
import { compareFindings } from "../validate/findings.ts";
import { inspect } from "../validate/inspect.ts";
import type { SpecOptions, ValidateOptions } from "../validate/options.ts";
import { Policy } from "../validate/policy.ts";
import { checkRequest } from "../validate/request.ts";
import { limitFindings, toReport, wordProblems } from "../validate/validate.ts";
import { StoredModel } from "../view/workspace.ts";
import { findingsOfScript } from "./findings.ts";
import { Sandbox } from "./sandbox.ts";

export async function runSpec(path: string, { targets = [], onPrint, ...overrides }: SpecOptions): Promise<Report> {
  const replaced = targets.length > 0 || overrides.changedFiles !== undefined;
  const runs = readSpec(path, !replaced).map((stored): [Test, Policy] => {
    const test = { ...stored, targets: replaced ? targets : stored.targets, options: merge(stored.options, overrides) };
    checkRequest(test.targets, { ...test.options, maxFindings: overrides.maxFindings });
    return [test, new Policy(test.options)];
  });
  const sandbox = new Sandbox(onPrint);
  const reports: Report[] = [];
  try {
    for (const [test, policy] of runs) reports.push(await runTest(test, policy, sandbox));
  } finally {
    sandbox.close();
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

async function runTest({ name, targets, options, scripts }: Test, policy: Policy, sandbox: Sandbox): Promise<Report> {
  const inspection = await inspect(targets, options, scripts.length > 0);
  const models = inspection.targets.filter(({ files }) => files.length > 0).map(({ target, files }) => ({
    target,
    files,
  }));
  const stored = models.map(({ target, files }) => new StoredModel(target, files));
  const { baseline: _, onProgress: __, ...input } = options;
  const request = { targets, ...input };
  const order = new Map(inspection.targets.map(({ target }, position) => [target.name, position]));
  const rank = ({ target }: Finding): number => order.get(target) ?? order.size;
  let findings: Finding[] = [];
  const add = (more: Finding[]): void => {
    findings = findings.concat(policy.apply(more)).sort((a, b) => rank(a) - rank(b) || compareFindings(a, b));
  };
  const runPhase = async (phase: string, response?: Report): Promise<void> => {
    for (const script of scripts.filter(({ execution_phase }) => execution_phase === phase)) {
      add(findingsOfScript(script, await sandbox.run(script, { request, response }, models), stored));
    }
  };

  await runPhase("before");
  const skipped = findings.some(({ severity }) => severity === "error");
  if (!skipped) {
    add(await wordProblems(inspection));
    await runPhase("after", toReport(inspection, findings, options, policy));
  }
  const report = limitFindings(toReport(skipped ? { targets: [] } : inspection, findings, options, policy), options);
  const inTest = <Part>(part: Part): Part => ({ ...part, test: name });
  const tests: TestResult[] = [{
    name,
    status: skipped ? "skipped" : report.status,
    scripts: scripts.map(({ name }) => name),
  }];
  return { ...report, tests, targets: report.targets.map(inTest), findings: report.findings.map(inTest) };
}

function join(reports: Report[]): Report {
  const layers = reports.flatMap(({ layers }) => layers ?? []);
  return {
    schemaVersion: 1,
    status: reports.every(({ status }) => status === "ok") ? "ok" : "failed",
    summary: reports.map(({ summary }) => summary).reduce(addCounts),
    ...(layers.length > 0 && { layers: layers.reduce(addCounts) }),
    tests: reports.flatMap(({ tests }) => tests!),
    targets: reports.flatMap(({ targets }) => targets),
    findings: reports.flatMap(({ findings }) => findings),
  };
}

function addCounts<Counts extends object>(a: Counts, b: Counts): Counts {
  const sum = { ...a } as Record<string, number | object>;
  for (const [key, value] of Object.entries(b)) {
    sum[key] = typeof value === "number" ? value + (sum[key] as number ?? 0) : addCounts(sum[key] ?? {}, value);
  }
  return sum as Counts;
}
