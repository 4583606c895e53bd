import { BATCH_SCHEMA } from "../../edit/batch/notation.ts";
import { explain } from "../../help/explain.ts";
import { REPORT_SCHEMA } from "../../help/report_schema.ts";
import { renderJson } from "../../report/json.ts";
import { SPEC_SCHEMA } from "../../spec/schema.ts";
import { UsageError } from "../../usage_error.ts";
import { type Streams, writeAll } from "../streams.ts";

export function run({ schema }: { schema?: boolean }, topics: string[], { stdout }: Streams): number {
  if (topics.length > 1) throw new UsageError("explain takes one topic");
  const wanted = new Map([["report", REPORT_SCHEMA], ["spec", SPEC_SCHEMA], ["edit", BATCH_SCHEMA]]).get(
    topics[0] ?? "report",
  );
  if (schema && !wanted) throw new UsageError("only report, spec and edit have a schema");
  writeAll(stdout, schema ? renderJson(wanted) : [explain(topics[0])]);
  return 0;
}
