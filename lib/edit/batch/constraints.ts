// What `mops check` would newly report once a batch is saved, and what it could not look at.
import type { FileChange } from "../../files/save.ts";
import type { Finding } from "../../findings/report.ts";
import type { Project } from "../../project/project.ts";
import { count, listOf, shortName } from "../../text.ts";
import type { ConceptEntry } from "../../tree/entries.ts";
import { findNew } from "../../validate/changes.ts";
import { Policy } from "../../validate/policy.ts";
import { pathOf } from "../../validate/subjects.ts";
import type { Forest } from "./forest.ts";
import type { Violation } from "./types.ts";

/** With the severities of the project's settings. */
export async function newFindings(before: Project, after: Project, changes: readonly FileChange[]): Promise<Finding[]> {
  if (changes.length === 0) return [];
  const inspection = await findNew(before, after, changes.map(({ path }) => path), {
    isWanted: (subject) => !after.options.excludes?.(pathOf(subject)),
  });
  const policy = new Policy({ severity: before.options.settings?.severity });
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

/** Notes one doubt for each language that the touched nodes need, and that is not at hand. */
export function doubtUnknownConcepts(forest: Forest, after: Project): void {
  const seen = new Set<ConceptEntry>();
  const lacking = new Map<string, { operation: number; concepts: Set<string> }>();
  for (const [node, operation] of forest.touched) {
    const model = forest.modelOf(node), { language, id, name } = node.concept;
    if (!model || seen.size === seen.add(node.concept).size) continue;
    const concept = after.concepts.byId(language.id, id, after.moduleAt(model.target.path), () => name);
    for (const { languageName } of concept.lineage().filter(({ state }) => state === "unknown")) {
      if (!lacking.has(languageName)) lacking.set(languageName, { operation, concepts: new Set() });
      lacking.get(languageName)!.concepts.add(shortName(name));
    }
  }
  for (const [language, { operation, concepts }] of lacking) {
    const names = [...concepts].sort();
    if (names.length > 4) names.splice(3, Infinity, count(names.length - 3, "other concept"));
    const message = `${language || "a language"} is not at hand, so nodes of ${
      listOf(names, "and")
    } are not fully checked`;
    forest.doubt(message, operation);
  }
}
