// The notation of an edit batch as types, and the answer. `notation.ts` defines it for input that has no type.
import type { LibraryOptions } from "../../project/open.ts";
import type { Location } from "../../xml/line_map.ts";

/** A node reference, `$alias`, `$alias/role[position]`, a model with an ID, or a path below a node. */
export type EditTarget =
  | string
  | { model: string; nodeId: string }
  | { modelTarget: string; nodeId: string }
  | { nodeReference: string }
  | { base: string; path: string };

/** A model's name, reference or path. */
export type ModelTarget = string | { model: string } | { modelTarget: string };

/** A place among the children in one role. */
export type Position = "first" | "last" | "only" | number;

/** Null clears a property. */
export type PropertyValue = string | number | boolean | null;

/** A reference's target as `get node` prints it. */
export interface PrintedTarget {
  node: string;
  model?: string;
  name?: string;
  resolve?: string;
}

/** A new node, with all below it. */
export interface NodeSpec {
  concept: string;
  properties?: { name: string; value: PropertyValue }[] | null;
  references?: ({ role: string; to: EditTarget } | { role: string; target: PrintedTarget })[] | null;
  children?: (Subtree & { role: string })[] | null;
  as?: string | null;
}

/** A new node, a node that is moved here, or a copy of one. */
export type Subtree = NodeSpec | { move: EditTarget } | { copy: EditTarget };

/** One step of a batch; see `mops explain edit`. */
export type Operation =
  | { op: "setProperty"; target: EditTarget; name: string; value?: PropertyValue }
  | { op: "setReference"; target: EditTarget; role: string; to?: EditTarget | null }
  | { op: "addChild"; target: EditTarget; role: string; position?: Position | null } & NodeSpec
  | { op: "addRoot"; model: ModelTarget } & NodeSpec
  | {
    op: "copyAsChild";
    target: EditTarget;
    source: EditTarget;
    role: string;
    position?: Position | null;
    as?: string | null;
  }
  | { op: "copyAsRoot"; model: ModelTarget; source: EditTarget; as?: string | null }
  | { op: "moveAsChild"; target: EditTarget; into: EditTarget; role: string; position?: Position | null }
  | { op: "moveAsRoot"; target: EditTarget; model: ModelTarget }
  | { op: "delete"; target: EditTarget }
  | { op: "deleteChild"; target: EditTarget; role: string; position?: Position | null }
  | { op: "replace"; target: EditTarget; with: Subtree; as?: string | null }
  | { op: "wrap"; target: EditTarget; role: string; position?: Position | null } & NodeSpec
  | { op: "unwrap"; target: EditTarget; keep: EditTarget };

/** Operations that are applied in order, and saved whole or not at all. */
export interface Batch {
  operations: readonly Operation[];
}

/** Where a batch applies, and what blocks it. */
export interface EditOptions extends LibraryOptions {
  /** By default the nearest folder upward that holds `.mps`, or in a git checkout the only one below. */
  projectRoot?: string;
  /** By default violations block the batch. `advisory` saves it anyway; `strict` also blocks what cannot be checked. */
  constraints?: "advisory" | "best-effort" | "strict";
  /** Writes nothing. */
  dryRun?: boolean;
}

/** An error that a batch would add to the project. */
export interface Violation {
  /** The operation that most likely caused it, counted from 0. */
  operation: number;
  /** The code of the finding or, in strict mode, `unchecked`. */
  constraint: string;
  message: string;
  file?: string;
  /** In the file as the batch leaves it. */
  location?: Location;
}

/** What a batch did or, if it was blocked or a dry run, would do. */
export interface EditAnswer {
  /** `failed` if violations blocked it. */
  status: "ok" | "failed";
  saved: boolean;
  /** The node reference of each alias. */
  created: Record<string, string>;
  violations: Violation[];
  warnings: string[];
  /** Those that are changed, created or deleted. */
  files: string[];
}
