// What `fix` takes and gives.
import type { Finding, Report, Status } from "../../findings/report.ts";
import type { LibraryOptions } from "../../project/open.ts";

export interface FixOptions extends LibraryOptions {
  /** By default the nearest folder upward that holds `.mps`, or else the working folder. */
  projectRoot?: string;
  /** Writes nothing. */
  dryRun?: boolean;
}

/** The place is that of the finding, before its repair. */
export interface Repaired extends Pick<Finding, "code" | "file" | "location"> {
  action: string;
}

export interface FixReport {
  /** `failed` if errors remain. */
  status: Status;
  saved: boolean;
  repairs: Repaired[];
  files: string[];
  /** What `check` finds after the repairs. Where a code has a repair that did not apply, the message says why. */
  remaining: Report;
}
