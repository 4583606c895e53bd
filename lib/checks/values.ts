// Whether a property's value is one of its type.
import type { Claim } from "../findings/fault.ts";
import { STRUCTURE_LANGUAGE } from "../mps/known_ids.ts";
import { parseInteger } from "../mps/references.ts";
import type { DataType, Enumeration, Member } from "../project/concept.ts";
import type { Model } from "../project/model.ts";

/** The version of the structure language from which on link kinds and cardinalities are stored by ID. */
const MEMBER_IDS_SINCE = 9;

/** Whether a structure model is past the migration that would turn plain values into IDs. */
export function hasMemberIds({ header, module }: Model): boolean {
  const own = header?.moduleUses.find(({ kind, id }) => kind === "use" && id === STRUCTURE_LANGUAGE)?.version ?? -1;
  return (own < 0 ? module?.languageVersionOf(STRUCTURE_LANGUAGE)?.version ?? -1 : own) >= MEMBER_IDS_SINCE;
}

/** `isMigrated` tells whether the old values of an enumeration are out of use. */
export function judgeValue(type: DataType, value: string, isMigrated: () => boolean): Claim | undefined {
  if (value === "") return undefined;
  if (type.kind === "enumeration") return judgeMember(type, value, isMigrated);
  const isValid = type.kind === "integer"
    ? parseInteger(value) !== undefined
    : type.kind !== "boolean" || value === "true" || value === "false";
  return isValid ? undefined : { code: "invalid-property-value", data: { type: type.kind as "integer" | "boolean" } };
}

export function isCalled(text: string): (member: Member) => boolean {
  return ({ name, presentation }) => name === text || presentation === text;
}

function judgeMember({ members, oldValues }: Enumeration, value: string, isMigrated: () => boolean): Claim | undefined {
  const [id, name] = value.split(/\/(.*)/s);
  const plain = ({ id, name }: Member): { id: string; name: string } => ({ id, name });
  const member = members.find((member) => member.id === id);
  if (!member) {
    if (oldValues.includes(value) && !isMigrated()) return undefined;
    const meant = members.filter(isCalled(name ?? value));
    return {
      code: "invalid-enum-value",
      data: { members: members.map(plain), meant: meant.length === 1 ? plain(meant[0]) : undefined },
    };
  }
  // A name that is merely outdated does no harm.
  const named = name === undefined || isCalled(name)(member) ? undefined : members.find(isCalled(name));
  return named && { code: "enum-name-mismatch", data: { member: plain(member), named: plain(named) } };
}
