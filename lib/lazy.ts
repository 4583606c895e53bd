import { messageOf } from "./text.ts";
import { UsageError } from "./usage_error.ts";

/**
 * Imports a module where Deno cannot see it: `lazy<typeof import("./x.ts")>("./x.ts", import.meta)`.
 * Deno reads every import that it sees, taken or not, and fetches its npm packages, before the program starts.
 */
export async function lazy<Module>(path: string, from: ImportMeta): Promise<Module> {
  try {
    // In an npm package, every module has been turned into JavaScript.
    return await import(new URL(from.url.endsWith(".js") ? path.replace(/ts$/, "js") : path, from.url).href);
  } catch (error) {
    throw withAdvice(error);
  }
}

/** Deno's own words for a missing npm package lead to changing the user's project. */
export function withAdvice(error: unknown): unknown {
  const name = /Could not find a matching package for 'npm:(.+?)'/.exec(messageOf(error))?.[1];
  return name === undefined ? error : new UsageError(
    `this feature needs the npm package ${name}, and Deno looks for it only in node_modules, since it found a ` +
      "package.json; pass --node-modules-dir=none to deno run",
  );
}
