import { EXAMPLES } from "../../help/examples.ts";
import { explain, listPages, showPage } from "../../help/explain.ts";
import { REPORT_SCHEMA } from "../../help/report_schema.ts";
import { SKILL } from "../../help/skill.ts";
import { renderJson } from "../../report/json.ts";
import { SPEC_SCHEMA } from "../../spec/schema.ts";
import { UsageError } from "../../usage_error.ts";
import { type Streams, writeAll } from "../streams.ts";

export function runExplain({ schema }: { schema?: boolean }, topics: string[], { stdout }: Streams): number {
  if (topics.length > 1) throw new UsageError("explain takes one topic");
  const wanted = new Map([["report", REPORT_SCHEMA], ["spec", SPEC_SCHEMA]]).get(topics[0] ?? "report");
  if (schema && !wanted) throw new UsageError("only report and spec have a schema");
  writeAll(stdout, schema ? renderJson(wanted) : [explain(topics[0])]);
  return 0;
}

export function runExamples(_options: object, topics: string[], { stdout }: Streams): number {
  if (topics.length > 1) throw new UsageError("examples takes one topic");
  const shown = topics[0] === "all" ? Object.keys(EXAMPLES) : topics;
  const index = `${listPages(Object.entries(EXAMPLES))}\nRun "mops examples TOPIC", or "mops examples all".\n`;
  stdout.write(shown.map((topic) => showPage(topic, EXAMPLES)).join("\n") || index);
  return 0;
}

export function runSkill(_options: object, _operands: string[], { stdout }: Streams): number {
  stdout.write(SKILL);
  return 0;
}
