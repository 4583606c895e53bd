// From a property's value in a batch to the text that MPS stores. Undefined is a property that is left out.
import { CARDINALITIES, LINK_KINDS, NAME_PROPERTY, STRUCTURE } from "../../mps/known_ids.ts";
import { parseInteger } from "../../mps/references.ts";
import type { Enumeration, Member } from "../../project/concept.ts";
import type { Model } from "../../project/model.ts";
import { quote } from "../../text.ts";
import type { ConceptEntry, FeatureEntry } from "../../tree/entries.ts";
import { escapeText, Unwritable } from "../../tree/output.ts";
import { isSameEntry } from "../draft/registries.ts";
import { EditError } from "../edit_error.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A member's ID is a long, so a path such as `src/main` does not pass for one. */
const MEMBER_VALUE = /^(?=[\w$]*[\dA-Z])[\w$]{7,11}\/[\w$]+$/;

export class Values {
  /** What the project's values show of a property whose type is not at hand; null if it is no enumeration. */
  private readonly shown = new Map<string, Enumeration | null>();

  constructor(private readonly vocabulary: Vocabulary) {}

  stored(concept: ConceptEntry, name: string, text: string, model: Model): string | undefined {
    try {
      escapeText(text);
    } catch (error) {
      throw error instanceof Unwritable ? new EditError("INVALID_REQUEST", error.message) : error;
    }
    const { entry, feature } = this.vocabulary.role(concept, "property", name, model);
    let type = feature?.type() ?? { kind: "unknown" };
    if (type.kind === "boolean") return text === "false" ? undefined : text;
    if (type.kind === "integer") return String(parseInteger(text) ?? text);
    if (type.kind === "unknown" && !MEMBER_VALUE.test(text)) type = this.enumerationShown(entry, model) ?? type;
    if (type.kind !== "enumeration") return text;
    const member = findMember(type, text);
    if (member) return member === type.defaultMember ? undefined : `${member.id}/${member.name}`;
    const message = feature?.type().kind === "enumeration"
      ? `${quote(text)} is no member of ${type.name}; the choices are:`
      : `the enumeration of ${quote(name)} is not at hand, and no node has ${quote(text)}; ` +
        "give null for its default member, or one of these:";
    throw new EditError("INVALID_REQUEST", message, type.members.map(({ id, name }) => CARDINALITIES[id] ?? name));
  }

  private enumerationShown(entry: FeatureEntry, model: Model): Enumeration | null {
    if (entry.id === NAME_PROPERTY || entry.id === STRUCTURE.role) return null;
    if (!this.shown.has(entry.key)) this.shown.set(entry.key, this.readEnumeration(entry, model));
    return this.shown.get(entry.key)!;
  }

  private readEnumeration(entry: FeatureEntry, model: Model): Enumeration | null {
    const values = new Set<string>();
    for (const document of this.vocabulary.registries.filesWith([entry], model)) {
      for (let at = 0; at < document.propertyCount; at++) {
        const value = isSameEntry(document.propertyRole(at), entry) ? document.propertyValue(at) : undefined;
        if (value === undefined) continue;
        if (MEMBER_VALUE.test(value)) values.add(value);
        else if (values.size === 0) return null;
      }
    }
    const members = [...values].map((value) => value.split("/")).map(([id, name]) => ({ id, name }));
    return members.length > 0 ? { kind: "enumeration", name: entry.name, members, oldValues: [] } : null;
  }
}

/** By its name, by what MPS shows for a cardinality or link kind, or as a file stores it. */
function findMember({ members }: Enumeration, text: string): Member | undefined {
  const named = members.find(({ id, name }) => name === text || (CARDINALITIES[id] ?? LINK_KINDS[id]) === text);
  const [id, name] = text.split("/");
  const isOthers = members.some((member) => member.name === name && member.id !== id);
  return named ?? (name === undefined || isOthers ? undefined : members.find((member) => member.id === id));
}
