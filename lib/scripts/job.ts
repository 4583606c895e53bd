// What passes between the main thread and the worker that runs scripts.
import type { Operation } from "../edit/batch/types.ts";
import type { OpenOptions } from "../project/open.ts";
import type { Script } from "../spec/spec.ts";
import { count } from "../text.ts";
import type { ModelRequest } from "../validate/open_models.ts";
import type { Remark } from "./api.ts";

/** An interpreter gets this long to stop by itself, and so to tell the line that it was on. */
export const GRACE_MS = 500;

/** The targets of a test or, for `code run`, a whole project. */
export type Scene = ModelRequest | { project: OpenOptions };

/** A script gets the models that were opened last. */
export type Job = { models: Scene } | { script: Script; context: object };

export interface Failure {
  message: string;
  line?: number;
}

export interface News {
  state?: "started" | "finished";
  remark?: Remark;
  printed?: string;
  failure?: Failure;
  /** These three come from `code run` alone. */
  operations?: readonly Operation[];
  notes?: string[];
  result?: unknown;
}

export function overtime({ timeout_seconds }: Script): string {
  return `it passed its time limit of ${count(timeout_seconds, "second")} (timeout_seconds)`;
}
