// What a spec may hold. The same JSON Schema checks a spec and serves editors.
import { MAX_THREADS } from "../files/pool.ts";
import { mapping, type Schema } from "../json_schema.ts";
import { LEVELS } from "../validate/policy.ts";
import { LAYERS } from "../validate/request.ts";

const LANGUAGES = ["javascript", "lua", "python"] as const;
export type ScriptLanguage = (typeof LANGUAGES)[number];

export const SCRIPT_DEFAULTS = {
  execution_phase: "after",
  required: true,
  timeout_seconds: 10,
  memory_limit_mb: 512,
} as const;

function text(description?: string): Schema {
  return { type: "string", minLength: 1, description };
}

function list(items: Schema, description: string): Schema {
  return { type: ["array", "null"], items, description };
}

function flag(description: string): Schema {
  return { type: "boolean", description };
}

export const SCRIPT_SCHEMA: Schema = mapping({
  name: text("Tests refer to the script by it, and it is the source of its findings."),
  language: { enum: LANGUAGES, description: "JavaScript is QuickJS, Lua is 5.4, and Python is CPython 3.14." },
  source: text("The script; see `mops explain scripts`."),
}, {
  description: { type: "string" },
  execution_phase: {
    enum: ["before", "after"],
    default: SCRIPT_DEFAULTS.execution_phase,
    description: "Only an after script sees the test's report.",
  },
  required: {
    ...flag("A required script's findings are errors, and an optional one's are warnings."),
    default: SCRIPT_DEFAULTS.required,
  },
  timeout_seconds: { type: "number", minimum: 0.01, maximum: 86_400, default: SCRIPT_DEFAULTS.timeout_seconds },
  memory_limit_mb: { type: "integer", minimum: 32, maximum: 2048, default: SCRIPT_DEFAULTS.memory_limit_mb },
});

const input = mapping({}, {
  targets: list(text(), "Models, or with recursive folders. Paths are relative to the spec."),
  recursive: flag("Check every model in and below the folders among the targets."),
  exclude: list(text(), "Globs for paths to leave out of a search or file list."),
  wholeModel: flag("Check the whole model of each root file."),
  layers: list({ enum: LAYERS }, "Further checks."),
  projectRoot: text("The folder whose models the layers know."),
  baseline: text("An earlier --json report, whose findings are excused."),
  severity: {
    type: "object",
    additionalProperties: { enum: LEVELS },
    description: "Another severity for some codes.",
  },
  failOn: { enum: ["error", "warning"], description: "The lowest severity that fails the test." },
  maxFindings: { type: "integer", minimum: 0, description: "List at most this many of the test's findings." },
  jobs: { type: "integer", minimum: 1, maximum: MAX_THREADS, description: "The number of threads." },
});

export const INPUT_KEYS: string[] = Object.keys(input.properties!);

const test = mapping({ name: text("Names the test in the report.") }, {
  description: { type: "string" },
  input,
  validation_scripts: list(text(), "The names of the scripts to run."),
});

export const SPEC_SCHEMA: Schema & { $schema: string; title: string } = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "mops spec",
  ...mapping({ tests: { type: "array", items: test, minItems: 1, description: "Each is a validation run." } }, {
    validation_scripts: list(SCRIPT_SCHEMA, "The scripts that tests may name."),
  }),
};
