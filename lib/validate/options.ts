import type { Report, Severity } from "../findings/report.ts";
import type { LibraryOptions } from "../project/open.ts";

/** What fails a run, and how much its report lists. */
export interface ReportOptions {
  /** An earlier report. Its findings are counted as `baselined`, and neither listed nor blocking. */
  baseline?: Report;
  /** Another severity, or `off`, for some codes. */
  severity?: Readonly<Record<string, Severity | "off">>;
  /** The lowest severity that fails the run; by default `error`. */
  failOn?: "error" | "warning";
  /** List at most this many findings. Totals and status still cover all. */
  maxFindings?: number;
}

/** How to validate. Without options, exactly the given targets get the structural checks. */
export interface ValidateOptions extends ReportOptions, LibraryOptions {
  /** The number of threads, up to 64. By default it follows the size of the job. The report never depends on it. */
  jobs?: number;
  /** Check every model in and below the folders among the targets. */
  recursive?: boolean;
  /** Globs for paths to leave out of a search and out of `changedFiles`. */
  exclude?: readonly string[];
  /** Paths such as git lists them. Models among them are checked; other files and deleted ones are counted. */
  changedFiles?: readonly string[];
  /** Check the whole model of each root file, a deleted one too. */
  wholeModel?: boolean;
  /** Further checks: `project` for references between models, `semantic` for nodes against their language. */
  layers?: readonly ("structural" | "project" | "semantic")[];
  /** The folder whose models the layers know. By default, the nearest one above each target that holds `.mps`. */
  projectRoot?: string;
  /** Called as files are finished. The total grows while models are being found. */
  onProgress?: (finished: number, total: number) => void;
}

/** How to run a spec. An option replaces that of each test; `severity` and `exclude` add to the test's. */
export interface SpecOptions extends ValidateOptions {
  /** With these, or `changedFiles`, each test checks only those that its own targets cover. */
  targets?: readonly string[];
  /** Gets each line that a script prints. Without it, they are dropped. */
  onPrint?: (script: string, line: string) => void;
}

/** How to check. Without options, every check runs and every finding is reported. */
export interface CheckOptions
  extends
    ReportOptions,
    LibraryOptions,
    Pick<ValidateOptions, "jobs" | "exclude" | "changedFiles" | "projectRoot" | "onProgress"> {
  /** Report only what the working tree has and this git revision has not. */
  since?: string;
  /** Report only what git's index has, and HEAD or `since` has not. */
  staged?: boolean;
  /** Report only what this commit has, and `since` has not or else what was pushed before it. */
  commit?: string;
}
