// What the library demands of its arguments. A caller without types must not get a pass, or a save, for a misspelling.
import { listOf, quote } from "./text.ts";
import { UsageError } from "./usage_error.ts";

export type Demand = [wanted: string, isMet: (value: never) => boolean];

export const SWITCH: Demand = ["true or false", (value) => typeof value === "boolean"];
export const TEXT: Demand = ["a string", (text) => typeof text === "string"];
export const PATH: Demand = ["a path", TEXT[1]];
export const TEXTS: Demand = ["an array of strings", isTexts];
export const COUNT: Demand = ["a whole number", (number: number) => Number.isInteger(number) && number >= 0];
export const OBJECT: Demand = ["an object", isObject];
export const LISTENER: Demand = ["a function", (listener) => typeof listener === "function"];
/** For what is checked where it is used. */
export const ANY: Demand = ["", () => true];

export const LIBRARY_DEMANDS = {
  libraries: TEXTS,
  mpsHome: PATH,
  pathVariables: ["an object from names to paths", (value) => isObject(value) && isTexts(Object.values(value))],
} satisfies Record<string, Demand>;
export const PROJECT_DEMANDS = { projectRoot: PATH, ...LIBRARY_DEMANDS };
export const WRITING_DEMANDS = { ...PROJECT_DEMANDS, dryRun: SWITCH };

export function demand(name: string, value: unknown, [wanted, isMet]: Demand): void {
  if (isMet(value as never)) return;
  const kind = Array.isArray(value) ? "this array" : isObject(value) ? "this object" : undefined;
  throw new UsageError(`${name} must be ${wanted}, not ${kind ?? quote(String(value))}`);
}

/** Any of them may be left out. */
export function checkOptions<Options extends object>(options: Options, demands: Record<keyof Options, Demand>): void {
  demand("the options", options, OBJECT);
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(demands, name)) {
      throw new UsageError(`unknown option ${quote(name)}; the options are ${listOf(Object.keys(demands), "and")}`);
    }
    if (value !== undefined) demand(name, value, demands[name as keyof Options]);
  }
}

export function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
