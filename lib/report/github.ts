// Workflow commands, which GitHub Actions turns into annotations.
import type { Report } from "../findings/report.ts";
import { printable } from "../text.ts";
import { checkoutPaths } from "./relative_path.ts";
import { describeTest, messageWithRelated, summarize } from "./text.ts";

export function* renderGithub(report: Report): Generator<string> {
  const pathOf = checkoutPaths();
  for (const finding of report.findings) {
    const { severity, code, location } = finding;
    const place = location ? `,line=${location.line},col=${location.column}` : "";
    const file = escapeProperty(pathOf(finding.file));
    const command = severity === "info" ? "notice" : severity;
    yield `::${command} file=${file}${place},title=${escapeProperty(code)}::${
      escapeData(messageWithRelated(finding, pathOf))
    }\n`;
  }
  for (const test of report.tests ?? []) yield describeTest(test);
  yield `${summarize(report)}\n`;
}

function escapeData(text: string): string {
  return printable(text.replace(/[%\r\n]/g, encodeURIComponent));
}

function escapeProperty(text: string): string {
  return escapeData(text).replace(/[:,]/g, encodeURIComponent);
}
