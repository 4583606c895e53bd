import * as nodes from "../../report/nodes.ts";
import { type Options, print, projectFor, splitSearch, toAddress } from "../queries.ts";
import type { Streams } from "../streams.ts";

export async function run(options: Options, operands: string[], streams: Streams): Promise<number> {
  const [address, request] = splitSearch(options, operands);
  const found = await projectFor(options, address[0]).findUsages(toAddress(address), request);
  return print(found, options, streams, {
    json: () => ({
      type: "usages",
      usages: found.matches.map(({ role, owner }) => ({ role, owner: nodes.summaryJson(owner) })),
    }),
    rows: () => found.matches.map(({ role, owner }) => nodes.foundRow(owner, options, ["usage", role])),
    nodes: () => [...new Set(found.matches.map(({ owner }) => owner))],
  });
}
