// `mops.json`, in which a project states its libraries and its policy once.
import { isObject } from "../demands.ts";
import { statIfPresent } from "../files/file_system.ts";
import { readText } from "../files/text_file.ts";
import type { Severity } from "../findings/report.ts";
import { nearNames } from "../near_names.ts";
import { parseJson } from "../json_text.ts";
import { joinPath } from "../paths.ts";
import { listOf, messageOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";

export const SETTINGS_FILE = "mops.json";
const VERSION = 1;
const LEVELS = ["error", "warning", "info", "off"];

/** Its paths lead from the project's root, and may start with a path variable. */
export interface Settings {
  libraries?: string[];
  mpsHome?: string;
  pathVariables?: Record<string, string>;
  exclude?: string[];
  severity?: Record<string, Severity | "off">;
}

const isText = (value: unknown): boolean => typeof value === "string" && value !== "";
const isList = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

const FIELDS: Record<keyof Settings, [wanted: string, fits: (value: unknown) => boolean]> = {
  libraries: ["a list of folders", isList],
  mpsHome: ["a folder", isText],
  pathVariables: ["an object from names to folders", (value) => isObject(value) && Object.values(value).every(isText)],
  exclude: ["a list of globs", isList],
  severity: [
    `an object from codes to ${listOf(LEVELS, "or")}`,
    (value) => isObject(value) && Object.values(value).every((level) => LEVELS.includes(level as string)),
  ],
};

/** Empty for a project without the file. */
export function readSettings(root: string): Settings {
  const file = joinPath(root, SETTINGS_FILE);
  if (!statIfPresent(file)) return {};
  const refuse = (reason: string): UsageError => new UsageError(`the settings file ${quote(file, Infinity)} ${reason}`);
  const text = readText(file, "settings file");
  let parsed: unknown;
  try {
    parsed = parseJson(text);
  } catch (error) {
    throw refuse(`is not JSON: ${messageOf(error)}`);
  }
  if (!isObject(parsed)) throw refuse("must hold one object");
  const { version, ...settings } = parsed;
  if (typeof version === "number" && version > VERSION) throw refuse(`has version ${version}, and needs a newer mops`);
  if (version !== VERSION) throw refuse(`must have "version": ${VERSION}`);
  for (const [key, value] of Object.entries(settings)) {
    if (!Object.hasOwn(FIELDS, key)) {
      const [near] = nearNames(key, Object.keys(FIELDS));
      const hint = near ? `did you mean ${quote(near)}?` : `it takes ${listOf(Object.keys(FIELDS), "and")}`;
      throw refuse(`has the unknown key ${quote(key)}; ${hint}`);
    }
    const [wanted, fits] = FIELDS[key as keyof Settings];
    if (!fits(value)) throw refuse(`must give ${quote(key)} as ${wanted}`);
  }
  return settings;
}
