import { type Options, printNodes, projectFor, splitSearch } from "../queries.ts";
import type { Streams } from "../streams.ts";

export async function run(options: Options, operands: string[], streams: Streams): Promise<number> {
  const [[pattern], request] = splitSearch(options, operands, "one name pattern");
  return printNodes(
    "named-nodes",
    await projectFor(options, request.scope?.[0]).findRootsByName(pattern, request),
    options,
    streams,
  );
}
