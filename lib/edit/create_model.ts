import { checkOptions, demand, SWITCH, TEXT, WRITING_DEMANDS } from "../demands.ts";
import { lazy } from "../lazy.ts";
import type { CreatedModel, CreateModelOptions } from "./create_model_run.ts";

export type { CreatedModel, CreateModelOptions };

/**
 * Makes an empty model in the first model root of a module. A name that starts with a dot is joined to the module's.
 * Throws an `EditError` if the module is unknown or the name is taken, and a `SaveError` if saving fails.
 */
export async function createModel(
  module: string,
  name: string,
  options: CreateModelOptions = {},
): Promise<CreatedModel> {
  demand("the module", module, TEXT);
  demand("the name", name, TEXT);
  checkOptions(options, { ...WRITING_DEMANDS, filePerRoot: SWITCH });
  const run = await lazy<typeof import("./create_model_run.ts")>("./create_model_run.ts", import.meta);
  return run.runCreateModel(module, name, options);
}
