// A batch, from its operations to its answer.
import { type FileChange, withDryRun, withSave } from "../../files/save.ts";
import { decimalOf, formatNodeReference } from "../../mps/id_spelling.ts";
import { configure, loadProject, type OpenOptions } from "../../project/open.ts";
import type { Project } from "../../project/project.ts";
import { QueryError } from "../../query/query_error.ts";
import { listOf, quote } from "../../text.ts";
import { UsageError } from "../../usage_error.ts";
import { Draft, projectAfter } from "../draft/draft.ts";
import { Needs } from "../draft/needs.ts";
import { EditError } from "../edit_error.ts";
import { saveFoldersOf } from "../save_folders.ts";
import { settle } from "./aftermath.ts";
import { doubtUnknownConcepts, newFindings, toViolations } from "./constraints.ts";
import { Forest } from "./forest.ts";
import { Locator } from "./locator.ts";
import { checkBatch } from "./notation.ts";
import { Operations } from "./operations.ts";
import type { Batch, EditAnswer, EditOptions, Operation } from "./types.ts";
import { Vocabulary } from "./vocabulary.ts";

const MODES = ["advisory", "best-effort", "strict"];

export function runBatch(batch: Batch, options: EditOptions): Promise<EditAnswer> {
  const { operations } = checkBatch(batch);
  return editWith(() => operations, options);
}

/** `operationsFor` runs under the lock, so what it reads stays true until the save. */
export async function editWith(
  operationsFor: (where: OpenOptions) => readonly Operation[] | Promise<readonly Operation[]>,
  options: EditOptions,
): Promise<EditAnswer> {
  const { constraints = "best-effort", dryRun, projectRoot, libraries, mpsHome, pathVariables } = options;
  if (!MODES.includes(constraints)) {
    throw new UsageError(`constraints must be ${listOf(MODES, "or")}, not ${quote(String(constraints))}`);
  }
  const root = configure({ projectRoot, libraries, mpsHome, pathVariables }).root!;
  const where = { projectRoot: root, libraries, mpsHome, pathVariables };
  const work = async (): Promise<[EditAnswer, FileChange[]]> => {
    const operations = await operationsFor(where);
    if (operations.length > 0) return apply(await loadProject(where), operations, constraints);
    return [{ status: "ok", saved: false, created: {}, violations: [], warnings: [], files: [] }, []];
  };
  return await (dryRun ? withDryRun : withSave)(saveFoldersOf(root), async (stage) => {
    const [answer, changes] = await work();
    if (answer.status === "ok") stage(changes);
    return { ...answer, saved: answer.status === "ok" && !dryRun };
  });
}

async function apply(
  project: Project,
  operations: readonly Operation[],
  mode: EditOptions["constraints"],
): Promise<[EditAnswer, FileChange[]]> {
  // Any edit is checked against its importers, and a concept's short name is looked up in all registries.
  const hasShortName = operations.some((each) => "concept" in each && each.concept?.includes(".") === false);
  project.survey(hasShortName ? "head" : "imports");
  const draft = new Draft(project), forest = new Forest(draft), locator = new Locator(forest);
  const editor = new Operations(forest, locator, new Vocabulary(forest));
  for (const operation of operations) {
    forest.operation++;
    try {
      editor.apply(operation);
    } catch (error) {
      if (!(error instanceof EditError || error instanceof QueryError)) throw error;
      const message = `operation ${forest.operation} (${operation.op}): ${error.message}`;
      throw new EditError(error.code, message, error.candidates, forest.operation);
    }
  }
  await settle(forest, new Needs(draft, (message) => forest.doubt(message)));
  const changes = draft.changes(), after = projectAfter(project, changes);
  const findings = await newFindings(project, after, changes);
  doubtUnknownConcepts(forest, after);
  const violations = toViolations(findings.filter(({ severity }) => severity === "error"), forest);
  const warnings = findings.filter(({ severity }) => severity === "warning").map(({ file, location, code, message }) =>
    `${file}${location ? `:${location.line}:${location.column}` : ""}: ${code}: ${message}`
  );
  for (const [message, operation] of forest.doubts) {
    if (mode === "strict") violations.push({ operation, constraint: "unchecked", message });
    else warnings.push(message);
  }
  const created = [...locator.aliases].flatMap(([alias, node]) => {
    const model = forest.modelOf(node);
    return model ? [[alias, formatNodeReference(model.reference, decimalOf(node.id))]] : [];
  });
  const isBlocked = violations.length > 0 && mode !== "advisory";
  return [{
    status: isBlocked ? "failed" : "ok",
    saved: false,
    created: Object.fromEntries(isBlocked ? [] : created),
    violations,
    warnings: [...forest.warnings, ...warnings],
    files: changes.map(({ path }) => project.show(path)).sort(),
  }, changes];
}
