// The shape of every check.
import type { Fault } from "../findings/fault.ts";
import type { ProjectCoverage, SemanticCoverage } from "../findings/report.ts";
import type { Model } from "../project/model.ts";
import type { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";

/** Something else whose change may have brought a fault about. */
export type Cause = Model | Module | undefined;

export interface Context {
  project: Project;
  /** Checks count here how far they reached. */
  coverage: ProjectCoverage & SemanticCoverage;
  /** Whether it is checked for its own sake, not merely as a dependent of another. */
  isTarget(subject: Cause): boolean;
  /** Whether a fault with this cause would be kept. It always is in a subject that was asked for itself. */
  concerns(cause: Cause): boolean;
  report(fault: Fault, causes?: Cause[]): void;
}

export type Check<Subject> = (subject: Subject, context: Context) => void;
