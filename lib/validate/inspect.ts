// Finds, indexes and checks the targets. What comes out is facts; `validate` turns them into a report.
import { type CheckedTarget, checkModel } from "../checks/model.ts";
import type { Coverage } from "../findings/report.ts";
import { keepRows } from "../read/file_index.ts";
import type { IndexedFile } from "../files/model_file.ts";
import { Pool } from "../files/pool.ts";
import { resolveTarget, type Target, TargetSet } from "../files/targets.ts";
import { withSlashes } from "../paths.ts";
import type { ValidateOptions } from "./options.ts";

export interface Inspection {
  targets: CheckedTarget[];
  binaryModels?: number;
  passedOver?: number;
  coverage?: Coverage;
}

/** Unless `keepIndexes` is set, a clean model's indexes are dropped at once, which keeps memory flat. */
export async function inspect(
  paths: readonly string[],
  options: ValidateOptions,
  keepIndexes: boolean,
): Promise<Inspection> {
  const pool = new Pool(options.jobs);
  try {
    return await inspectIn(paths, options, pool, keepIndexes);
  } finally {
    pool.close();
  }
}

async function inspectIn(
  paths: readonly string[],
  options: ValidateOptions,
  pool: Pool,
  keepIndexes: boolean,
): Promise<Inspection> {
  const inspection: Inspection = { targets: [] };
  const layered = options.layers?.some((layer) => layer !== "structural");
  const seen = new TargetSet();
  let total = 0, finished = 0;

  const add = (target: Target): void => {
    if (seen.add(target) !== undefined) return;
    const slot = inspection.targets.length++;
    const files: IndexedFile[] = new Array(target.files.length);
    let missing = files.length;
    total += missing;
    if (missing === 0) inspection.targets[slot] = checkModel(target, files);
    pool.add(target.files, (file, position) => {
      files[position] = file;
      if (--missing === 0) inspection.targets[slot] = checkModel(target, files);
      if (missing > 0 || keepIndexes || layered || inspection.targets[slot].problems.length > 0) keepRows(file.index);
      else files.length = 0;
      finished++;
      options.onProgress?.(finished, total);
    });
  };

  const binaryModels = new Set<string>(), passedOver = new Set<string>();
  const targets = options.recursive || options.changedFiles || options.wholeModel
    ? await (await import("../files/select.ts")).selectTargets(paths, options, { binaryModels, passedOver })
    : paths.map((path) => resolveTarget(withSlashes(path)));
  for (const target of targets) {
    add(target);
    if (pool.isBehind) await pool.catchUp();
  }
  inspection.binaryModels = binaryModels.size;
  inspection.passedOver = passedOver.size;
  await pool.finish();
  if (layered) {
    inspection.coverage = await (await import("./layers.ts")).runLayers(paths, inspection.targets, options, pool);
  }
  return inspection;
}
