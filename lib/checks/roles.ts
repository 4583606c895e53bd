// Whether a concept has the role that a registry entry stands for.
import type { Claim } from "../findings/fault.ts";
import type { Concept, Feature } from "../project/concept.ts";
import type { Entry } from "../read/entries.ts";

/** `listedUnder` is the concept that the registry lists the entry under. With neither result, nothing can be told. */
export function judgeRole(
  concept: Concept,
  entry: Entry,
  listedUnder: Concept,
): { feature?: Feature; objection?: Claim } {
  const fits = ({ kind, id }: Feature): boolean => kind === entry.kind && id === entry.id;
  const feature = concept.allFeatures.find(fits);
  if (feature) return { feature };
  const [role, owner] = [entry.name, entry.owner.name];
  const { state, features } = listedUnder;
  if (state === "undeclared" || (state === "declared" && !features.some(fits))) {
    if (!concept.isFullyKnown && listedUnder !== concept) return {};
    const meant = concept.allFeatures.find(({ id }) => id === entry.id) ?? features.find(({ name }) => name === role);
    return {
      objection: {
        code: "unknown-feature",
        data: { role, owner, declared: meant && { kind: meant.kind, id: meant.id } },
      },
    };
  }
  if (concept.isA(listedUnder) !== false || !listedUnder.isKnown) return {};
  return { objection: { code: "role-not-in-concept", data: { role, owner, concept: concept.name } } };
}
