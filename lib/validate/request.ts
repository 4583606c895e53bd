// Refuses a wrong request. A caller without types must not get a pass for an option that it misspelt.
import { MAX_THREADS } from "../files/pool.ts";
import { listOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import type { CheckOptions, ValidateOptions } from "./options.ts";

export const LAYERS = ["structural", "project", "semantic"];

type Demand = [wanted: string, isMet: (value: never) => boolean];

const SWITCH: Demand = ["true or false", (value) => typeof value === "boolean"];
const PATH: Demand = ["a path", (path) => typeof path === "string"];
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
  projectRoot: PATH,
  libraries: TEXTS,
  mpsHome: PATH,
  pathVariables: OBJECT,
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
  checkOptions(options, DEMANDS);
}

export function checkCheckRequest(paths: readonly string[], options: CheckOptions): void {
  if (!isTexts(paths)) throw new UsageError("the paths must be an array of strings");
  const { recursive: _, wholeModel: __, layers: ___, ...shared } = DEMANDS;
  const since: Demand = ["a git revision", (revision) => typeof revision === "string" && revision !== ""];
  checkOptions(options, { ...shared, since, staged: SWITCH });
}

function checkOptions(options: object, demands: Record<string, Demand>): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(demands, name)) {
      throw new UsageError(`unknown option ${quote(name)}; the options are ${listOf(Object.keys(demands), "and")}`);
    }
    const [wanted, isMet] = demands[name];
    if (value !== undefined && !isMet(value as never)) {
      throw new UsageError(`${name} must be ${wanted}, not ${quote(String(value))}`);
    }
  }
}

function isTexts(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
