import type { QueryError } from "../query/query_error.ts";
import { messageOf, printable } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { parseArguments } from "./arguments.ts";
import type { Streams } from "./streams.ts";

/** The whole command line, as a function from arguments and streams to the exit status. */
export async function main(args: readonly string[], streams: Streams): Promise<number> {
  try {
    const request = await parseArguments(args);
    if ("command" in request) return await (await request.command.load())(request.options, request.operands, streams);
    streams.stdout.write(request.help);
    return 0;
  } catch (error) {
    const { code = "mops", candidates = [] } = (error as Error).name === "QueryError" ? error as QueryError : {};
    const lines = [`${code}: ${messageOf(error)}`, ...candidates.map((candidate) => `  ${candidate}`)];
    streams.stderr.write(`${lines.map(printable).join("\n")}\n`);
    return error instanceof UsageError ? 2 : 1;
  }
}
