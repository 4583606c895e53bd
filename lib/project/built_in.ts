// What mops knows of MPS's own languages where they are not at hand.
import { BASE_CONCEPT, CORE_LANGUAGE, NAMED_CONCEPT } from "../mps/known_ids.ts";
import { Concept } from "./concept.ts";

export function builtInConcepts(): Concept[] {
  return [["BaseConcept", BASE_CONCEPT], ["INamedConcept", NAMED_CONCEPT]].map(([name, id]) =>
    new Concept(CORE_LANGUAGE, id, "built-in", () => ({ name: `jetbrains.mps.lang.core.structure.${name}` }))
  );
}
