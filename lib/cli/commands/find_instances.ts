import { type Options, printNodes, projectFor, splitSearch } from "../queries.ts";
import type { Streams } from "../streams.ts";

export async function run(options: Options, operands: string[], streams: Streams): Promise<number> {
  const [[concept], request] = splitSearch(options, operands, "one concept");
  const found = await projectFor(options, request.scope?.[0]).findInstances(concept, {
    ...request,
    exact: options.exact,
  });
  return printNodes("nodes", found, options, streams);
}
