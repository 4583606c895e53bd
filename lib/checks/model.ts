// The structural checks of a whole model. They need only the indexes of its files, so no project is opened for them.
import type { Target } from "../files/targets.ts";
import type { Fault } from "../findings/fault.ts";
import { type FileIndex, placeOfNode, placeOfReference } from "../read/file_index.ts";
import { NodeTable } from "../read/node_table.ts";

export function isFullyRead(target: Target, indexes: readonly FileIndex[]): boolean {
  return target.faults.length === 0 && indexes.every(({ state }) => state === "whole");
}

/** Reports the faults that each file shows alone, and those that the files show together. */
export function checkFiles(
  target: Target,
  indexes: readonly FileIndex[],
  report: (fault: Fault) => void,
  table: NodeTable = new NodeTable(indexes),
): void {
  for (const fault of target.faults) report(fault);
  for (const { faults } of indexes) for (const fault of faults) report(fault);
  if (target.kind === "file-per-root") checkRootsAgainstHeader(indexes, report);
  for (const { file, node } of table.repeats) {
    const first = table.firstLike(indexes[file], node)!;
    const related = placeOfNode(indexes[first.file], first.node, "id");
    report({ code: "duplicate-node-id", ...placeOfNode(indexes[file], node, "id"), related });
  }
  if (!isFullyRead(target, indexes)) return;
  for (const index of indexes) {
    const unresolved = table.unresolvedIn(index);
    if (target.kind === "root-file") {
      return report({ code: "incomplete-validation", file: index.path, data: { unresolved: unresolved.length } });
    }
    for (const reference of unresolved) {
      report({ code: "unresolved-local-reference", ...placeOfReference(index, reference, "node") });
    }
  }
}

function checkRootsAgainstHeader(indexes: readonly FileIndex[], report: (fault: Fault) => void): void {
  const header = indexes.find(({ role }) => role === "header");
  if (!header?.model || header.state === "unread") return;
  for (const { path: file, model, modelTag: at, state } of indexes) {
    if (state === "unread" || !model || model.id === header.model.id) continue;
    const related = { file: header.path, at: header.modelTag, attribute: "ref" };
    report({ code: "model-reference-mismatch", file, at, attribute: "ref", related });
  }
}
