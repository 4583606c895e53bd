import { explain } from "../../help/explain.ts";
import { REPORT_SCHEMA } from "../../help/report_schema.ts";
import { SKILL } from "../../help/skill.ts";
import { renderJson } from "../../report/json.ts";
import { UsageError } from "../../usage_error.ts";
import { type Streams, writeAll } from "../streams.ts";

export function runExplain({ schema }: { schema?: boolean }, topics: string[], { stdout }: Streams): number {
  if (topics.length > 1) throw new UsageError("explain takes one topic");
  if (schema && (topics[0] ?? "report") !== "report") throw new UsageError("only the report has a schema");
  writeAll(stdout, schema ? renderJson(REPORT_SCHEMA) : [explain(topics[0])]);
  return 0;
}

export function runSkill(_options: object, _operands: string[], { stdout }: Streams): number {
  stdout.write(SKILL);
  return 0;
}
