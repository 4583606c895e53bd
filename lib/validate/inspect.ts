// Finds and checks the targets of `validate`.
import { checkFiles, isFullyRead } from "../checks/model.ts";
import type { Listings } from "../files/file_system.ts";
import { Pool } from "../files/pool.ts";
import type { Skipped } from "../files/select.ts";
import { resolveTarget, type Target } from "../files/targets.ts";
import { lazy } from "../lazy.ts";
import { withSlashes } from "../paths.ts";
import { type FileIndex, keepRows, nodeCountOf } from "../read/file_index.ts";
import type { ValidateOptions } from "./options.ts";
import type { Inspection, Outcome } from "./outcome.ts";

/** The targets come as they are found, each once, and `skipped` fills up on the way. */
export interface Selection {
  paths: readonly string[];
  targets: Iterable<Target>;
  skipped: Skipped;
  /** The folders that were searched, if a project will be. */
  listings?: Listings;
}

export async function select(paths: readonly string[], options: ValidateOptions): Promise<Selection> {
  const skipped = { passedOver: new Set<string>() };
  const listings: Listings | undefined = hasLayers(options) ? new Map() : undefined;
  const found = options.recursive || options.changedFiles || options.wholeModel
    ? (await lazy<typeof import("../files/select.ts")>("../files/select.ts", import.meta))
      .selectTargets(paths, { ...options, listings }, skipped)
    : paths.map((path) => resolveTarget(withSlashes(path)));
  return { paths, targets: withoutRepeats(found), skipped, listings };
}

function hasLayers({ layers }: ValidateOptions): boolean {
  return layers?.some((layer) => layer !== "structural") ?? false;
}

function* withoutRepeats(targets: Iterable<Target>): Generator<Target> {
  const seen = new Set<string>();
  for (const target of targets) if (seen.size < seen.add(target.realPath).size) yield target;
}

export async function inspect(
  { paths, targets, skipped, listings }: Selection,
  options: ValidateOptions,
): Promise<Inspection> {
  const inspection = hasLayers(options)
    ? await (await lazy<typeof import("./layers.ts")>("./layers.ts", import.meta)).inspectLayers(
      paths,
      [...targets],
      options,
      listings,
    )
    : { outcomes: await scan(targets, options) };
  return { ...inspection, counts: { passedOver: skipped.passedOver.size } };
}

/**
 * The structural checks alone. No bytes or rows are kept, so memory stays flat. A model with a fault is read once more
 * and checked again, since its messages need its text.
 */
async function scan(targets: Iterable<Target>, { jobs, onProgress }: ValidateOptions): Promise<Outcome[]> {
  const pool = new Pool({ threads: jobs });
  const outcomes: Outcome[] = [];
  const faulty = new Map<number, Target>();
  let total = 0, finished = 0;

  const finish = (target: Target, slot: number, indexes: FileIndex[]): void => {
    checkFiles(target, indexes, () => faulty.set(slot, target));
    const nodes = indexes.reduce((sum, index) => sum + nodeCountOf(index), 0);
    const { name, kind, files: { length: files } } = target;
    outcomes[slot] = {
      target: name,
      kind,
      files,
      nodes,
      complete: isFullyRead(target, indexes),
      isRead: true,
      findings: [],
    };
  };

  try {
    for (const target of targets) {
      const slot = outcomes.length++;
      const indexes: FileIndex[] = new Array(target.files.length);
      let missing = indexes.length;
      total += missing;
      if (missing === 0) finish(target, slot, indexes);
      pool.add(target.files, ({ index }, position) => {
        indexes[position] = index;
        if (--missing > 0) keepRows(index);
        else finish(target, slot, indexes.splice(0));
        finished++;
        onProgress?.(finished, total);
      });
      if (pool.isBehind) await pool.catchUp();
    }
    await pool.finish();
  } finally {
    pool.close();
  }
  if (faulty.size === 0) return outcomes;
  const { inspectAlone } = await lazy<typeof import("./alone.ts")>("./alone.ts", import.meta);
  for (const [slot, target] of faulty) outcomes[slot] = inspectAlone(target);
  return outcomes;
}
