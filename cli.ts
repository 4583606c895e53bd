/**
 * The `mops` command. Checking and reading need read permission only.
 *
 * @module
 */
import { main } from "./lib/cli/main.ts";
import { confine } from "./lib/cli/permissions.ts";
import { processStreams } from "./lib/cli/streams.ts";

Deno.exit(await main(Deno.args, processStreams, confine));
