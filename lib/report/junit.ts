// JUnit XML: each target is a test case.
import { stringify } from "npm:@lowlighter/xml@6.0.1/stringify";
import type { Finding, Report } from "../findings/report.ts";
import { printable } from "../text.ts";
import { findingsByTarget, messageWithRelated, placeOf } from "./text.ts";

export function* renderJunit(report: Report): Generator<string> {
  const testcase = [...findingsByTarget(report)].map(([{ target, status }, findings]) => {
    const text = findings.map(describe).join("\n");
    const outcome = status === "failed"
      ? { failure: { "@message": findings[0]?.message ?? "Its findings are not listed", "#text": text } }
      : text && { "system-out": text };
    return { "@classname": "mops.validate", "@name": printable(target), ...outcome };
  });
  const failures = report.targets.filter(({ status }) => status === "failed").length;
  const totals = { "@name": "mops validate", "@tests": testcase.length, "@failures": failures };
  const testsuites = { ...totals, testsuite: { ...totals, ...(testcase.length > 0 && { testcase }) } };
  yield `${stringify({ "@version": "1.0", "@encoding": "UTF-8", testsuites }, { replace: { entities: true } })}\n`;
}

function describe(finding: Finding): string {
  return `${placeOf(finding)}: ${finding.severity} ${finding.code}: ${messageWithRelated(finding)}`;
}
