// SARIF 2.1.0, for code scanning.
import { CATALOGUE } from "../findings/catalogue.ts";
import type { Finding, Report, Severity } from "../findings/report.ts";
import { VERSION } from "../version.ts";
import { renderJson } from "./json.ts";
import { lineHashesOf } from "./line_hash.ts";
import { checkoutPaths } from "./relative_path.ts";

export function renderSarif(report: Report): Generator<string> {
  const pathOf = checkoutPaths();
  let hashed: { file: string; hashAt(line: number): string | undefined } | undefined;
  const lineHashOf = ({ file, location, fingerprint }: Finding): string => {
    if (hashed?.file !== file) hashed = { file, hashAt: lineHashesOf(file) };
    return hashed.hashAt(location?.line ?? 1) ?? `${fingerprint}:1`;
  };
  const codes = [...new Set(report.findings.map((finding) => finding.code))].sort();
  const ruleIndexes = new Map(codes.map((code, index) => [code, index]));
  const locate = ({ file, location }: Pick<Finding, "file" | "location">): object => ({
    physicalLocation: {
      artifactLocation: {
        uri: pathOf(file).toWellFormed().split("/").map(encodeURIComponent).join("/"),
        uriBaseId: "%SRCROOT%",
      },
      // GitHub refuses a result without a region.
      region: { startLine: location?.line ?? 1, startColumn: location?.column ?? 1 },
    },
  });
  const results = report.findings.map((finding) => ({
    ruleId: finding.code,
    ruleIndex: ruleIndexes.get(finding.code),
    level: levelOf(finding.severity),
    message: toMessage(finding.message),
    locations: [locate(finding)],
    relatedLocations: finding.related?.map((place, id) => ({
      id,
      ...locate(place),
      message: toMessage(place.message),
    })),
    partialFingerprints: { "mops/v1": finding.fingerprint, primaryLocationLineHash: lineHashOf(finding) },
  }));
  return renderJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "mops", version: VERSION, rules: codes.map(toRule) } },
      columnKind: "unicodeCodePoints",
      results,
    }],
  });
}

function toRule(id: string): object {
  const entry = CATALOGUE.get(id);
  if (!entry) {
    return {
      id,
      shortDescription: { text: "A finding of a validation script." },
      fullDescription: { text: `A script in the project's mops spec reported this under the code ${id}.` },
      help: { text: `The message says what the rule asks for. To read the rule, search the spec's scripts for ${id}.` },
    };
  }
  return {
    id,
    shortDescription: { text: entry.summary },
    fullDescription: { text: `${entry.summary} ${entry.inMps}` },
    help: { text: entry.repair },
    defaultConfiguration: { level: levelOf(entry.severity) },
  };
}

function levelOf(severity: Severity): string {
  return severity === "info" ? "note" : severity;
}

/** In SARIF, braces mark placeholders and square brackets mark links. */
function toMessage(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, "$&$&").replace(/[[\]]/g, "\\$&") };
}
