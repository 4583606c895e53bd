// JUnit XML: each target, and each test of a spec, is a test case.
import { stringify } from "npm:@lowlighter/xml@6.0.1/stringify";
import type { Finding, Report } from "../findings/report.ts";
import { printable } from "../text.ts";
import { messageWithRelated, placeOf, type Section, sectionsOf } from "./text.ts";

export function* renderJunit(report: Report): Generator<string> {
  const testcase = [...sectionsOf(report)].map((section) => {
    const { result, findings } = section;
    const text = findings.map(describe).join("\n");
    const [test, name] = "name" in result ? [result.name, "test"] : [result.test, result.target];
    const failure = { "@message": findings[0]?.message ?? "Its findings are not listed here", "#text": text };
    const outcome = failsByItself(section, report) ? { failure } : text && { "system-out": text };
    return { "@classname": printable(test ?? "mops.validate"), "@name": printable(name), ...outcome };
  });
  const failures = testcase.filter((testcase) => "failure" in testcase).length;
  const totals = { "@name": "mops validate", "@tests": testcase.length, "@failures": failures };
  const testsuites = { ...totals, testsuite: { ...totals, ...(testcase.length > 0 && { testcase }) } };
  yield `${stringify({ "@version": "1.0", "@encoding": "UTF-8", testsuites }, { replace: { entities: true } })}\n`;
}

/** A test that fails only through its targets is not counted a second time. */
function failsByItself({ result, findings }: Section, { targets }: Report): boolean {
  if (result.status === "ok") return false;
  if (!("name" in result) || findings.some(({ severity }) => severity === "error")) return true;
  return !targets.some(({ test, status }) => test === result.name && status === "failed");
}

function describe(finding: Finding): string {
  return `${placeOf(finding)}: ${finding.severity} ${finding.code}: ${messageWithRelated(finding)}`;
}
