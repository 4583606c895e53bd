// Every command with its options. The code of "get node" is `run` in commands/get_node.ts, and only it loads that.
import type { Streams } from "./streams.ts";

export interface Option {
  brief: string;
  /** The placeholder of its value; without one, the option is a switch. */
  value?: string;
  choices?: readonly string[];
  repeatable?: true;
}

/** The options that were given, named in camel case. */
export type Options = Record<string, true | string | string[]>;

/** What a command may do besides reading. */
export type Need = "write" | "git" | "git if granted";

/** Runs with the options and the other arguments. Returns the exit status. */
// deno-lint-ignore no-explicit-any -- each command declares the type of its own options
export type Handler = (options: any, operands: string[], streams: Streams) => number | Promise<number>;

export interface Command {
  brief: string;
  details?: string;
  /** Usage and description of the arguments, if it takes any. */
  operands?: [string, string];
  options?: Record<string, Option>;
  /** Whether `--` stays among the operands, to part two kinds of them. */
  keepsSeparator?: true;
  /** It gives up all other permissions as it starts. A function lets `--check`, say, do without writing. */
  needs: readonly Need[] | ((options: Options, operands: string[]) => readonly Need[]);
}

/** These may also stand before or between the words of a command. */
export const GLOBAL_OPTIONS: Record<string, Option> = {
  projectRoot: { brief: "The project; by default the nearest folder upward that holds .mps", value: "PATH" },
  mpsHome: { brief: "An installation of MPS, whose languages are then known; by default MPS_HOME", value: "DIR" },
  library: { brief: "A folder of jars or modules that the project uses", value: "DIR", repeatable: true },
  pathVariable: { brief: "The folder that ${NAME} stands for in a path", value: "NAME=DIR", repeatable: true },
  refsAsUrls: { brief: "In the rows of list and find, print node references as MPS URLs" },
};

const JSON_OPTION: Option = { brief: "Print JSON" };
const FULL_CONCEPT: Option = { brief: "Print qualified concept names" };
const NODE: [string, string] = [
  "NODE_REFERENCE | MODEL ID",
  "A node reference, or a model (name, reference or path) and a node ID",
];
const SCOPE = "A trailing `in SEGMENT...` narrows the search; see `mops explain scope`.";
const FIND_OPTIONS: Record<string, Option> = {
  limit: { brief: "At most this many matches; by default 100, and 0 for all", value: "N" },
  refsOnly: { brief: "Print only node references, one per line" },
  fullConcept: FULL_CONCEPT,
  json: JSON_OPTION,
};
const REPORT_OPTIONS: Record<string, Option> = {
  json: { brief: "Short for --format json" },
  format: { brief: "The form of the report", choices: ["text", "json", "sarif", "github", "junit"] },
  exclude: { brief: "Leave matching paths out of a search or file list", value: "GLOB", repeatable: true },
  filesFrom: { brief: "Check the models in a list of paths, such as git prints; - is stdin", value: "FILE" },
  baseline: { brief: "Excuse the findings in an earlier --json report; - is stdin", value: "REPORT" },
  severity: { brief: "Make a code an error, warning, info or off", value: "CODE=LEVEL", repeatable: true },
  failOn: { brief: "The lowest severity that fails the run", choices: ["error", "warning"] },
  maxFindings: { brief: "List at most this many findings; totals still cover all", value: "N" },
  jobs: { brief: "The number of threads; by default it follows the size of the job", value: "N" },
};

const EDIT_OPTIONS: Record<string, Option> = {
  constraints: {
    brief: "New errors block the edit, unless advisory; strict also blocks what cannot be checked",
    choices: ["advisory", "best-effort", "strict"],
  },
  dryRun: { brief: "Write nothing; answer as if the edit were made" },
};

export const ALIASES: Record<string, string> = { ls: "list" };

export const COMMANDS: Record<string, Command> = {
  check: {
    brief: "Find every fault that a project's files can show",
    details: "Exit status: 0 without errors, 1 with errors, 2 for misuse. No file is ever changed.",
    operands: ["[PATH...]", "Models, modules or folders, with what depends on them; by default the project"],
    options: {
      since: { brief: "Report only what the working tree has and this git revision has not", value: "REV" },
      staged: { brief: "Report only what git's index has and HEAD has not" },
      commit: { brief: "Report only what this commit has and its pushed ancestors have not", value: "REV" },
      ...REPORT_OPTIONS,
    },
    needs: ({ since, staged, commit }) => since ?? staged ?? commit ? ["git"] : [],
  },
  validate: {
    brief: "Check models for faults that MPS refuses or silently damages",
    details: "Exit status: 0 without errors, 1 with errors, 2 for misuse. No file is ever changed.",
    operands: ["TARGET...", "A .mps file, a folder that holds .model, or a .mpsr file"],
    options: {
      ...REPORT_OPTIONS,
      recursive: { brief: "Check every model in and below the given folders" },
      wholeModel: { brief: "Check the whole model of each root file" },
      layers: { brief: "Further checks, separated by commas: project, semantic", value: "LIST", repeatable: true },
      spec: { brief: "Run the tests and scripts of a YAML spec; given targets narrow its tests", value: "FILE" },
    },
    needs: [],
  },
  "create model": {
    brief: "Make an empty model in a module",
    operands: ["MODULE NAME", "A name that starts with a dot is joined to the module's"],
    options: {
      filePerRoot: { brief: "Store each root in a file of its own" },
      dryRun: { brief: "Write nothing; show where the model would lie" },
      json: JSON_OPTION,
    },
    needs: ({ dryRun }) => dryRun ? [] : ["write"],
  },
  fix: {
    brief: "Repair the findings that have exactly one right repair",
    details: "Exit status: 0 if no errors remain, 1 if some do, 2 for misuse. No node or reference is ever removed.",
    operands: ["[PATH...]", "Models, modules or folders; by default the project"],
    options: { dryRun: { brief: "Write nothing; show the repairs, and what would remain" }, json: JSON_OPTION },
    needs: ({ dryRun }) => dryRun ? ["git if granted"] : ["write", "git if granted"],
  },
  format: {
    brief: "Save models as MPS would, without changing a node",
    details: "Exit status: 0 on success, 1 if a model is refused or --check finds a difference, 2 for misuse.",
    operands: ["PATH...", "A .mps file, a .model or .mpsr file for its whole model, or a folder to search"],
    options: {
      check: { brief: "Write nothing; list the files that differ, and fail if there are any" },
      dryRun: { brief: "Write nothing; list the files that would change" },
      json: JSON_OPTION,
    },
    needs: ({ check, dryRun }) => check || dryRun ? [] : ["write"],
  },
  "edit model": {
    brief: "Apply a JSON batch of operations, check the result, and save all of it or nothing",
    details: "`mops explain edit` describes the batch. Exit status: 0 if saved, 1 if an operation failed or was " +
      "blocked, 2 for a malformed batch.",
    options: { file: { brief: "The batch; by default stdin", value: "PATH" }, ...EDIT_OPTIONS },
    needs: ({ dryRun }) => dryRun ? [] : ["write"],
  },
  diff: {
    brief: "Show what changed in models and descriptors, as nodes",
    details: "Exit status: 0, or with --exit-code 1 if there are changes; 2 for misuse or a file that cannot be read.",
    operands: [
      "[REV [REV]] [-- PATH...] | FILE FILE",
      "As for git diff: nothing for the working tree, REV^! for a commit, A...B for a pull request; or two files or folders",
    ],
    keepsSeparator: true,
    options: {
      staged: { brief: "Compare with git's index in place of the working tree" },
      cached: { brief: "The same as --staged" },
      outline: { brief: "Show added and deleted nodes as outlines, and render nothing" },
      limit: { brief: "Lines of each outline; by default 10, and 0 for all", value: "N" },
      exitCode: { brief: "Exit with 1 if there are changes" },
      json: JSON_OPTION,
    },
    needs: ({ staged, cached }, operands) => !staged && !cached && areTwoFiles(operands) ? [] : ["git"],
  },
  textconv: {
    brief: "Print a model file as an outline, for git diff and git log -p to compare",
    operands: ["FILE", "Any one file of a model"],
    needs: [],
  },
  merge: {
    brief: "Merge three versions of a model file or descriptor by node, as a git merge driver",
    details: "Exit status: 0 if all merged, 1 if OURS now holds conflict markers, 2 for misuse.",
    operands: ["BASE OURS THEIRS [PATH]", "Git's %O %A %B %P. The result replaces OURS; PATH is its name."],
    options: { json: JSON_OPTION },
    needs: ["write", "git"],
  },
  "code run": {
    brief: "Run a script that queries the project and edits it by one batch",
    details: "`mops explain code` lists its functions. Exit status: 1 if it fails or its edits do, 2 for misuse.",
    operands: ["[FILE]", "A .js, .lua or .py file; by default stdin"],
    options: {
      language: { brief: "For stdin, or another extension", choices: ["javascript", "lua", "python"] },
      ...EDIT_OPTIONS,
      timeoutSeconds: { brief: "The script's time limit; by default 60", value: "N" },
      memoryLimitMb: { brief: "Its memory limit; by default 512", value: "N" },
    },
    needs: ({ dryRun }) => dryRun ? [] : ["write"],
  },
  list: {
    brief: "List the modules, models, roots or children below a target",
    operands: ["[SEGMENT...]", "A module, then a model, a root and children; see `mops explain scope`"],
    options: {
      depth: { brief: "Levels below the target, from 0 to 8; by default 1", value: "N" },
      limit: { brief: "Children shown on each level; by default 50, and 0 for all", value: "N" },
      summary: { brief: "Count the children in groups instead of listing them" },
      role: { brief: "Only a node's children in this role", value: "ROLE" },
      fullConcept: FULL_CONCEPT,
      json: JSON_OPTION,
    },
    needs: [],
  },
  "get node": {
    brief: "Print a node and its subtree as JSON",
    operands: NODE,
    options: {
      ancestry: { brief: "Include all ancestors, not only the parent" },
      depth: { brief: "Levels of children; by default all", value: "N" },
      json: { brief: "Has no effect, since the output is always JSON" },
    },
    needs: [],
  },
  "get concept": {
    brief: "Print a concept's ancestors and features, and a spec to start from",
    operands: ["CONCEPT", "Its qualified name, or a short one that is unique"],
    options: { json: JSON_OPTION },
    needs: [],
  },
  "render node": {
    brief: "Print a node in the notation of its language, or as an outline",
    details: "What only running code could show appears between ‹ and ›.",
    operands: NODE,
    options: {
      outline: { brief: "One line a node, with its role, concept, ID, properties and targets" },
      allowReflective: { brief: "Show nodes whose language is not at hand as an outline, instead of failing" },
      fullConcept: FULL_CONCEPT,
    },
    needs: [],
  },
  "find instances": {
    brief: "Find the nodes of a concept and its subconcepts",
    details: SCOPE,
    operands: ["CONCEPT [in SEGMENT...]", "A qualified name, with or without .structure, or a unique short name"],
    options: { exact: { brief: "Leave out subconcepts" }, ...FIND_OPTIONS },
    needs: [],
  },
  "find usages": {
    brief: "Find the references to a node",
    details: SCOPE,
    operands: NODE,
    options: FIND_OPTIONS,
    needs: [],
  },
  "find root-by-name": {
    brief: "Find roots by a name pattern",
    details: SCOPE,
    operands: ["PATTERN [in SEGMENT...]", "See `mops explain name-pattern`"],
    options: FIND_OPTIONS,
    needs: [],
  },
  "diagnose project": {
    brief: "Tell which of the project's modules MPS could not load, and why",
    options: { all: { brief: "Also list the modules that did not fail" }, json: JSON_OPTION },
    needs: [],
  },
  "diagnose module": {
    brief: "Tell whether MPS could load a module, down to the root causes",
    operands: ["MODULE", "Its name or reference"],
    options: { json: JSON_OPTION },
    needs: [],
  },
  "generate-ids": {
    brief: "Print random node IDs that a model does not use",
    operands: ["MODEL COUNT", "A model's name, reference or path, and the number of IDs"],
    options: { long: { brief: "Print them in decimal" } },
    needs: [],
  },
  "convert-id": {
    brief: "Print a node ID as files and as references spell it",
    operands: ["ID", "In either spelling; digits alone are decimal"],
    options: { json: JSON_OPTION },
    needs: [],
  },
  examples: {
    brief: "Show short tasks with their commands; without a topic, list the topics",
    operands: ["[TOPIC]", "A topic, or all"],
    needs: [],
  },
  explain: {
    brief: "Explain a finding code or a topic; without one, list them all",
    operands: ["[TOPIC]", "A finding code or a topic"],
    options: { schema: { brief: "Print the JSON Schema of report, spec or edit" } },
    needs: [],
  },
  skill: {
    brief: "Print a SKILL.md that teaches a coding agent to use mops",
    needs: [],
  },
};

/** Whether the operands of `diff` are no revisions: each is on the disk, or is named like a model. */
export function areTwoFiles(operands: string[]): boolean {
  return operands.length === 2 && operands.every((operand) => {
    try {
      return /^[^:]*\.(mpsr?|model)$|^\/dev\//.test(operand) || !!Deno.statSync(operand);
    } catch {
      return false;
    }
  });
}

/** The command of this name, those that it is the first word of, or, for "", all. */
export function commandsUnder(words: string): string[] {
  return Object.keys(COMMANDS).filter((name) => !words || `${name} `.startsWith(`${words} `));
}

export function fileOf(name: string): string {
  return `./commands/${name.replace(/[ -]/g, "_")}.ts`;
}

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
}
