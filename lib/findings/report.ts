// The report: what `validate` returns and `--json` prints.
import type { Location } from "../xml/line_map.ts";
import type { Layer, Severity } from "./code.ts";

export type { Layer, Location, Severity };
export type Status = "ok" | "failed";
export type TargetKind =
  | "standalone"
  | "file-per-root"
  | "root-file"
  | "module"
  | "module-list"
  | "library"
  | "unknown";

/** The outcome of a validation run. */
export interface Report {
  schemaVersion: 1;
  /** Absent for `validate`. */
  command?: "check";
  status: Status;
  summary: Summary;
  /** With `layers`: what each could and could not check. */
  layers?: Coverage;
  /** For `check`: what kept it from using a library in full. */
  notes?: string[];
  /** With a spec: its tests. */
  tests?: TestResult[];
  targets: TargetResult[];
  /** Ordered by test, then target, then file, then position. */
  findings: Finding[];
}

/** Totals over the whole run. */
export interface Summary {
  targets: number;
  files: number;
  nodes: number;
  errors: number;
  warnings: number;
  infos: number;
  /** With a baseline: findings that it already held. They are in no other count. */
  baselined?: number;
  /** Models that could not be read, and pass only because they are unchanged since the baseline or revision. */
  unreadModels?: number;
  /** With a spec: given targets that no test covers. They get the checks of `validate`, but no script. */
  untested?: number;
  /** With `since`, `staged` or `commit`: findings in what was checked that the earlier state has too. They are in no other count. */
  existing?: number;
  /** For `check`: modules on disk that no `modules.xml` lists, which were passed over. */
  unlistedModules?: number;
  /** With `maxFindings`: findings that are counted but not listed. */
  omitted?: number;
  /** In a list of changed files: the other entries that led to no check, being deleted, excluded or no model. */
  passedOver?: number;
}

/** How far the opt-in layers reached. What they could not check is unknown, neither right nor wrong. */
export interface Coverage {
  project?: ProjectCoverage;
  semantic?: SemanticCoverage;
}

/** References between models, from or into the targets. */
export interface ProjectCoverage {
  checkedReferences: number;
  /** Their model is not on disk, or could not be read. */
  unknownReferences: number;
  /** Models that could not be read, whose references into the targets are therefore unchecked. */
  unreadModels: number;
}

/** The nodes of the targets. Each is in one count. */
export interface SemanticCoverage {
  checkedNodes: number;
  /** An ancestor of their concept is not on disk. */
  partlyCheckedNodes: number;
  /** Their language is not on disk, or could not be read. */
  unknownNodes: number;
  /** In templates, quotations, patterns, test cases or attributes. */
  exemptNodes: number;
}

/** One test of a spec. */
export interface TestResult {
  name: string;
  /** `skipped` after an error of a `before` script, which fails the run. */
  status: Status | "skipped";
  /** The names of its scripts. */
  scripts: string[];
}

/** One model, or one path that is none. For `check`, also a module descriptor, a `modules.xml` or a corrupt library. */
export interface TargetResult {
  target: string;
  kind: TargetKind;
  /** Whether every node of the model was read, so that all model-wide checks ran. */
  complete: boolean;
  status: Status;
  /** With a spec: the test that checked it. */
  test?: string;
}

/** One occurrence of a fault. */
export interface Finding {
  severity: Severity;
  code: string;
  message: string;
  target: string;
  file: string;
  /** Absent where the finding concerns a file or folder as a whole. */
  location?: Location;
  layer: Layer;
  /** The checker or script that made the finding. */
  source: string;
  /** The offending value, or whatever else repeats of this fault have in common. */
  subject: string;
  /** Identifies the fault across runs, wherever its lines or its file move. */
  fingerprint: string;
  /** Where a file went unread: stands for the content of its model. A baseline excuses it only while this is equal. */
  digest?: string;
  /** From `check`: `mops fix` has a repair for it. */
  fixable?: true;
  node?: FindingNode;
  related?: RelatedPlace[];
  /** With a spec: the test that made it. */
  test?: string;
}

/** The node that a finding lies in. IDs are spelt as in the file; a field is absent where the file lacks it. */
export interface FindingNode {
  id?: string;
  concept?: string;
  name?: string;
  root: { id?: string; name?: string };
}

/** A second place that explains a finding, such as the first use of an ID. */
export interface RelatedPlace {
  file: string;
  /** A place in a binary model has none. */
  location?: Location;
  message: string;
}
