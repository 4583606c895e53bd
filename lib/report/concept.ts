// The rows of `get concept`.
import type { ConceptInfo, FeatureInfo } from "../query/describe_concept.ts";
import { clip, count, quote, shortName } from "../text.ts";
import { noteRows, row } from "./nodes.ts";

export function conceptRows(info: ConceptInfo): string[] {
  const { name, source, declaration, ancestors, subconcepts = [], features, spec, notes } = info;
  const traits = [source, ...info.abstract ? ["abstract"] : [], ...info.rootable ? ["rootable"] : []];
  return [
    row("concept", name, traits.join(", "), ...declaration ? [declaration] : []),
    ...ancestors.map((ancestor) => row("ancestor", ancestor)),
    ...subconcepts.map((subconcept) => row("subconcept", subconcept)),
    ...["property", "reference", "child"].flatMap((kind) => features.filter((each) => each.kind === kind)).map(
      featureRow,
    ),
    row("spec", JSON.stringify(spec)),
    ...noteRows(notes),
  ];
}

function featureRow({ kind, name, type = "unknown", members, defaultMember, cardinality, seen }: FeatureInfo): string {
  if (seen) {
    const examples = seen.examples.map((text) => kind === "child" ? clip(shortName(text)) : quote(text));
    return row(kind, name, `seen in ${count(seen.nodes, "node")}`, examples.join(", "));
  }
  const choices = members?.map((member) => member === defaultMember ? `${member} (default)` : member).join(", ");
  return row(kind, name, type, ...[cardinality ?? choices ?? []].flat());
}
