import { EXAMPLES } from "../../help/examples.ts";
import { listPages, showPage } from "../../help/explain.ts";
import { UsageError } from "../../usage_error.ts";
import type { Streams } from "../streams.ts";

export function run(_options: object, topics: string[], { stdout }: Streams): number {
  if (topics.length > 1) throw new UsageError("examples takes one topic");
  const shown = topics[0] === "all" ? Object.keys(EXAMPLES) : topics;
  const index = `${listPages(Object.entries(EXAMPLES))}\nRun "mops examples TOPIC", or "mops examples all".\n`;
  stdout.write(shown.map((topic) => showPage(topic, EXAMPLES)).join("\n") || index);
  return 0;
}
