// The jobs and inputs that several tables share.
import { join } from "node:path";
import { folderWith } from "../support/run.ts";

export function validation(target, options = {}) {
  const flags = Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    return value === true ? [flag] : [flag, String(value)];
  });
  return { args: ["validate", ...flags, target], call: ["validate", [target], options] };
}

/** A dry run does all but the renaming of files, and leaves the project as the next run needs it. */
export function editing(projectRoot, batch) {
  const file = join(folderWith({ "batch.json": JSON.stringify(batch) }), "batch.json");
  return {
    args: ["--project-root", projectRoot, "edit", "model", "--dry-run", "--file", file],
    call: ["edit", file, { projectRoot, dryRun: true }],
  };
}

export const sizeOf = ({ files }) => files.reduce((sum, { path }) => sum + Deno.statSync(path).size, 0);
export const best = (items, score) => items.reduce((a, b) => score(b) > score(a) ? b : a);
export const nearest40kB = (models) =>
  best(models.filter(({ kind }) => kind === "standalone"), (model) => -Math.abs(sizeOf(model) - 40_000));
