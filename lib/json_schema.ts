// Applies a JSON Schema, in words that name the valid choices.
import { nearNames } from "./near_names.ts";
import { listOf, quote } from "./text.ts";

/** The keywords that mops's schemas use, all of which `findViolation` applies. */
export interface Schema {
  type?: SchemaType | [SchemaType, "null"];
  enum?: readonly string[];
  /** Branches differ in type or, if they are objects, in their first required key or its value. */
  anyOf?: Schema[];
  /** `#/definitions/NAME`. */
  $ref?: string;
  definitions?: Record<string, Schema>;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | false;
  items?: Schema;
  minItems?: 1;
  minLength?: 1;
  minimum?: number;
  maximum?: number;
  /** Of a schema with `anyOf`: what a value must be, for the message that it is none of them. */
  title?: string;
  description?: string;
  default?: unknown;
}
export type SchemaType = "object" | "array" | "string" | "boolean" | "number" | "integer" | "null";

export type Path = readonly (string | number)[];
export type SchemaViolation = [path: Path, message: string];

const TYPE_NAMES: Record<SchemaType, string> = {
  object: "a mapping",
  array: "a list",
  string: "text",
  boolean: "true or false",
  number: "a number",
  integer: "a whole number",
  null: "empty",
};

export function mapping(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  const properties = { ...required, ...optional };
  return { type: "object", required: Object.keys(required), properties, additionalProperties: false };
}

/** `whole` is what messages call the value itself. */
export function findViolation(root: Schema, value: unknown, whole: string): SchemaViolation | undefined {
  const path: Path[number][] = [];
  /** `tests[0].input`. */
  const name = (): string =>
    path.map((step) => typeof step === "number" ? `[${step}]` : `.${step}`).join("").replace(/^\./, "") || whole;
  const visit = (schema: Schema, value: unknown): SchemaViolation | undefined => {
    if (schema.$ref) return visit(root.definitions![schema.$ref.split("/")[2]], value);
    const branch = schema.anyOf?.find((branch) => isMeant(branch, value));
    if (branch) return visit(branch, value);
    if (schema.anyOf) return [path, whyNoBranch(schema, value, name())];
    const wanted = unmetDemand(schema, value);
    if (wanted) return [path, `${name()} must be ${wanted}, not ${describe(value)}`];
    const { type, items, properties = {}, additionalProperties, required = [] } = schema;
    if (typeof value !== "object" || value === null || !type) return undefined;
    for (const [key, member] of Object.entries(value)) {
      if (member === undefined && !items) continue;
      const inner = items ?? (Object.hasOwn(properties, key) ? properties[key] : additionalProperties);
      if (!inner) return [[...path, key], unknownName(`key ${quote(key)} in ${name()}`, key, Object.keys(properties))];
      path.push(items ? Number(key) : key);
      const violation = visit(inner, member);
      if (violation) return violation;
      path.pop();
    }
    const missing = required.find((key) => fieldOf(value, key) === undefined);
    return missing === undefined ? undefined : [path, `${name()} lacks the key ${missing}`];
  };
  return visit(root, value);
}

export function unknownName(what: string, name: string, choices: string[]): string {
  const [near] = nearNames(name, choices);
  const valid = choices.length > 0 ? `the choices are ${listOf(choices, "and")}` : "none is defined";
  return `unknown ${what}${near === undefined ? "" : ` (did you mean ${near}?)`}; ${valid}`;
}

function isMeant({ type, enum: choices, required: [key] = [], properties }: Schema, value: unknown): boolean {
  if (choices) return choices.includes(value as string);
  if (typeOf(value) !== (type === "integer" ? "number" : type)) return false;
  if (key === undefined) return true;
  const tag = fieldOf(value, key);
  return tag !== undefined && (properties![key].enum?.includes(tag as string) ?? true);
}

function whyNoBranch({ anyOf, title }: Schema, value: unknown, name: string): string {
  if (typeOf(value) !== "object") return `${name} must be ${title}, not ${describe(value)}`;
  const [key] = anyOf![0].required ?? [];
  const tags = anyOf!.flatMap(({ properties }) => properties?.[key]?.enum ?? []);
  const tag = fieldOf(value, key);
  if (tags.length === 0 || tag === undefined) return `${name} must be ${title}`;
  return unknownName(`${key} ${describe(tag)} in ${name}`, String(tag), tags);
}

function unmetDemand(schema: Schema, value: unknown): string | undefined {
  if (schema.enum) return schema.enum.includes(value as string) ? undefined : listOf(schema.enum, "or");
  const { minimum = -Infinity, maximum = Infinity, minItems, minLength } = schema;
  const [type, orNull] = Array.isArray(schema.type) ? schema.type : [schema.type];
  if (!type || (value === null && orNull)) return undefined;
  if (type === "integer" ? !Number.isInteger(value) : typeOf(value) !== type) return TYPE_NAMES[type];
  if ((minItems || minLength) && (value as string).length === 0) return `${TYPE_NAMES[type]} that is not empty`;
  if (typeof value !== "number" || (value >= minimum && value <= maximum)) return undefined;
  return maximum === Infinity ? `${minimum} or more` : `from ${minimum} to ${maximum}`;
}

function fieldOf(value: unknown, key: string): unknown {
  return Object.hasOwn(value as object, key) ? (value as Record<string, unknown>)[key] : undefined;
}

function typeOf(value: unknown): string {
  return Array.isArray(value) ? "array" : value === null ? "null" : typeof value;
}

function describe(value: unknown): string {
  if (Array.isArray(value) && value.length === 0) return "[]";
  if (typeof value === "object") return TYPE_NAMES[typeOf(value) as SchemaType];
  return typeof value === "string" ? quote(value) : String(value);
}
