// What the three interpreters have in common.
import type { ViewType } from "./api.ts";

/** The only way out of an interpreter. It takes and gives text and numbers alone, and never throws. */
export type Host = (...call: Call) => string;

export type Call =
  /** These three return data, as `Engine.encode` writes it. */
  | ["start"]
  | ["read", type: ViewType, field: string, handle: number]
  /** `values` is a list in JSON. */
  | ["call", command: string, values: string]
  | ["report", code: unknown, message: unknown, type: string, handle: number]
  | ["print", text: string]
  /** Returns "late" once the time is up. */
  | ["clock"]
  /** The script threw. The line is 0 if it is unknown. */
  | ["fail", message: string, line: number];

export interface Engine {
  /** Writes JSON-like data as text that the interpreter reads quickly. */
  encode(data: unknown): string;
  /** The bytes of the loaded interpreter's memory that do not count towards a script's limit. */
  exemptMemory?(): number;
  /** Readies a fresh interpreter, and returns the function that runs a script in it. */
  load(host: Host, memoryLimit: number): Promise<(source: string) => void>;
}
