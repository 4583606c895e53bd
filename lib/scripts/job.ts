// What passes between the main thread and the worker that runs scripts.
import type { Script } from "../spec/spec.ts";
import { count } from "../text.ts";
import type { ModelRequest } from "../validate/open_models.ts";
import type { Remark } from "./api.ts";

/** An interpreter gets this long to stop by itself, and so to tell the line that it was on. */
export const GRACE_MS = 500;

export interface Job {
  script: Script;
  context: object;
  /** Absent where they are those of the job before. */
  models?: ModelRequest;
}

export interface Failure {
  message: string;
  line?: number;
}

export interface News {
  state?: "started" | "finished";
  remark?: Remark;
  printed?: string;
  failure?: Failure;
}

export function overtime({ timeout_seconds }: Script): string {
  return `it passed its time limit of ${count(timeout_seconds, "second")} (timeout_seconds)`;
}
