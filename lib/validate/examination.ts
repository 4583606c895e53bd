// Runs checks over some targets of a project, and over what depends on them.
import { type CheckLayer, MODEL_CHECKS } from "../checks/all.ts";
import type { Cause, Context } from "../checks/check.ts";
import { isFullyRead } from "../checks/model.ts";
import type { Fault } from "../findings/fault.ts";
import type { Model } from "../project/model.ts";
import type { Project } from "../project/project.ts";
import { LIMITS } from "../xml/limits.ts";
import { findingsOf } from "./findings.ts";
import type { Outcome } from "./outcome.ts";

export function emptyCoverage(): Context["coverage"] {
  const nodes = { checkedNodes: 0, partlyCheckedNodes: 0, unknownNodes: 0, exemptNodes: 0 };
  return { checkedReferences: 0, unknownReferences: 0, unreadModels: 0, ...nodes };
}

export class Examination {
  private readonly faults = new Map<Cause, Fault[]>();
  /** The target that a fault with this cause is put down to. */
  private readonly answering = new Map<Cause, Model>();
  /** A root file that is a target is also a file of its folder's model, which may be a dependent. */
  private readonly targetPaths: Set<string>;

  constructor(private readonly project: Project, targets: Model[], readonly coverage = emptyCoverage()) {
    for (const target of targets) this.faults.set(target, []);
    this.targetPaths = new Set(targets.map(({ target }) => target.path));
  }

  /** A root file answers for its whole model. */
  answerFor(cause: Cause, target: Model): void {
    if (!this.answering.has(cause)) this.answering.set(cause, target);
  }

  /** Of a model that is no target, only the faults that a target causes are kept. */
  checkModel(model: Model, layers: readonly CheckLayer[]): void {
    const context = this.contextFor(model);
    for (const layer of layers) for (const check of MODEL_CHECKS[layer]) check(model, context);
  }

  private contextFor(subject: Cause): Context {
    const { project, coverage, faults, answering, targetPaths } = this;
    const faultsOf = (cause: Cause): Fault[] | undefined => faults.get(cause) ?? faults.get(answering.get(cause));
    const own = faults.get(subject);
    return {
      project,
      coverage,
      isTarget: (other) => faults.has(other),
      concerns: (cause) => (own ?? (cause === subject ? undefined : faultsOf(cause))) !== undefined,
      report(fault, causes = []) {
        if (!own && targetPaths.has(fault.file)) return;
        const list = own ?? causes.filter((cause) => cause !== subject).map(faultsOf).find(Boolean);
        if (list && list.length <= LIMITS.findings) list.push(fault);
      },
    };
  }

  /** `name` is the target as the report shows it. */
  outcomeOf(model: Model, name: string = model.path): Outcome {
    const { target } = model;
    const documents = model.load();
    const faults = this.faults.get(model)!;
    // Past the limit, one finding replaces all of the target's.
    const overflow: Fault | false = faults.length > LIMITS.findings &&
      { code: "limit-exceeded", file: target.path, data: { limit: "findings" } };
    return {
      target: name,
      kind: target.kind,
      files: documents.length,
      nodes: documents.reduce((sum, { nodeCount }) => sum + nodeCount, 0),
      complete: !overflow && target.kind !== "root-file" && isFullyRead(target, documents.map(({ index }) => index)),
      isRead: !overflow && documents.some(({ index }) => index.state === "whole"),
      findings: findingsOf(this.project, name, overflow ? [overflow] : faults, model),
    };
  }
}
