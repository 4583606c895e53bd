// A run of `code run`: the script in the sandbox, and then its edits as one batch.
import { editWith } from "../edit/batch/run.ts";
import type { Operation } from "../edit/batch/types.ts";
import { findViolation, mapping } from "../json_schema.ts";
import { SCRIPT_DEFAULTS, SCRIPT_SCHEMA } from "../spec/schema.ts";
import { UsageError } from "../usage_error.ts";
import type { CodeAnswer, CodeOptions } from "./code_types.ts";
import { Sandbox } from "./sandbox.ts";

const { language: LANGUAGE, timeout_seconds: TIMEOUT, memory_limit_mb: MEMORY } = SCRIPT_SCHEMA.properties!;
const REQUEST = mapping({
  source: { type: "string" },
  language: LANGUAGE,
  timeoutSeconds: TIMEOUT,
  memoryLimitMb: MEMORY,
});

const LIMIT_KEY = /(?<=^it passed its .*\()\w+(?=\)$)/;

export async function runScriptWithEdits(source: string, options: CodeOptions): Promise<CodeAnswer> {
  const { language, timeoutSeconds = 60, memoryLimitMb = SCRIPT_DEFAULTS.memory_limit_mb, onPrint } = options;
  const [, fault] = findViolation(REQUEST, { source, language, timeoutSeconds, memoryLimitMb }, "the request") ?? [];
  if (fault) throw new UsageError(fault);
  const limits = { timeout_seconds: timeoutSeconds, memory_limit_mb: memoryLimitMb };
  const script = { ...SCRIPT_DEFAULTS, name: "script", language, source, ...limits };
  const answer: CodeAnswer = { status: "ok", result: null };
  const operations: Operation[] = [], notes = new Set<string>();
  const edit = await editWith(async (project) => {
    const sandbox = new Sandbox((_, line) => onPrint?.(line), (news) => {
      for (const operation of news.operations ?? []) operations.push(operation);
      for (const note of news.notes ?? []) notes.add(note);
      if ("result" in news) answer.result = news.result;
    });
    const { failure } = await sandbox.run(script, {}, { project }).finally(() => sandbox.close());
    // A limit is named by its key in a spec.
    if (failure) {
      answer.error = {
        ...failure,
        message: failure.message.replace(LIMIT_KEY, (key) => `--${key.replaceAll("_", "-")}`),
      };
    }
    return failure ? [] : operations;
  }, options);
  if (operations.length > 0 && !answer.error) answer.edit = edit;
  if (notes.size > 0) answer.notes = [...notes];
  return { ...answer, status: answer.error ? "failed" : edit.status };
}
