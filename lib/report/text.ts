import type { Coverage, Finding, Report, Summary, TargetResult, TestResult } from "../findings/report.ts";
import { count, printable, quote } from "../text.ts";

const LINES_NAMED = 10;
const LOW_SHARE = 50;

/** What a terminal adds to the plain text. */
export interface Decoration {
  paint(text: string, style: "place" | "ok" | Finding["severity"]): string;
  /** The source line and a caret, or "". */
  excerpt(finding: Finding): string;
}

export interface TextOptions {
  /** Whether a clean target gets an `OK` line. */
  listClean: boolean;
  decoration?: Decoration;
}

const PLAIN: Decoration = { paint: (text) => text, excerpt: () => "" };

/** A target or a test, with the findings that are listed under it. */
export interface Section {
  result: TargetResult | TestResult;
  findings: Finding[];
}

export function* renderText(report: Report, { listClean, decoration = PLAIN }: TextOptions): Generator<string> {
  for (const { result, findings } of sectionsOf(report)) {
    if (findings.length > 0) { for (const repeats of fold(findings)) yield describe(repeats, decoration); }
    if ("name" in result) yield describeTest(result, decoration);
    // With findings cut off, a target without listed ones may still have some.
    else if (
      listClean && findings.length === 0 && result.status === "ok" && result.complete && !report.summary.omitted
    ) {
      yield `${decoration.paint("OK", "ok")} ${printable(result.target)}\n`;
    }
  }
  yield `${summarize(report)}\n`;
}

/** The report lists findings in the order of their targets. A test follows its targets, and takes what is left. */
export function* sectionsOf({ tests, targets, findings }: Report): Generator<Section> {
  let end = 0;
  const take = (belongs: (finding: Finding) => boolean): Finding[] => {
    const start = end;
    while (end < findings.length && belongs(findings[end])) end++;
    return findings.slice(start, end);
  };
  for (const test of [...tests ?? [], undefined]) {
    const inTest = (part: Finding | TargetResult): boolean => part.test === test?.name;
    for (const result of targets.filter(inTest)) {
      yield { result, findings: take((finding) => finding.target === result.target && inTest(finding)) };
    }
    if (test) yield { result: test, findings: take(inTest) };
  }
}

export function describeTest({ name, status, scripts }: TestResult, { paint }: Decoration = PLAIN): string {
  const reason = status === "skipped" ? ", because a required before script failed" : "";
  return `${paint(status.toUpperCase(), status === "ok" ? "ok" : "error")} test ${quote(name)} (${
    count(scripts.length, "script")
  })${reason}\n`;
}

function fold(findings: Finding[]): Iterable<Finding[]> {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = [finding.file, finding.severity, finding.source, finding.code, finding.subject].join("\0");
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  return groups.values();
}

function describe([finding, ...repeats]: Finding[], { paint, excerpt }: Decoration): string {
  const { severity, code } = finding;
  const lines = repeats.slice(0, LINES_NAMED).flatMap(({ location }) => location?.line ?? []).join(", ");
  const where = lines && `; also at line ${lines}${repeats.length > LINES_NAMED ? ", …" : ""}`;
  const times = repeats.length > 0 ? ` (${count(repeats.length + 1, "time")}${where})` : "";
  const heading = `${paint(`${placeOf(finding)}:`, "place")} ${paint(`${severity} ${code}:`, severity)}`;
  return `${heading} ${messageWithRelated(finding)}${times}\n${excerpt(finding)}`;
}

export function placeOf({ file, location }: Pick<Finding, "file" | "location">): string {
  // At the start of a line, "::" opens a command of GitHub Actions.
  return printable(/^\s*:/.test(file) ? `./${file}` : file) + (location ? `:${location.line}:${location.column}` : "");
}

export function messageWithRelated(
  { message, related = [], fixable }: Finding,
  pathOf = (file: string): string => file,
): string {
  const places = related.map(({ message, file, location }) =>
    ` (${message.toLowerCase()} at ${placeOf({ file: pathOf(file), location })})`
  );
  return message + places.join("") + (fixable ? "; mops fix repairs this" : "");
}

/** What the layers reached, and a last line of totals. */
export function summarize(report: Report): string {
  const { command, summary, layers = {}, notes = [] } = report;
  if (command === "check") return [describeTotals(summary), ...describeShares(report)].map(printable).join("; ");
  return [...describeCoverage(layers), [describeTotals(summary), ...notes.map(printable)].join("; ")].join("\n");
}

/** Rounded down, so that 100% means all. */
function describeShares({ layers, targets, findings, notes = [] }: Report): string[] {
  const { project, semantic } = layers as Required<Coverage>;
  const { checkedNodes, partlyCheckedNodes, unknownNodes } = semantic;
  const shares = [
    [checkedNodes, checkedNodes + partlyCheckedNodes + unknownNodes, "nodes"] as const,
    [
      project.checkedReferences,
      project.checkedReferences + project.unknownReferences,
      "references between models",
    ] as const,
  ].filter(([, all]) => all > 0).map(([part, all, what]) => [Math.floor(100 * part / all), what] as const);
  if (shares.length === 0) return notes;
  const unread = targets.filter(({ complete }) => !complete).length;
  const hasOtherCause = notes.length > 0 || unread > 0 ||
    findings.some(({ code }) => /^missing-(model|module)$/.test(code));
  const isLow = !hasOtherCause && shares.some(([share]) => share < LOW_SHARE);
  return [
    `${shares.map(([share, what]) => `${share}% of ${what}`).join(" and ")} checked in full` +
    (unread > 0 ? `, leaving out what could not be read of ${count(unread, "target")}` : ""),
    ...isLow ? ["--mps-home and --library would raise that"] : notes,
  ];
}

function* describeCoverage({ project, semantic }: Coverage): Generator<string> {
  if (project) {
    yield `Project layer: ${count(project.checkedReferences, "reference")} checked, ` +
      `${count(project.unknownReferences, "reference")} into models that are not on disk or unread` +
      (project.unreadModels > 0 ? `, ${count(project.unreadModels, "model")} unread` : "");
  }
  if (semantic) {
    const { checkedNodes, partlyCheckedNodes, unknownNodes, exemptNodes } = semantic;
    const [checked, partly, unknown, exempt] = [checkedNodes, partlyCheckedNodes, unknownNodes, exemptNodes]
      .map((nodes) => count(nodes, "node"));
    yield `Semantic layer: ${checked} checked, ${partly} partly, ${unknown} of unknown languages, ${exempt} exempt`;
  }
}

function describeTotals(summary: Summary): string {
  const { targets, files, nodes, errors, warnings, infos, baselined, omitted, passedOver } = summary;
  const parts = [count(errors, "error"), count(warnings, "warning")];
  if (infos) parts.push(count(infos, "info"));
  if (baselined) parts.push(`${count(baselined, "finding")} in the baseline`);
  if (summary.existing) parts.push(count(summary.existing, "old finding"));
  if (summary.unreadModels) parts.push(`${count(summary.unreadModels, "model")} unread`);
  if (summary.untested) parts.push(`${count(summary.untested, "target")} in no test`);
  if (omitted) parts.push(`${count(omitted, "finding")} not listed`);
  if (summary.unlistedModules) parts.push(`${count(summary.unlistedModules, "unlisted module")} passed over`);
  if (passedOver) parts.push(`${count(passedOver, "listed path")} passed over`);
  return `Checked ${count(targets, "target")} (${count(files, "file")}, ${count(nodes, "node")}): ${parts.join(", ")}`;
}
