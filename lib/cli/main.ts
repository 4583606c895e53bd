import { describeBarred } from "../files/barred.ts";
import { lazy } from "../lazy.ts";
import type { QueryError } from "../query/query_error.ts";
import { inertStart, messageOf, printable } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { VERSION } from "../version.ts";
import { parseArguments } from "./arguments.ts";
import { COMMANDS, fileOf, type Handler } from "./commands.ts";
import type { confine } from "./permissions.ts";
import type { Streams } from "./streams.ts";

/** The whole command line, as a function from arguments and streams to the exit status. */
export async function main(args: readonly string[], streams: Streams, onStart?: typeof confine): Promise<number> {
  let paths: string[] = [];
  try {
    const request = parseArguments(args);
    if (request.kind === "run") {
      const { name, options, operands } = request, { needs } = COMMANDS[name];
      onStart?.(name, typeof needs === "function" ? needs(options, operands) : needs);
      paths = [options.projectRoot as string ?? ".", ...operands];
      return await (await lazy<{ run: Handler }>(fileOf(name), import.meta)).run(options, operands, streams);
    }
    streams.stdout.write(
      request.kind === "version"
        ? `${VERSION}\n`
        : (await lazy<typeof import("./usage.ts")>("./usage.ts", import.meta)).usageOf(request.name),
    );
    return 0;
  } catch (error) {
    const { code = "mops", candidates = [] } = /^(Query|Edit)Error$/.test((error as Error).name)
      ? error as QueryError
      : {};
    const lines = [`${code}: ${messageOf(error)}`, ...candidates.map((candidate) => `  ${candidate}`)];
    // To a command, a folder that it may not look into seems empty.
    lines.push(...describeBarred(paths).map((line) => `mops: ${line}`));
    streams.stderr.write(`${lines.map(printable).map(inertStart).join("\n")}\n`);
    return error instanceof UsageError ? 2 : 1;
  }
}
