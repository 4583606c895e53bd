// Refuses a wrong request.
import {
  checkOptions,
  COUNT,
  type Demand,
  demand,
  isTexts,
  LISTENER,
  PROJECT_DEMANDS,
  SWITCH,
  TEXTS,
} from "../demands.ts";
import { MAX_THREADS } from "../files/pool.ts";
import { UsageError } from "../usage_error.ts";
import type { CheckOptions, ValidateOptions } from "./options.ts";

export const LAYERS = ["structural", "project", "semantic"];

/** The policy checks these further. */
const REPORT_PART: Demand = ["an object", (value) => typeof value === "object"];

const DEMANDS: Record<keyof ValidateOptions, Demand> = {
  jobs: [`from 1 to ${MAX_THREADS}`, (jobs: number) => Number.isInteger(jobs) && jobs >= 1 && jobs <= MAX_THREADS],
  recursive: SWITCH,
  exclude: TEXTS,
  changedFiles: TEXTS,
  wholeModel: SWITCH,
  layers: [
    "a list of project and semantic",
    (layers: unknown) => isTexts(layers) && layers.every((layer) => LAYERS.includes(layer)),
  ],
  ...PROJECT_DEMANDS,
  baseline: REPORT_PART,
  severity: REPORT_PART,
  failOn: ["error or warning", (level) => level === "error" || level === "warning"],
  maxFindings: COUNT,
  onProgress: LISTENER,
};

export function checkRequest(targets: readonly string[], options: ValidateOptions): void {
  if (!isTexts(targets)) throw new UsageError("the targets must be an array of paths");
  checkOptions(options, DEMANDS);
  if (targets.length === 0 && !options.changedFiles) {
    throw new UsageError("no target; pass a .mps file, a folder that holds .model, or --recursive and a folder");
  }
}

export function checkCheckRequest(paths: readonly string[], options: CheckOptions): void {
  demand("the paths", paths, TEXTS);
  const { recursive: _, wholeModel: __, layers: ___, ...shared } = DEMANDS;
  const revision: Demand = [
    "one git revision, such as HEAD or what git merge-base prints",
    (revision) => typeof revision === "string" && !/^$|\.\.|\^!$/.test(revision),
  ];
  checkOptions(options, { ...shared, since: revision, staged: SWITCH, commit: revision });
  if (options.staged && options.commit !== undefined) throw new UsageError("--staged and --commit exclude each other");
  if (comparesStates(options) && (paths.length > 0 || options.changedFiles)) {
    throw new UsageError("--since, --staged and --commit find the changed files themselves; leave out the paths");
  }
}

export function comparesStates({ since, staged, commit }: CheckOptions): boolean {
  return Boolean(since ?? commit ?? staged);
}
