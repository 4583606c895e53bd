// What `diff` takes and gives.
import type { LibraryOptions } from "../project/open.ts";

export interface DiffOptions extends LibraryOptions {
  /** Two files or folders to compare, without git. */
  files?: readonly [string, string];
  /** As `git diff` takes them: none, `A`, `A B`, `A..B`, `A...B` or `A^!`. */
  revisions?: readonly string[];
  /** Git's pathspecs. */
  paths?: readonly string[];
  /** Compare with git's index in place of the working tree. */
  staged?: boolean;
  /** Where git runs, and whose languages render nodes. By default the working folder, and each file's own project. */
  projectRoot?: string;
  /** Render nothing, so that no language is read. */
  outline?: boolean;
  /** The lines of each outline; by default 10, and 0 for all. */
  limit?: number;
}

export interface DiffReport {
  /** `incomplete` if a file is unreadable, whatever the others show. */
  status: "same" | "different" | "incomplete";
  models: ModelDiff[];
  descriptors: FileDiff[];
  unreadable: { path: string; version: "before" | "after"; message: string }[];
  totals: Record<NodeChange["change"], number> & PassedOver;
}

export interface PassedOver {
  /** Changed files that are neither models nor descriptors. */
  otherFiles: number;
  /** Models and descriptors that git does not track. */
  untrackedFiles: number;
}

export type Change = "added" | "deleted" | "changed";

export interface FileDiff {
  change: Change;
  name: string;
  /** From the top of the checkout. Of a file-per-root model, its folder. */
  path: string;
  fields: FieldChange[];
}

export interface ModelDiff extends FileDiff {
  reference: string;
  roots: { root: NodeSummary; changes: NodeChange[] }[];
}

/** Of a node, a model's head or a descriptor. */
export interface FieldChange {
  change: Change;
  /** Such as `property`, `reference`, `concept`, `language`, `import` or `dependency`. */
  kind: string;
  name: string;
  /** In a descriptor, the generator or model root that it belongs to. */
  owner?: string;
  /** Of a reference, the node reference of its target. */
  before?: string;
  after?: string;
  /** The names of those targets. */
  beforeName?: string;
  afterName?: string;
}

export interface NodeSummary {
  concept: string;
  name?: string;
  /** What a root without a name is for. */
  subject?: string;
  id: string;
  reference: string;
}

/** A root has only a model. */
export interface NodePlace {
  model: string;
  root?: NodeSummary;
  parent?: NodeSummary;
  role?: string;
  /** Among the children in that role, from 0. */
  index?: number;
}

/** A node that was both moved and changed has one of each. */
export interface NodeChange {
  change: Change | "moved";
  node: NodeSummary;
  /** Its nearest ancestor with a name, other than the root. */
  within?: NodeSummary;
  from?: NodePlace;
  to?: NodePlace;
  fields?: FieldChange[];
  /** The size of an added or deleted subtree, and its first lines. */
  nodes?: number;
  outline?: string[];
  /** The node, or the line that it stands in, in the notation of its language. */
  rendered?: { before?: string[]; after?: string[] };
}
