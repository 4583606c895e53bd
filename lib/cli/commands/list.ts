import { renderJson } from "../../report/json.ts";
import * as nodes from "../../report/nodes.ts";
import { parseCount } from "../arguments.ts";
import { type Options, projectFor } from "../queries.ts";
import { type Streams, writeAll } from "../streams.ts";

export async function run(options: Options, segments: string[], { stdout }: Streams): Promise<number> {
  const { summary, role } = options;
  const request = {
    summary,
    role,
    depth: parseCount("--depth", options.depth),
    limit: parseCount("--limit", options.limit),
  };
  const entry = await projectFor(options, segments[0]).list(segments, request);
  writeAll(
    stdout,
    options.json ? renderJson(entry) : [...nodes.listRows(entry, options), ...nodes.noteRows(entry.notes)],
  );
  return 0;
}
