import type { Node } from "../project/model.ts";

/** The references by which an editor, a behavior, constraints and a text generator name their concept. */
const SUBJECT_ROLES = ["1166049300910", "1225194240799", "1213093996982", "1233670257997"];

/** What a root without a name is for: the name of the target of such a reference, or else of its only one. */
export function subjectOf(node: Node): string | undefined {
  if (node.parent || node.name !== undefined) return undefined;
  const { document, model } = node;
  const all = document.referencesOf(node.number);
  const reference = all.length === 1
    ? all[0]
    : all.find((each) => SUBJECT_ROLES.includes(document.referenceRole(each)?.id ?? ""));
  if (reference === undefined) return undefined;
  const target = model.resolve(document, reference);
  return (typeof target === "object" ? target.name : undefined) ?? document.hintOf(reference);
}
