// Refuses a wrong request. A caller without types must not get a pass for an option that it misspelt.
import { MAX_THREADS } from "../files/pool.ts";
import { listOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import type { ValidateOptions } from "./options.ts";

export const LAYERS = ["structural", "project", "semantic"];

type Demand = [wanted: string, isMet: (value: never) => boolean];

const SWITCH: Demand = ["true or false", (value) => typeof value === "boolean"];
const TEXTS: Demand = ["an array of strings", isTexts];
/** The policy checks these further. */
const OBJECT: Demand = ["an object", (value) => typeof value === "object"];

const DEMANDS: Record<keyof ValidateOptions, Demand> = {
  jobs: [`from 1 to ${MAX_THREADS}`, (jobs: number) => Number.isInteger(jobs) && jobs >= 1 && jobs <= MAX_THREADS],
  recursive: SWITCH,
  exclude: TEXTS,
  changedFiles: TEXTS,
  wholeModel: SWITCH,
  layers: [
    "a list of project and semantic",
    (layers) => isTexts(layers) && (layers as string[]).every((layer) => LAYERS.includes(layer)),
  ],
  projectRoot: ["a path", (path) => typeof path === "string"],
  baseline: OBJECT,
  severity: OBJECT,
  failOn: ["error or warning", (level) => level === "error" || level === "warning"],
  maxFindings: ["a whole number", (limit: number) => Number.isInteger(limit) && limit >= 0],
  onProgress: ["a function", (listener) => typeof listener === "function"],
};

export function checkRequest(targets: readonly string[], options: ValidateOptions): void {
  if (!isTexts(targets)) throw new UsageError("the targets must be an array of paths");
  if (targets.length === 0 && !options.changedFiles) {
    throw new UsageError("no target; pass a .mps file, a folder that holds .model, or --recursive and a folder");
  }
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(DEMANDS, name)) {
      throw new UsageError(`unknown option ${quote(name)}; the options are ${listOf(Object.keys(DEMANDS), "and")}`);
    }
    const [wanted, isMet] = DEMANDS[name as keyof ValidateOptions];
    if (value !== undefined && !isMet(value as never)) {
      throw new UsageError(`${name} must be ${wanted}, not ${quote(String(value))}`);
    }
  }
}

function isTexts(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
