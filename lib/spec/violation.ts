// Applies the spec's schema, in words that name the valid choices.
import { nearNames } from "../near_names.ts";
import { listOf, quote } from "../text.ts";
import type { Schema, SchemaType } from "./schema.ts";
import type { Path } from "./yaml.ts";

export type Violation = [path: Path, message: string];

const TYPE_NAMES: Record<SchemaType, string> = {
  object: "a mapping",
  array: "a list",
  string: "text",
  boolean: "true or false",
  number: "a number",
  integer: "a whole number",
};

export function findViolation(schema: Schema, value: unknown, path: Path = []): Violation | undefined {
  const wanted = unmetDemand(schema, value);
  if (wanted) return [path, `${nameOf(path)} must be ${wanted}, not ${describe(value)}`];
  if (typeof value !== "object" || value === null) return undefined;
  const { items, properties = {}, additionalProperties, required = [] } = schema;
  for (const [key, member] of Object.entries(value)) {
    const inner = items ?? (Object.hasOwn(properties, key) ? properties[key] : additionalProperties);
    const place = [...path, items ? Number(key) : key];
    if (!inner) return [place, unknownName(`key ${quote(key)} in ${nameOf(path)}`, key, Object.keys(properties))];
    const violation = findViolation(inner, member, place);
    if (violation) return violation;
  }
  const missing = required.find((key) => !Object.hasOwn(value, key));
  return missing === undefined ? undefined : [path, `${nameOf(path)} lacks the key ${missing}`];
}

export function unknownName(what: string, name: string, choices: string[]): string {
  const [near] = nearNames(name, choices);
  const valid = choices.length > 0 ? `the choices are ${listOf(choices, "and")}` : "none is defined";
  return `unknown ${what}${near === undefined ? "" : ` (did you mean ${near}?)`}; ${valid}`;
}

function unmetDemand(schema: Schema, value: unknown): string | undefined {
  if (schema.enum) return schema.enum.includes(value as string) ? undefined : listOf(schema.enum, "or");
  const { minimum = -Infinity, maximum = Infinity, minItems, minLength } = schema;
  const [type, orNull] = [schema.type!].flat() as [SchemaType, "null"?];
  if (value === null && orNull) return undefined;
  if (type === "integer" ? !Number.isInteger(value) : typeOf(value) !== type) return TYPE_NAMES[type];
  if ((minItems || minLength) && (value as string).length === 0) return `${TYPE_NAMES[type]} that is not empty`;
  if (typeof value !== "number" || (value >= minimum && value <= maximum)) return undefined;
  return maximum === Infinity ? `${minimum} or more` : `from ${minimum} to ${maximum}`;
}

function typeOf(value: unknown): string {
  return Array.isArray(value) ? "array" : value === null ? "null" : typeof value;
}

function describe(value: unknown): string {
  if (value === null) return "empty";
  if (Array.isArray(value) && value.length === 0) return "[]";
  if (typeof value === "object") return TYPE_NAMES[typeOf(value) as SchemaType];
  return typeof value === "string" ? quote(value) : String(value);
}

/** `tests[0].input`. */
function nameOf(path: Path): string {
  return path.map((step) => typeof step === "number" ? `[${step}]` : `.${step}`).join("").slice(1) || "the spec";
}
