// A run of `merge`: from three paths to the merged file.
import { realPath } from "../files/file_system.ts";
import { writeNew } from "../files/save_write.ts";
import { asSaveError } from "../files/save_error.ts";
import { lazy } from "../lazy.ts";
import type { FeatureEntry } from "../tree/entries.ts";
import { kindOfContent, kindOfPath } from "./file_kinds.ts";
import { mergeModel } from "./merge_model.ts";
import { type MergedFile, type MergeOptions, type MergeReport, Unmergeable } from "./merge_report.ts";
import { mapVersions, type Versions } from "./sides.ts";
import { readOperand } from "./stored_versions.ts";

export async function runMerge(paths: Versions<string>, options: MergeOptions): Promise<MergeReport> {
  const path = options.path ?? paths.ours, files = mapVersions(paths, readOperand);
  let merged: MergedFile, textMerge: string | undefined;
  try {
    merged = await mergeFiles(files, path);
  } catch (error) {
    if (!(error instanceof Unmergeable)) throw error;
    textMerge = error.message;
    merged = await (await lazy<typeof import("./merge_text.ts")>("./merge_text.ts", import.meta)).mergeText(
      paths,
      files,
    );
  }
  replace(paths.ours, merged.bytes);
  const { conflicts } = merged;
  return { status: conflicts.length > 0 ? "conflict" : "merged", path, ...textMerge && { textMerge }, conflicts };
}

/** Throws `Unmergeable`. */
export async function mergeFiles(files: Versions<Uint8Array>, path: string): Promise<MergedFile> {
  const kind = kindOfPath(path) ?? kindOfContent(files.ours);
  if (kind === "descriptor") {
    return (await lazy<typeof import("./merge_descriptor.ts")>("./merge_descriptor.ts", import.meta)).mergeDescriptor(
      files,
    );
  }
  if (kind !== "model") throw new Unmergeable("it is neither a model nor a descriptor in XML");
  const doubtful = new Set<FeatureEntry>();
  const merged = mergeModel(files, (role) => !doubtful.add(role));
  if (doubtful.size === 0) return merged;
  const { declaredLists } = await lazy<typeof import("./declared_lists.ts")>("./declared_lists.ts", import.meta);
  const isList = declaredLists(path);
  return [...doubtful].some(isList) ? mergeModel(files, isList) : merged;
}

/** In one step, so that a failure leaves ours whole. */
function replace(path: string, bytes: Uint8Array): void {
  const real = realPath(path), temporary = `${real}.${Deno.pid}.mops`;
  try {
    const info = Deno.statSync(real);
    if (!info.isFile) throw new Error("it is not a regular file");
    writeNew(temporary, bytes, info);
    Deno.renameSync(temporary, real);
  } catch (error) {
    try {
      Deno.removeSync(temporary);
    } catch {
      // It was never made.
    }
    throw asSaveError(path, error);
  }
}
