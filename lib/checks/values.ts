// Whether a property's value is one of its type.
import type { Claim } from "../findings/fault.ts";
import { parseInteger } from "../mps/references.ts";
import type { DataType, Enumeration, Member } from "../project/concept.ts";

export function judgeValue(type: DataType, value: string): Claim | undefined {
  if (value === "") return undefined;
  if (type.kind === "enumeration") return judgeMember(type, value);
  const isValid = type.kind === "integer"
    ? parseInteger(value) !== undefined
    : type.kind !== "boolean" || /^(true|false)$/i.test(value);
  return isValid ? undefined : { code: "invalid-property-value", data: { type: type.kind as "integer" | "boolean" } };
}

function judgeMember({ members, oldValues }: Enumeration, value: string): Claim | undefined {
  const [id, name] = value.split(/\/(.*)/s);
  const plain = ({ id, name }: Member): { id: string; name: string } => ({ id, name });
  const isCalled = (text: string) => (member: Member): boolean => member.name === text || member.presentation === text;
  const member = members.find((member) => member.id === id);
  if (!member) {
    if (oldValues.includes(value)) return undefined;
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
