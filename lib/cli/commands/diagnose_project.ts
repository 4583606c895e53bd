import { projectRows } from "../../report/diagnosis.ts";
import { renderJson } from "../../report/json.ts";
import { type Options, projectFor } from "../queries.ts";
import { type Streams, writeAll } from "../streams.ts";

export async function run(options: Options & { all?: boolean }, _: string[], { stdout }: Streams): Promise<number> {
  const diagnosis = await projectFor(options).diagnoseProject();
  writeAll(stdout, options.json ? renderJson(diagnosis) : projectRows(diagnosis, options.all ?? false));
  return 0;
}
