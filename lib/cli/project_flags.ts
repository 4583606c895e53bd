// The global options that say where a project and its libraries are.
import type { OpenOptions } from "../project/open.ts";
import { quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";

export interface ProjectFlags {
  projectRoot?: string;
  mpsHome?: string;
  library?: string[];
  pathVariable?: string[];
}

export function toOpenOptions(
  { projectRoot, mpsHome, library, pathVariable = [] }: ProjectFlags,
): Omit<OpenOptions, "exclude" | "store"> {
  const pairs = pathVariable.map((setting) => {
    const [name, folder] = setting.split(/=(.*)/s);
    if (!name || !folder) throw new UsageError(`--path-variable takes NAME=DIR, not ${quote(setting, Infinity)}`);
    return [name, folder];
  });
  return { projectRoot, mpsHome, libraries: library, pathVariables: Object.fromEntries(pairs) };
}
