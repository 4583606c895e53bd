// The structural checks that need a whole model: they run on the merged indexes of its files.
import { type Fault, LOCAL, MAX_FINDINGS, NodeRow, type Place, ReferenceRow } from "../read/file_index.ts";
import { tooManyFindings } from "../read/index_builder.ts";
import { NodeTable } from "../read/node_table.ts";
import type { IndexedFile } from "../files/model_file.ts";
import type { Target } from "../files/targets.ts";
import { folderOf } from "../paths.ts";
import { count, quote } from "../text.ts";

const { model: MODEL, id: TARGET_ID, width: REFERENCE } = ReferenceRow;

/** A fault with its file, or with a bare path where there is no file to look into. */
export interface Problem extends Fault {
  file: IndexedFile | string;
  /** The file of `related`, if it is another. */
  relatedFile?: IndexedFile;
}

export interface CheckedTarget {
  target: Target;
  files: IndexedFile[];
  /** Whether every node of the model was read. */
  complete: boolean;
  nodes: number;
  problems: Problem[];
  overflowed?: true;
}

const table = new NodeTable();

export function checkModel(target: Target, files: IndexedFile[]): CheckedTarget {
  const indexes = files.map((file) => file.index);
  const allRead = target.failures.length === 0 && indexes.every((index) => index.state === "read");
  const nodes = indexes.reduce((sum, index) => sum + index.nodes.length / NodeRow.width, 0);
  const checked: CheckedTarget = {
    target,
    files,
    complete: allRead && target.kind !== "root-file",
    nodes,
    problems: [],
  };
  for (const { path, fault } of target.failures) addProblem(checked, { ...fault, file: path });
  for (const file of files) for (const fault of file.index.faults) addProblem(checked, { ...fault, file });
  if (target.kind === "file-per-root") checkRootsAgainstHeader(checked);
  for (const { file, row } of table.build(indexes)) {
    const first = table.find(indexes[file].nodes, row + NodeRow.id)!;
    const related = placeOfNode(files[first.file], first.row, "id");
    const place = placeOfNode(files[file], row, "id");
    addProblem(checked, { code: "duplicate-node-id", ...place, related, relatedFile: files[first.file] });
  }
  table.addStrays(indexes);
  if (allRead) { for (const file of files) checkLocalReferences(checked, file); }
  return checked;
}

/** Past the limit, one finding replaces all of the target's. */
export function addProblem(checked: CheckedTarget, problem: Problem): void {
  if (checked.overflowed || checked.problems.push(problem) <= MAX_FINDINGS) return;
  checked.problems = [{ ...tooManyFindings(), file: checked.target.name }];
  checked.complete = false;
  checked.overflowed = true;
}

export function placeOfNode(file: IndexedFile, node: number, attribute?: string): Place & { file: IndexedFile } {
  return { file, at: file.index.nodes[node + NodeRow.tag], attribute, node };
}

/** The place of a row of properties or references. */
export function placeOfFeature(
  file: IndexedFile,
  rows: Int32Array,
  row: number,
  attribute: string,
): Place & { file: IndexedFile } {
  return { file, at: rows[row + ReferenceRow.tag], attribute, node: rows[row + ReferenceRow.owner] };
}

function checkRootsAgainstHeader(checked: CheckedTarget): void {
  const header = checked.files.find((file) => file.role === "header");
  if (!header?.index.model || header.index.state !== "read") return;
  for (const file of checked.files) {
    const { model, modelTag: at, state } = file.index;
    if (state !== "read" || !model || model.id === header.index.model.id) continue;
    const related = { at: header.index.modelTag, attribute: "ref" };
    addProblem(checked, { code: "model-reference-mismatch", file, at, attribute: "ref", related, relatedFile: header });
  }
}

function checkLocalReferences(checked: CheckedTarget, file: IndexedFile): void {
  const { references } = file.index;
  const unresolved = findUnresolved(references);
  if (checked.target.kind === "root-file") {
    const detail = `${count(unresolved.length, "local reference")} could not be resolved in this file; ` +
      `pass the folder ${quote(folderOf(file.path), Infinity)} to check the whole model`;
    return addProblem(checked, { code: "incomplete-validation", file, detail, subject: "" });
  }
  for (const row of unresolved) {
    addProblem(checked, { code: "unresolved-local-reference", ...placeOfFeature(file, references, row, "node") });
  }
}

function findUnresolved(references: Int32Array): number[] {
  const rows: number[] = [];
  for (let row = 0; row < references.length; row += REFERENCE) {
    if (references[row + MODEL] === LOCAL && !table.has(references, row + TARGET_ID)) rows.push(row);
  }
  return rows;
}
