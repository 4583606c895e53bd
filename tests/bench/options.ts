// The benchmark's command line.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../support/run.ts";

export const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    yardstick: { type: "string" },
    "mps-home": { type: "string" },
    binary: { type: "string", default: join(ROOT, "dist/mops") },
  },
});
export const fromCaller = (path) => resolve(Deno.env.get("INIT_CWD") ?? ".", path);
export const [corpus, repository = corpus] = positionals.map(fromCaller);
