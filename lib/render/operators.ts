// The binary operators of baseLanguage, on values that may be unknown.
import { CODE } from "./expression_ids.ts";
import type { Value } from "./operations.ts";

const MAX_TEXT = 10_000;

/** A boolean property whose declaration is not at hand reads as its text, or as null. */
export function truthOf(value: Value): boolean | undefined {
  if (typeof value === "boolean") return value;
  return value === null || value === "false" ? false : value === "true" ? true : undefined;
}

export function textOf(value: Value): string | undefined {
  return value === undefined || typeof value === "object" ? undefined : String(value);
}

function areEqual(left: Value, right: Value): boolean | undefined {
  const kinds = [left, right].map((value) => typeof value);
  if (kinds.includes("boolean")) return truthOf(left) === truthOf(right);
  return kinds[0] === kinds[1] || left === null || right === null ? left === right : undefined;
}

function differ(left: Value, right: Value): boolean | undefined {
  const equal = areEqual(left, right);
  return equal === undefined ? undefined : !equal;
}

type Operator = (left: Value, right: Value) => Value;

function numeric(operator: (left: number, right: number) => Value): Operator {
  return (left, right) => typeof left === "number" && typeof right === "number" ? operator(left, right) : undefined;
}

export const OPERATORS: Record<string, Operator> = {
  [CODE.equals]: areEqual,
  [CODE.safeEquals]: areEqual,
  [CODE.notEquals]: differ,
  [CODE.safeNotEquals]: differ,
  [CODE.greater]: numeric((left, right) => left > right),
  [CODE.less]: numeric((left, right) => left < right),
  [CODE.atLeast]: numeric((left, right) => left >= right),
  [CODE.atMost]: numeric((left, right) => left <= right),
  [CODE.minus]: numeric((left, right) => left - right),
  [CODE.plus]: (left, right) => {
    if (typeof left === "number" && typeof right === "number") return left + right;
    const [start, end] = [textOf(left), textOf(right)];
    return start === undefined || end === undefined || start.length + end.length > MAX_TEXT ? undefined : start + end;
  },
};
