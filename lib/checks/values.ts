// Whether a property's value is one of its type.
import type { Claim } from "../findings/fault.ts";
import type { DataType } from "../project/concept.ts";

export function judgeValue(type: DataType, value: string): Claim | undefined {
  if (value === "" || type.kind !== "enumeration") return undefined;
  const [id] = value.split("/");
  if (type.members.some((member) => member.id === id) || (!type.oldValues && !value.includes("/"))) return undefined;
  return { code: "invalid-enum-value", data: { members: type.members.map(({ id, name }) => ({ id, name })) } };
}
