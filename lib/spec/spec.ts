// Reads a spec and checks all of it, so that a mistake shows before anything runs.
import { checkGlob } from "../files/exclude.ts";
import { checkProjectRoot } from "../project/roots.ts";
import { findViolation, type Path, unknownName } from "../json_schema.ts";
import { folderOf, normalize, resolve, withSlashes } from "../paths.ts";
import { readBaseline, readText } from "../files/text_file.ts";
import { messageOf, quote } from "../text.ts";
import type { ValidateOptions } from "../validate/options.ts";
import { checkBaseline, checkSeverity } from "../validate/policy.ts";
import type { Location } from "../xml/line_map.ts";
import { SCRIPT_DEFAULTS, type ScriptLanguage, SPEC_SCHEMA } from "./schema.ts";
import { YamlFile } from "./yaml.ts";

export interface Script {
  name: string;
  language: ScriptLanguage;
  source: string;
  execution_phase: "before" | "after";
  required: boolean;
  timeout_seconds: number;
  memory_limit_mb: number;
}

export interface LocatedScript extends Script {
  file: string;
  /** Where a line of the script, or else the script, stands in the spec. */
  locate(line?: number): Location;
}

/** Its paths lead from the working folder. */
export interface Test {
  name: string;
  targets: readonly string[];
  options: ValidateOptions;
  scripts: LocatedScript[];
}

type Input = Omit<ValidateOptions, "baseline"> & { targets?: string[]; baseline?: string };

interface StoredSpec {
  validation_scripts?: Script[];
  tests: { name: string; input?: Input; validation_scripts?: string[] }[];
}

/** With `targetsNeeded`, each test must name targets of its own. */
export function readSpec(path: string, targetsNeeded: boolean): Test[] {
  const file = new YamlFile(withSlashes(path), readText(path, "spec"));
  const violation = findViolation(SPEC_SCHEMA, file.value, "the spec");
  if (violation) throw file.error(...violation);
  const spec = file.value as StoredSpec;
  const scripts = (spec.validation_scripts ?? []).map((script, position) => toScript(file, script, position));
  const scriptNames = scripts.map(({ name }) => name);
  rejectRepeats(file, "script", scriptNames, (position) => ["validation_scripts", position, "name"]);
  rejectRepeats(file, "test", spec.tests.map(({ name }) => name), (position) => ["tests", position, "name"]);

  return spec.tests.map(({ name, input = {}, validation_scripts }, test) => {
    const used = validation_scripts ?? [];
    const placeOfUse = (position: number): Path => ["tests", test, "validation_scripts", position];
    const stranger = used.find((name) => !scriptNames.includes(name));
    if (stranger !== undefined) {
      throw file.error(
        placeOfUse(used.indexOf(stranger)),
        unknownName(`script ${quote(stranger)}`, stranger, scriptNames),
      );
    }
    rejectRepeats(file, "script", used, placeOfUse);
    const place = ["tests", test, "input"];
    if (targetsNeeded && !input.targets?.length) {
      throw file.error(place, `test ${quote(name)} has no targets; list them in its input, or pass them to mops`);
    }
    return { name, ...readInput(file, place, input), scripts: used.map((name) => scripts[scriptNames.indexOf(name)]) };
  });
}

function toScript(file: YamlFile, script: Script, position: number): LocatedScript {
  const place = ["validation_scripts", position];
  const locate = (line?: number): Location =>
    line
      ? file.locateLine([...place, "source"], Math.min(line, script.source.trimEnd().split("\n").length))
      : file.locate(place);
  return { ...SCRIPT_DEFAULTS, ...script, file: file.path, locate };
}

function rejectRepeats(file: YamlFile, what: string, names: string[], placeOf: (position: number) => Path): void {
  const repeat = names.findIndex((name, position) => names.indexOf(name) < position);
  if (repeat < 0) return;
  const { line } = file.locate(placeOf(names.indexOf(names[repeat])));
  throw file.error(placeOf(repeat), `duplicate ${what} name ${quote(names[repeat])}; the first is on line ${line}`);
}

function readInput(file: YamlFile, place: Path, input: Input): Pick<Test, "targets" | "options"> {
  const folder = folderOf(file.path);
  const fromSpec = (path: string): string => resolve(folder, withSlashes(path));
  const checked = <Result>(keys: Path, read: () => Result): Result => {
    try {
      return read();
    } catch (error) {
      throw file.error([...place, ...keys], messageOf(error));
    }
  };
  const { targets, exclude, layers, projectRoot, baseline, ...rest } = input;
  const options: ValidateOptions = rest;
  for (const [code, level] of Object.entries(options.severity ?? {})) {
    checked(["severity", code], () => checkSeverity(code, level));
  }
  if (layers) options.layers = layers;
  if (projectRoot) options.projectRoot = checked(["projectRoot"], () => checkProjectRoot(fromSpec(projectRoot)));
  // A glob may match anywhere below a target, or lead from the spec.
  const literalFolder = folder.replace(/[*?[\]{}!\\]/g, "\\$&");
  const readings = (glob: string): string[] => [`**/${normalize(glob)}`, resolve(literalFolder, glob)];
  exclude?.forEach((glob, position) => checked(["exclude", position], () => checkGlob(glob)));
  if (exclude) options.exclude = exclude.flatMap(readings);
  if (baseline) options.baseline = checked(["baseline"], () => checkBaseline(readBaseline(fromSpec(baseline))));
  return { targets: (targets ?? []).map(fromSpec), options };
}
