// The shape of every check.
import type { Fault } from "../findings/fault.ts";
import type { ProjectCoverage, SemanticCoverage } from "../findings/report.ts";
import type { Model } from "../project/model.ts";
import type { Module } from "../project/module.ts";
import type { ModuleList } from "../project/module_list.ts";
import type { Project } from "../project/project.ts";

export type Subject = Model | Module | ModuleList;

/** Something else whose change may have brought a fault about. */
export type Cause = Subject | undefined;

/** By ID, the models and modules that an earlier state had. `newId` is the one that its file has now. */
export type Gone = ReadonlyMap<string, { name: string; newId?: string }>;

export interface Context {
  project: Project;
  gone: Gone;
  /** Checks count here how far they reached. */
  coverage: ProjectCoverage & SemanticCoverage;
  /** Whether it is checked for its own sake, not merely as a dependent of another. */
  isTarget(subject: Cause): boolean;
  /** Whether a fault with this cause would be kept. It always is in a target. */
  concerns(cause: Cause): boolean;
  report(fault: Fault, causes?: readonly Cause[]): void;
}

export type Check<Kind extends Subject> = (subject: Kind, context: Context) => void;
