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
  // A feature's identity is its concept's ID and its own.
  const feature = concept.allFeatures.find((other) => fits(other) && other.owner.isSame(listedUnder));
  if (feature && !(feature.isTransient && !feature.owner.mayDiffer)) return { feature };
  const [role, owner] = [entry.name, entry.owner.name];
  if (feature) return { feature, objection: { code: "transient-value", data: { role } } };
  const unknown = (meant: Feature | undefined): Claim => ({
    code: "unknown-feature",
    data: { role, owner, declared: meant && { kind: meant.kind, id: meant.id, owner: meant.owner.name } },
  });
  const misplaced = concept.allFeatures.find(fits);
  const { state, features } = listedUnder;
  if (listedUnder.mayDiffer && !features.some(fits)) return { feature: misplaced };
  // The role is clearly meant, so it counts as filled.
  if (misplaced) return { feature: misplaced, objection: state === "unknown" ? undefined : unknown(misplaced) };
  const meant = features.find(({ id }) => id === entry.id) ?? concept.allFeatures.find(({ name }) => name === role);
  if (!features.some(fits) && state !== "unknown") {
    // Another version of MPS may give a built-in concept more features, but none with a name that it has.
    return !listedUnder.mayHaveMoreFeatures || meant?.owner === listedUnder
      ? { objection: unknown(meant), feature: meant?.kind === entry.kind ? meant : undefined }
      : {};
  }
  if (!listedUnder.isKnown || !concept.isNever(listedUnder)) return {};
  return { objection: { code: "role-not-in-concept", data: { role, owner, concept: concept.name } } };
}
