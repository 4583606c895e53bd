// JUnit XML: each target, and each test of a spec, is a test case.
import { stringify } from "npm:@lowlighter/xml@6.0.1/stringify";
import type { Finding, Report } from "../findings/report.ts";
import { printable } from "../text.ts";
import { messageWithRelated, placeOf, sectionsOf } from "./text.ts";

export function* renderJunit(report: Report): Generator<string> {
  const testcase = [...sectionsOf(report)].map(({ result, findings }) => {
    const text = findings.map(describe).join("\n");
    const [test, name] = "name" in result ? [result.name, "test"] : [result.test, result.target];
    const failure = { "@message": findings[0]?.message ?? "Its findings are not listed here", "#text": text };
    const outcome = result.status === "ok" ? text && { "system-out": text } : { failure };
    return { "@classname": printable(test ?? "mops.validate"), "@name": printable(name), ...outcome };
  });
  const failures = testcase.filter((testcase) => "failure" in testcase).length;
  const totals = { "@name": "mops validate", "@tests": testcase.length, "@failures": failures };
  const testsuites = { ...totals, testsuite: { ...totals, ...(testcase.length > 0 && { testcase }) } };
  yield `${stringify({ "@version": "1.0", "@encoding": "UTF-8", testsuites }, { replace: { entities: true } })}\n`;
}

function describe(finding: Finding): string {
  return `${placeOf(finding)}: ${finding.severity} ${finding.code}: ${messageWithRelated(finding)}`;
}
