// From bare problems to findings: wording, locations and order. Loaded only when there is something to report.
import type { CheckedTarget, Problem } from "../checks/model.ts";
import { CATALOGUE } from "../findings/catalogue.ts";
import type { CodeEntry, Site } from "../findings/code.ts";
import { fingerprintOf } from "../findings/fingerprint.ts";
import type { Finding, FindingNode } from "../findings/report.ts";
import { type IndexedFile, ReadError } from "../files/model_file.ts";
import { pathWithinCheckout } from "../files/upward.ts";
import { clip, compareText, messageOf, printable } from "../text.ts";
import type { FileView } from "../view/file_view.ts";
import { FaultSite, TargetText } from "./site.ts";

export const SUBJECT_LIMIT = 200;

/** A target's findings in report order. If its files cannot be read again for their text, that is the finding. */
export function findingsOf(checked: CheckedTarget): Finding[] {
  const text = new TargetText(checked.files);
  const { name } = checked.target;
  try {
    return checked.problems.map((problem) => toFinding(problem, name, text)).sort(compareFindings);
  } catch (error) {
    checked.complete = false;
    const detail = messageOf(error);
    const problem: Problem = error instanceof ReadError
      ? { code: "target-read-failed", file: error.path, detail }
      : { code: "internal-error", file: name, detail };
    return [toFinding(problem, name, text)];
  }
}

export function compareFindings(a: Finding, b: Finding): number {
  return compareText(a.file, b.file) || (a.location?.line ?? 0) - (b.location?.line ?? 0) ||
    (a.location?.column ?? 0) - (b.location?.column ?? 0);
}

function toFinding(problem: Problem, target: string, text: TargetText): Finding {
  const { code, at, attribute, node, related } = problem;
  const entry = CATALOGUE.get(code)!;
  const path = typeof problem.file === "string" ? problem.file : problem.file.path;
  // A problem with a bare path has no place, so nothing below looks into its file.
  const file = problem.file as IndexedFile;
  const site = new FaultSite(text, file, problem, problem.relatedFile);
  const subject = subjectOf(problem, entry, site);
  const context = node === undefined ? undefined : findingNode(text.view(file), node);
  const model = modelIdentityOf(problem.file);
  const relatedFile = problem.relatedFile ?? file;
  return {
    severity: entry.severity,
    code,
    message: printable(entry.message(site)),
    target,
    file: path,
    ...(at !== undefined && { location: text.view(file).locate(at, attribute) }),
    layer: entry.layer,
    source: entry.source,
    subject: clip(subject, SUBJECT_LIMIT),
    fingerprint: fingerprintOf(code, model, context?.id ?? "", subject),
    ...(context && { node: context }),
    ...(related && {
      related: [{
        file: relatedFile.path,
        location: text.view(relatedFile).locate(related.at!, related.attribute),
        message: entry.related!,
      }],
    }),
  };
}

/** What stands for a file's model in a fingerprint. */
export function modelIdentityOf(file: IndexedFile | string): string {
  return typeof file === "string" ? pathWithinCheckout(file) : file.index.model?.id ?? pathWithinCheckout(file.path);
}

function subjectOf(problem: Problem, entry: CodeEntry, site: Site): string {
  const { subject, attribute, detail, at } = problem;
  if (subject !== undefined) return subject;
  if (entry.subject) return entry.subject(site);
  if (attribute !== undefined) return site.value;
  return detail ?? (at === undefined || entry.unread ? "" : site.element);
}

export function findingNode(view: FileView, node: number): FindingNode {
  const root = view.rootOf(node);
  return {
    ...present({ id: view.idOf(node), concept: view.conceptOf(node), name: view.nameOf(node) }),
    root: present({ id: view.idOf(root), name: view.nameOf(root) }),
  };
}

function present(fields: Record<string, string | undefined>): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const key in fields) if (fields[key] !== undefined) kept[key] = clip(fields[key]!, SUBJECT_LIMIT);
  return kept;
}
