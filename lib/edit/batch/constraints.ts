// What `mops check` would newly report once a batch is saved, and what it could not look at.
import type { FileChange } from "../../files/save.ts";
import type { Finding } from "../../findings/report.ts";
import type { Project } from "../../project/project.ts";
import { count, listOf, shortName } from "../../text.ts";
import type { ConceptEntry } from "../../tree/entries.ts";
import { findNew, subjectPathOf } from "../../validate/changes.ts";
import { Policy } from "../../validate/policy.ts";
import { statedSeverity } from "../../validate/stated_severity.ts";
import { pathOf, wantedIn } from "../../validate/subjects.ts";
import type { Forest } from "./forest.ts";
import type { Violation } from "./types.ts";

/** With the severities of `mops.json`. A model that changes is checked even if it is excluded, as when it is named. */
export async function newFindings(before: Project, after: Project, changes: readonly FileChange[]): Promise<Finding[]> {
  if (changes.length === 0) return [];
  const paths = changes.map(({ path }) => path), isWanted = wantedIn(after);
  const changed = new Set(paths.map(subjectPathOf));
  const inspection = await findNew(before, after, paths, {
    isWanted: (subject) => changed.has(pathOf(subject)) || isWanted(subject),
  });
  const policy = new Policy({}, statedSeverity(before.options.root!));
  return policy.apply(inspection.outcomes.flatMap(({ findings }) => findings), inspection);
}

/** A finding is put down to the last operation that touched its node or the node's target, or else a declaration. */
export function toViolations(findings: readonly Finding[], forest: Forest): Violation[] {
  if (findings.length === 0) return [];
  const byId = new Map([...forest.touched].map(([{ id }, operation]) => [id, operation]));
  return findings.map(({ code, message, file, location, node, subject }) => {
    const suspects = [node?.id, /[^:/]*$/.exec(subject)![0]].flatMap((id) => byId.get(id!) ?? []);
    const operation = suspects.length > 0 ? Math.max(...suspects) : forest.lastRedeclaration ?? forest.operation;
    return { operation, constraint: code, message, file, ...location && { location } };
  }).sort((a, b) => a.operation - b.operation);
}

/** Notes one doubt for all touched nodes whose concept, or an ancestor of that, is not at hand. */
export function doubtUnknownConcepts(forest: Forest, after: Project): void {
  const seen = new Set<ConceptEntry>(), concepts = new Set<string>(), languages = new Set<string>();
  let first = Infinity;
  for (const [node, operation] of forest.touched) {
    const model = forest.modelOf(node), { language, id, name } = node.concept;
    if (!model || seen.size === seen.add(node.concept).size) continue;
    const concept = after.concepts.byId(language.id, id, after.moduleAt(model.target.path), () => name);
    for (const { languageName } of concept.lineage().filter(({ state }) => state === "unknown")) {
      concepts.add(shortName(name));
      languages.add(languageName || "the language of a missing parent");
      first = Math.min(first, operation);
    }
  }
  if (concepts.size === 0) return;
  const message = `nodes of ${some(concepts, "concept")} are not fully checked without ${some(languages, "language")}`;
  forest.doubt(`${message}; see --mps-home and --library`, first);
}

function some(items: Set<string>, noun: string): string {
  const names = [...items].sort();
  if (names.length > 4) names.splice(3, Infinity, count(names.length - 3, `other ${noun}`));
  return listOf(names, "and");
}
