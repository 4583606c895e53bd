import type { EditAnswer, EditOptions } from "../edit/batch/types.ts";

/** How to run a script, and how to treat its edits. */
export interface CodeOptions extends EditOptions {
  language: "javascript" | "lua" | "python";
  /** By default 60. */
  timeoutSeconds?: number;
  /** By default 512. */
  memoryLimitMb?: number;
  /** Gets each line that the script prints. */
  onPrint?(line: string): void;
}

/** What a script gave, and what became of its edits. */
export interface CodeAnswer {
  /** `failed` if the script threw or passed a limit, or if violations blocked its edits. */
  status: "ok" | "failed";
  /** As JSON, with the reference of each node or model in it. */
  result: unknown;
  /** Why the script failed. Its edits are then dropped. */
  error?: { message: string; line?: number };
  /** If it made any edit. */
  edit?: EditAnswer;
  /** Why the answers to its queries may have been short. */
  notes?: string[];
}
