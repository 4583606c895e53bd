import { type Stage, withDryRun, withSave } from "../files/save.ts";
import { SaveError } from "../files/save_error.ts";
import { compareText } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import type { FormatOptions, FormatReport } from "./format_report.ts";
import type { Formatted } from "./format_model.ts";
import { selectModels } from "./format_select.ts";
import { formatModels } from "./format_threads.ts";
import { withListedModules } from "./save_folders.ts";

export async function runFormat(paths: readonly string[], options: FormatOptions): Promise<FormatReport> {
  if (paths.length === 0) {
    throw new UsageError("pass a model or a folder to format, such as .");
  }
  const { models, refused, folders, binaryModels } = selectModels(paths, options.projectRoot);
  const saved = !options.check && !options.dryRun;
  const files: string[] = [];
  const totals = { models: 0, files: 0, binaryModels };
  const receive = (model: Formatted, stage?: Stage): void => {
    if ("message" in model) return void refused.push(model);
    try {
      stage?.(model.changes);
    } catch (error) {
      if (!(error instanceof SaveError) || error.kind !== "refused") throw error;
      return void refused.push({ file: error.path, message: error.reason });
    }
    for (const { path } of model.changes) files.push(path);
    totals.models++;
    totals.files += model.files;
  };
  // Whether a file is in form does not depend on whether it may be written.
  if (options.check) await formatModels(models, receive);
  else {
    await (saved ? withSave : withDryRun)(
      [...new Set(folders)].map(withListedModules),
      (stage) => formatModels(models, (model) => receive(model, stage)),
    );
  }
  refused.sort((a, b) => compareText(a.file, b.file));
  const failed = refused.length > 0 || (options.check && files.length > 0);
  return { status: failed ? "failed" : "ok", saved, files: files.sort(), refused, totals };
}
