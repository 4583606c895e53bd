// From faults to findings: wording, locations and order. Loaded only when there is something to report.
import { isFullyRead } from "../checks/model.ts";
import { digestOf } from "../files/digest.ts";
import { pathWithinCheckout } from "../files/upward.ts";
import { CATALOGUE } from "../findings/catalogue.ts";
import type { Fault, Place } from "../findings/fault.ts";
import { fingerprintOf } from "../findings/fingerprint.ts";
import type { Finding, FindingNode } from "../findings/report.ts";
import type { Model, Surroundings } from "../project/model.ts";
import { Document } from "../read/document.ts";
import { isBinaryModel } from "../read/file_index.ts";
import { clip, compareText, printable } from "../text.ts";
import { LIMITS } from "../xml/limits.ts";
import type { Outcome } from "./outcome.ts";
import { Declarations, FaultSite } from "./site.ts";

export const SUBJECT_LIMIT = 200;

const origins = new WeakMap<Finding, Fault>();

/** Past the limit, one fault replaces all of a target's. */
export function withinLimit(faults: Fault[], file: string): Fault[] {
  return faults.length > LIMITS.findings ? [{ code: "limit-exceeded", file, data: { limit: "findings" } }] : faults;
}

/** `name` is the target as the report shows it. */
export function outcomeOfModel(model: Model, name: string, faults: Fault[]): Outcome {
  const { path, kind, files } = model.target, kept = withinLimit(faults, path);
  const findings = findingsOf(model.surroundings, name, kept, model);
  const indexes = model.documentsSoFar.map(({ index }) => index);
  return {
    target: name,
    kind,
    files: files.length,
    nodes: model.documentsSoFar.reduce((sum, { nodeCount }) => sum + nodeCount, 0),
    complete: kept === faults && kind !== "root-file" && indexes.length === files.length &&
      isFullyRead(model.target, indexes),
    isRead: kept === faults && indexes.some(({ state }) => state === "whole"),
    findings,
  };
}

/** A target's findings in report order. `model` is the target, if that is one. */
export function findingsOf(project: Surroundings, target: string, faults: Fault[], model?: Model): Finding[] {
  if (faults.length === 0) return [];
  const declarations = new Declarations(model?.load() ?? []);
  let digest: string | undefined;
  return faults.map((fault) => {
    const finding = toFinding(project, target, fault, new FaultSite(project, declarations, fault, model));
    if (CATALOGUE.get(fault.code)!.unread) {
      finding.digest = digest ??= digestOf(project.store.files, model?.target.path ?? fault.file);
    }
    origins.set(finding, fault);
    return finding;
  }).sort(compareFindings);
}

/** The fault that {@link findingsOf} has put into these words. */
export function faultOf(finding: Finding): Fault | undefined {
  return origins.get(finding);
}

export function compareFindings(a: Finding, b: Finding): number {
  return compareText(a.file, b.file) || (a.location?.line ?? 0) - (b.location?.line ?? 0) ||
    (a.location?.column ?? 0) - (b.location?.column ?? 0);
}

function toFinding(project: Surroundings, target: string, fault: Fault, site: FaultSite): Finding {
  const { code, data, at, attribute, related } = fault;
  const entry = CATALOGUE.get(code)!;
  const subject = entry.subject?.(site, data) ??
    (attribute !== undefined ? site.value : at === undefined || entry.unread ? "" : site.element);
  const { node, ...place } = describePlace(project, fault);
  const { file, location } = related ? describePlace(project, related) : place;
  return {
    severity: entry.severity,
    code,
    message: printable(entry.message(site, data)),
    target,
    ...place,
    layer: entry.layer,
    source: entry.source,
    subject: clip(subject, SUBJECT_LIMIT),
    fingerprint: fingerprintOf(code, identityOf(project, fault.file), node?.id ?? "", subject),
    ...node && { node },
    ...related && { related: [{ file, ...location && { location }, message: entry.related! }] },
  };
}

export function describePlace(project: Surroundings, place: Place): Pick<Finding, "file" | "location" | "node"> {
  const { at, attribute, node } = place;
  const file = project.store.peek(place.file);
  return {
    file: project.show(place.file),
    ...file && at !== undefined && !isBinaryModel(file.path) && { location: file.locate(at, attribute) },
    ...file instanceof Document && node !== undefined && { node: describeNode(file, node) },
  };
}

/** What stands for a file's model, or for another file, in a fingerprint. */
export function identityOf({ store }: Surroundings, path: string): string {
  const file = store.peek(path);
  return (file instanceof Document ? file.index.model?.id : undefined) ?? pathWithinCheckout(path);
}

function describeNode(document: Document, node: number): FindingNode {
  const root = document.rootOf(node);
  return {
    ...present({ id: document.idOf(node), concept: document.conceptOf(node)?.name, name: document.nameOf(node) }),
    root: present({ id: document.idOf(root), name: document.nameOf(root) }),
  };
}

function present(fields: Record<string, string | undefined>): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const key in fields) if (fields[key] !== undefined) kept[key] = clip(fields[key]!, SUBJECT_LIMIT);
  return kept;
}
