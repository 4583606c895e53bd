// What a registry says of languages, concepts and features. Entries never change, and the nodes of a file share
// them. Those of different files are different objects and may differ in names and flags, so compare them by `key`.
import type { FeatureKind } from "../read/entries.ts";

export interface LanguageEntry {
  /** A UUID in lower case. */
  readonly id: string;
  readonly name: string;
}

export interface ConceptEntry {
  /** `language/concept`, in IDs. */
  readonly key: string;
  readonly language: LanguageEntry;
  /** Signed decimal, like `stub` and a feature's ID. */
  readonly id: string;
  /** Qualified. */
  readonly name: string;
  readonly flags: string;
  readonly stub: string | undefined;
}

export interface FeatureEntry {
  /** `language/concept/feature`, in IDs. */
  readonly key: string;
  readonly kind: FeatureKind;
  /** The concept that declares it. */
  readonly owner: ConceptEntry;
  readonly id: string;
  readonly name: string;
  readonly unordered: boolean;
}

export function conceptEntry(
  language: LanguageEntry,
  id: string,
  name: string,
  flags: string = "ng",
  stub?: string,
): ConceptEntry {
  return { key: `${language.id}/${id}`, language, id, name, flags, stub };
}

export function featureEntry(
  kind: FeatureKind,
  owner: ConceptEntry,
  id: string,
  name: string,
  unordered: boolean = false,
): FeatureEntry {
  return { key: `${owner.key}/${id}`, kind, owner, id, name, unordered };
}
