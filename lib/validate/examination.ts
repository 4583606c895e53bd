// Runs checks over some targets of a project, and over what depends on them.
import { type CheckGroup, LIST_CHECKS, MODEL_CHECKS, MODULE_CHECKS } from "../checks/all.ts";
import type { Cause, Context, Gone, Subject } from "../checks/check.ts";
import type { Fault } from "../findings/fault.ts";
import type { Coverage } from "../findings/report.ts";
import { Model } from "../project/model.ts";
import { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import { LIMITS } from "../xml/limits.ts";
import { findingsOf, outcomeOfModel, withinLimit } from "./findings.ts";
import type { Outcome } from "./outcome.ts";

export function emptyCoverage(): Context["coverage"] {
  const nodes = { checkedNodes: 0, partlyCheckedNodes: 0, unknownNodes: 0, exemptNodes: 0 };
  return { checkedReferences: 0, unknownReferences: 0, unreadModels: 0, ...nodes };
}

export function byLayer(
  { checkedReferences, unknownReferences, unreadModels, ...semantic }: Context["coverage"],
): Required<Coverage> {
  return { project: { checkedReferences, unknownReferences, unreadModels }, semantic };
}

/** A generator is reported with the language whose descriptor holds it. */
function holderOf(subject: Cause): Cause {
  return subject instanceof Module ? subject.language ?? subject : subject;
}

export class Examination {
  /** By target. */
  readonly faults: Map<Cause, Fault[]> = new Map();
  /** The target that a fault with this cause is put down to. */
  private readonly answering = new Map<Cause, Subject>();
  /** A root file that is a target is also a file of its folder's model, which may be a dependent. */
  private readonly targetPaths = new Set<string>();

  constructor(
    readonly project: Project,
    readonly targets: readonly Subject[],
    readonly coverage: Context["coverage"] = emptyCoverage(),
    private readonly gone: Gone = new Map(),
  ) {
    for (const target of targets) {
      this.faults.set(holderOf(target), []);
      if (target instanceof Model) this.targetPaths.add(target.target.path);
    }
  }

  /** A root file answers for its whole model. */
  answerFor(cause: Cause, target: Subject): void {
    if (!this.answering.has(cause)) this.answering.set(cause, target);
  }

  /** Of a subject that is no target, only the faults that a target causes are kept. `groups` are for a model. */
  check(subject: Subject, groups: readonly CheckGroup[]): void {
    const context = this.contextFor(holderOf(subject));
    if (subject instanceof Model) {
      for (const check of groups.flatMap((group) => MODEL_CHECKS[group])) check(subject, context);
    } else if (subject instanceof Module) { for (const check of MODULE_CHECKS) check(subject, context); }
    else for (const check of LIST_CHECKS) check(subject, context);
  }

  private contextFor(subject: Cause): Context {
    const { project, gone, coverage, faults, answering, targetPaths } = this;
    const own = faults.get(subject);
    const faultsOf = (cause: Cause): Fault[] | undefined =>
      own ?? (cause === subject ? undefined : faults.get(holderOf(cause)) ?? faults.get(answering.get(cause)));
    return {
      project,
      gone,
      coverage,
      isTarget: (other) => faults.has(holderOf(other)),
      concerns: (cause) => faultsOf(cause) !== undefined,
      report(fault, causes = []) {
        const list = own ?? (targetPaths.has(fault.file) ? undefined : causes.map(faultsOf).find(Boolean));
        if (list && list.length <= LIMITS.findings) list.push(fault);
      },
    };
  }

  /** One for each model, descriptor and list among the targets. */
  outcomes(): Outcome[] {
    return [...this.faults.keys()].map((target) => this.outcomeOf(target!));
  }

  /** `name` is the target as the report shows it. */
  outcomeOf(subject: Subject, name?: string): Outcome {
    const { project } = this, faults = this.faults.get(subject)!;
    if (subject instanceof Model) return outcomeOfModel(subject, name ?? subject.path, faults);
    const target = name ?? project.show(subject.file), isRead = !subject.fault;
    const findings = findingsOf(project, target, withinLimit(faults, subject.file));
    const kind = subject instanceof Module ? "module" : "module-list";
    return { target, kind, files: 1, nodes: 0, complete: isRead, isRead, findings };
  }
}
