// A command keeps only the permissions that its row in the command table names.
import { UsageError } from "../usage_error.ts";
import type { Need } from "./commands.ts";

/** Gives up, for the rest of the process and its workers, all but reading and what is needed. */
export function confine(command: string, needs: readonly Need[]): void {
  const [writes, runsGit] = [needs.includes("write"), needs.includes("git")];
  const lacks = (wanted: Deno.PermissionDescriptor): boolean => Deno.permissions.querySync(wanted).state !== "granted";
  // Leave to write in the working folder alone is enough to start.
  const flags = [
    ...writes && lacks({ name: "write" }) && lacks({ name: "write", path: "." }) ? ["--allow-write"] : [],
    ...runsGit && lacks({ name: "run", command: "git" }) ? ["--allow-run=git"] : [],
  ];
  if (flags.length > 0) {
    // Without git on the PATH, Deno grants nothing for it, and that is all that a binary can lack.
    const git = flags.includes("--allow-run=git") ? "git on the PATH, and " : "";
    throw new UsageError(`${command} needs ${git}${flags.join(" ")} where it is run or installed with deno`);
  }
  for (const name of ["net", "ffi", "sys"] as const) Deno.permissions.revokeSync({ name });
  if (!writes) Deno.permissions.revokeSync({ name: "write" });
  if (!runsGit && !needs.includes("git if granted")) Deno.permissions.revokeSync({ name: "run" });
}
