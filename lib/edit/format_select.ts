// From the paths that were given to the models to format, and the folders that may be written.
import { realPath, statIfPresent } from "../files/file_system.ts";
import { LOCK_NAME } from "../files/save_lock.ts";
import { isInside } from "../files/save_paths.ts";
import { resolveTarget, type Target } from "../files/targets.ts";
import { findUpward } from "../files/upward.ts";
import { walk } from "../files/walk.ts";
import { plainMessage } from "../findings/catalogue.ts";
import { baseName, folderOf, joinPath, withSlashes } from "../paths.ts";
import { checkProjectRoot } from "../project/roots.ts";
import { isBinaryModel } from "../read/file_index.ts";
import { lowerFirst } from "../text.ts";
import { HEADER_NAME } from "../tree/tree.ts";
import type { RefusedModel } from "./format_report.ts";

export interface FormatSelection {
  /** The `.mps` or `.model` file of each, once. */
  models: string[];
  refused: RefusedModel[];
  folders: string[];
  binaryModels: number;
}

export function selectModels(paths: readonly string[], projectRoot: string | undefined): FormatSelection {
  const selection: FormatSelection = { models: [], refused: [], folders: [], binaryModels: 0 };
  const root = projectRoot === undefined ? undefined : realPath(checkProjectRoot(projectRoot));
  const seen = new Set<string>();
  for (const path of paths.map(withSlashes)) {
    const info = statIfPresent(path);
    const folder = info?.isDirectory ? path : folderOf(path);
    const top = root ?? findUpward(folder, ".mps") ?? realPath(folder);
    const other = (path: string): void => {
      // A project further down has its own lock, and so has a folder in which a save was killed.
      const isLocked = baseName(path) === ".mps" || baseName(path) === LOCK_NAME;
      if (isLocked && isInside(top, realPath(path))) selection.folders.push(folderOf(path));
    };
    const isRootFile = info?.isFile && path.endsWith(".mpsr");
    const targets = info?.isDirectory ? [...walk(path, { other })] : [resolveTarget(isRootFile ? folder : path)];
    if (targets.length === 0) selection.refused.push({ file: path, message: "the folder holds no model" });
    else if (info) selection.folders.push(top);
    for (const target of targets) {
      const real = target.realPath, refusal = refusalOf(target);
      if (seen.has(real)) continue;
      seen.add(real);
      if (info?.isDirectory && isBinaryModel(target.path)) selection.binaryModels++;
      else if (refusal) selection.refused.push(refusal);
      else selection.models.push(target.kind === "standalone" ? target.path : joinPath(target.path, HEADER_NAME));
    }
  }
  return selection;
}

function refusalOf({ path, faults: [fault] }: Target): RefusedModel | undefined {
  if (!fault && isBinaryModel(path)) return { file: path, message: "it is a binary model, which mops does not write" };
  return fault && { file: fault.file, message: lowerFirst(plainMessage(fault)) };
}
