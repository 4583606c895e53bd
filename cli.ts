/**
 * The `mops` command. It needs read permission only.
 *
 * @module
 */
import { main } from "./lib/cli/main.ts";
import { processStreams } from "./lib/cli/streams.ts";

Deno.exit(await main(Deno.args, processStreams));
