// What `merge` takes and gives.

export interface MergeOptions {
  /** The path that the result will have, since git hands over temporary files. By default it is that of ours. */
  path?: string;
}

export type ConflictKind =
  | "two-values"
  | "changed-and-deleted"
  | "two-children"
  | "added-twice"
  | "two-places"
  | "two-models"
  | "circle-of-moves"
  | "reference-to-deleted"
  | "text";

export interface MergeConflict {
  kind: ConflictKind;
  /** That of its first `<<<<<<<` in the result. A binary file has none. */
  line?: number;
  message: string;
}

export interface MergeReport {
  status: "merged" | "conflict";
  path: string;
  /** Why git merged the files as text, if it did. */
  textMerge?: string;
  conflicts: MergeConflict[];
}

/** The merged file, with markers if it has conflicts. */
export interface MergedFile {
  bytes: Uint8Array;
  conflicts: MergeConflict[];
}

/** The versions cannot be merged by their structure. */
export class Unmergeable extends Error {}
