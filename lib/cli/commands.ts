// Every command with its options. Each loads its code only when it runs.
import type { Streams } from "./streams.ts";

export interface Option {
  brief: string;
  /** The placeholder of its value; without one, the option is a switch. */
  value?: string;
  choices?: readonly string[];
  repeatable?: true;
}

/** Runs with the parsed options, named in camel case, and the other arguments. Returns the exit status. */
// deno-lint-ignore no-explicit-any -- each command declares the type of its own options
export type Handler = (options: any, operands: string[], streams: Streams) => number | Promise<number>;

export interface Command {
  brief: string;
  details?: string;
  /** Placeholder and description of the arguments, if it takes any. */
  operands?: [string, string];
  options?: Record<string, Option>;
  load(): Promise<Handler>;
}

export const COMMANDS: Record<string, Command> = {
  validate: {
    brief: "Check models for faults that MPS refuses or silently damages",
    details: "Exit status: 0 without errors, 1 with errors, 2 for misuse. No file is ever changed.",
    operands: ["TARGET", "A .mps file, a folder that holds .model, or a .mpsr file"],
    options: {
      json: { brief: "Short for --format json" },
      format: { brief: "The form of the report", choices: ["text", "json", "sarif", "github", "junit"] },
      recursive: { brief: "Check every model in and below the given folders" },
      exclude: { brief: "Leave matching paths out of a search or file list", value: "GLOB", repeatable: true },
      filesFrom: { brief: "Check the models in a list of paths, such as git prints; - is stdin", value: "FILE" },
      wholeModel: { brief: "Check the whole model of each root file" },
      layers: { brief: "Further checks, separated by commas: project, semantic", value: "LIST", repeatable: true },
      projectRoot: { brief: "The project; by default the nearest folder upward that holds .mps", value: "PATH" },
      baseline: { brief: "Excuse the findings in an earlier --json report", value: "REPORT" },
      severity: { brief: "Make a code an error, warning, info or off", value: "CODE=LEVEL", repeatable: true },
      failOn: { brief: "The lowest severity that fails the run", choices: ["error", "warning"] },
      maxFindings: { brief: "List at most this many findings; totals still cover all", value: "N" },
      jobs: { brief: "The number of threads; by default it follows the size of the job", value: "N" },
    },
    load: async () => (await import("./commands/validate.ts")).runValidate,
  },
  explain: {
    brief: "Explain a finding code or a topic; without one, list them all",
    operands: ["TOPIC", "A finding code or a topic"],
    options: { schema: { brief: "Print the JSON Schema of the report" } },
    load: async () => (await import("./commands/help.ts")).runExplain,
  },
  skill: {
    brief: "Print a SKILL.md that teaches a coding agent to use mops",
    load: async () => (await import("./commands/help.ts")).runSkill,
  },
};
