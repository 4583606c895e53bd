// Prints the tables of docs/performance.md. It needs xmllint and GNU time.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { walk } from "../../lib/files/walk.ts";
import { findProjectRoot } from "../../lib/project/roots.ts";
import { count, shortName } from "../../lib/text.ts";
import { openProject, validate } from "../../mod.ts";
import { BOOKSHOP, folderWith, MOPS, ROOT, WRITING_MOPS } from "../support/run.ts";
import { specWith } from "../support/specs.ts";
import { batchesOf } from "./batches.ts";
import { growingInputs } from "./growth.ts";
import { measure } from "./measure.ts";
import { rulesOver } from "./rules.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    yardstick: { type: "string" },
    "mps-home": { type: "string" },
    binary: { type: "string", default: join(ROOT, "dist/mops") },
  },
});
const TABLES = { structural, features, comparing, growth, libraries };
if (positionals.length < 1 || (values.only && !TABLES[values.only])) {
  console.error(
    "Usage: deno task bench CORPUS [REPOSITORY] [--binary PATH] [--only structural|features|comparing|growth]\n" +
      "       deno task bench CORPUS [REPOSITORY] --only structural --yardstick COMMAND\n" +
      "       deno task bench PROJECT --only libraries --mps-home DIR",
  );
  Deno.exit(2);
}
const [corpus, repository = corpus] = positionals.map((path) => resolve(Deno.env.get("INIT_CWD") ?? ".", path));

const after = (first, command) => first ? ["sh", "-c", `${first}; exec "$@"`, "sh", ...command] : command;

/**
 * A job is its arguments on the command line and, if the library has it, its call there. One with a shell command to
 * run `first` may write and run git.
 */
const INTERFACES = {
  "`deno run`": ({ args, first }) => after(first, [...first ? WRITING_MOPS : MOPS, ...args]),
  Library: ({ call, first }) =>
    call &&
    after(first, [
      ...(first ? WRITING_MOPS : MOPS).slice(0, -1),
      join(ROOT, "tests/bench/library.ts"),
      JSON.stringify(call),
    ]),
  ...existsSync(values.binary) && { Binary: ({ args, first }) => after(first, [values.binary, ...args]) },
};

function validation(target, options = {}) {
  const flags = Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    return value === true ? [flag] : [flag, String(value)];
  });
  return { args: ["validate", ...flags, target], call: ["validate", [target], options] };
}

/** A dry run does all but the renaming of files, and leaves the project as the next run needs it. */
function editing(projectRoot, batch) {
  const file = join(folderWith({ "batch.json": JSON.stringify(batch) }), "batch.json");
  return {
    args: ["--project-root", projectRoot, "edit", "model", "--dry-run", "--file", file],
    call: ["edit", file, { projectRoot, dryRun: true }],
  };
}

const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const show = ({ milliseconds, megabytes }) => `${milliseconds.toFixed(0)} ms, ${megabytes} MB`;

function printHeading(title, ...cells) {
  console.log(`\n### ${title}\n`);
  printRow(...cells, ...Object.keys(INTERFACES));
  printRow(...[...cells, ...Object.keys(INTERFACES)].map(() => "---"));
}

/** One cell per interface. The yardstick is a command, or a job to run through the same interface. */
function compare(job, yardstick, runs, describe) {
  const pairs = Object.values(INTERFACES).map((via) =>
    via(job) && [via(job), yardstick.args ? via(yardstick) : yardstick]
  );
  const commands = [...new Set(pairs.filter(Boolean).flat())];
  const results = measure(commands, runs);
  const measured = pairs.map((pair) => pair?.map((command) => results[commands.indexOf(command)]));
  return { cells: measured.map((pair) => pair ? describe(...pair) : "-"), yardstick: measured[0][1] };
}

const cost = (own, other) => `${(own.milliseconds / other.milliseconds).toFixed(2)}x (${show(own)})`;
const speed = (own, other) => `${(other.milliseconds / own.milliseconds).toFixed(2)}x (${show(own)})`;
const sizeOf = ({ files }) => files.reduce((sum, { path }) => sum + Deno.statSync(path).size, 0);
const best = (items, score) => items.reduce((a, b) => score(b) > score(a) ? b : a);
const nearest40kB = (models) =>
  best(models.filter(({ kind }) => kind === "standalone"), (model) => -Math.abs(sizeOf(model) - 40_000));

function xmllint(models) {
  const paths = models.flatMap(({ files }) => files.map(({ path }) => path));
  if (paths.length === 1) return ["xmllint", "--noout", "--stream", paths[0]];
  return ["xargs", "-0", "-a", join(folderWith({ list: paths.join("\0") }), "list"), "xmllint", "--noout", "--stream"];
}

function structural() {
  const models = [...walk(corpus, {})];
  const [small, large] = [nearest40kB(models), best(models, (model) => model.files.length === 1 ? sizeOf(model) : 0)];
  const folder = best(models, ({ files }) => files.length);
  const empty = [...MOPS.slice(0, -1), join(folderWith({ "empty.ts": "" }), "empty.ts")];
  const megabytes = (models) => `${(models.reduce((sum, model) => sum + sizeOf(model), 0) / 1e6).toFixed(1)} MB`;
  printHeading("Structural checks", "Work", "Ratio", "Goal", "Yardstick");
  const row = (work, ratio, goal, ...comparison) => {
    const { cells, yardstick } = compare(...comparison);
    printRow(work, ratio, goal, show(yardstick), ...cells);
  };
  /** Against xmllint, or against the given command, which gets the same path. */
  const reading = (work, path, models, options, runs) => {
    const threads = options.jobs ?? (options.recursive ? navigator.hardwareConcurrency : 1);
    const given = values.yardstick?.replaceAll("{threads}", threads).split(" ").filter(Boolean).concat(path);
    const isSpeed = !given && options.recursive;
    const ratio = `${isSpeed ? "speed" : "time"} against ${given ? "the yardstick" : "xmllint"}`;
    row(work, ratio, "-", validation(path, options), given ?? xmllint(models), runs, isSpeed ? speed : cost);
  };
  for (
    const [name, path] of [["The corpus", corpus], ...repository === corpus ? [] : [["The repository", repository]]]
  ) {
    const all = [...walk(path, {})];
    reading(`${name}, ${megabytes(all)}`, path, all, { recursive: true }, 9);
    reading("The same, `--jobs 1`", path, all, { recursive: true, jobs: 1 }, 5);
  }
  row(
    "The corpus, `format --check`",
    "time against `validate --recursive`",
    "8x or less",
    { args: ["format", "--check", corpus], call: ["format", [corpus], { check: true }] },
    validation(corpus, { recursive: true }),
    5,
    cost,
  );
  row(
    `One model, ${(sizeOf(small) / 1000).toFixed(0)} kB`,
    "time against an empty Deno program",
    "1.5x or less",
    validation(small.path),
    empty,
    41,
    cost,
  );
  reading(`One model, ${megabytes([large])}`, large.path, [large], {}, 21);
  reading(`A folder of ${count(folder.files.length, "file")}, ${megabytes([folder])}`, folder.path, [folder], {}, 21);
}

async function features() {
  const small = nearest40kB([...walk(repository, {})]).path;
  const [root] = (await openProject(repository).getModel(small)).roots;
  const named = root.model.nodes.find(({ name }) => name) ?? root;
  const whole = (options) => validation(repository, { recursive: true, projectRoot: repository, ...options });
  const query = (words, ...call) => ({
    args: ["--project-root", repository, ...words],
    call: [call[0], repository, ...call.slice(1)],
  });
  const baseline = join(
    folderWith({ "report.json": JSON.stringify(await validate([repository], { recursive: true })) }),
    "report.json",
  );
  const rules = (field, goal) =>
    rulesOver(field).map((script) => {
      const spec = specWith([script], { targets: [repository], recursive: true });
      return [`A rule over all ${field}, ${script.language}`, goal, {
        args: ["validate", "--spec", spec],
        call: ["validateSpec", spec],
      }];
    });
  const rows = [
    ["Both layers", "2x", whole({ layers: ["project", "semantic"] })],
    ["`--layers project`, one model", "1x", validation(small, { layers: ["project"], projectRoot: repository })],
    ["`--format sarif`, `--baseline`, `--exclude`", "-", {
      args: whole({ format: "sarif", baseline, exclude: "none" }).args,
    }],
    ["`find instances`", "1.5x", query(["find", "instances", root.concept], "findInstances", root.concept)],
    ["`find usages`", "1.5x", query(["find", "usages", root.reference], "findUsages", root.reference)],
    ["`find root-by-name`", "1.5x", query(["find", "root-by-name", "Test"], "findRootsByName", "Test")],
    ["`get node`", "0.5x", query(["get", "node", root.reference], "getNode", root.reference)],
    [
      "`render node`",
      "-",
      query(["render", "node", "--allow-reflective", root.reference], "renderNode", root.reference, {
        allowReflective: true,
      }),
    ],
    ["`list`, one model", "0.5x", query(["list", root.model.name], "list", [root.model.name])],
    ["`generate-ids`", "-", query(["generate-ids", root.model.name, "10"], "generateIds", root.model.name, 10)],
    ...Object.entries({
      "a copy of a root": { op: "copyAsRoot", source: root.reference, model: root.model.reference },
      "a new root, by the short name of its concept": {
        op: "addRoot",
        model: root.model.reference,
        concept: shortName(root.concept),
      },
      "a rename": { op: "setProperty", target: named.reference, name: "name", value: "Renamed" },
    }).map(([work, operation]) => [
      `\`edit model\`, ${work}`,
      "1x",
      editing(findProjectRoot(small), { operations: [operation] }),
    ]),
    ...rules("roots", "3x"),
    ...rules("nodes", "-"),
  ];
  printHeading("Time against a structural run over one repository", "Work", "Goal, at most");
  for (const [work, goal, job] of rows) {
    printRow(work, goal, ...compare(job, whole(), work.includes("all nodes") ? 1 : 7, cost).cells);
  }
}

/** REPOSITORY must be a git checkout for the rows of `diff`. */
function comparing() {
  printHeading("Comparing and merging", "Work", "Time against", "Goal, at most");
  const standalone = [...walk(corpus, {})].filter(({ kind }) => kind === "standalone");
  const model = best(standalone, (model) => -Math.abs(sizeOf(model) - 3e6)), text = Deno.readTextFileSync(model.path);
  const renamed = (at, prefix) => text.slice(0, at) + text.slice(at).replace('role="TrG5h" value="', `$&${prefix}`);
  const versions = { ours: renamed(0, "a"), apart: renamed(text.length >> 1, "b"), clashing: renamed(0, "b") };
  const folder = folderWith(versions), size = `${(sizeOf(model) / 1e6).toFixed(1)} MB`;
  for (const theirs of ["apart", "clashing"]) {
    const paths = [model.path, join(folder, "result"), join(folder, theirs)];
    // The result replaces ours, so each run starts with a copy.
    const job = { args: ["merge", ...paths], call: ["merge", ...paths], first: `cp '${folder}/ours' '${paths[1]}'` };
    const { cells } = compare(job, validation(model.path), 15, cost);
    printRow(`\`merge\` of ${size}, edits ${theirs}`, "validating it", "8x", ...cells);
  }
  const git = (...args) =>
    new TextDecoder().decode(new Deno.Command("git", { args, cwd: repository }).outputSync().stdout);
  const commits = git("log", "--no-merges", "--format=%H", "-25", "--", "*.mps", "*.mpsr").split("\n").slice(0, -1)
    .map((commit) => ({ revisions: [`${commit}^!`], projectRoot: repository }));
  const bytesOf = ({ revisions }) =>
    git("diff", "--name-only", "-z", ...revisions, "--", "*.mps", "*.mpsr").split("\0").slice(0, -1)
      .reduce((sum, path) => sum + (Number(git("cat-file", "-s", `${revisions[0].slice(0, -2)}:${path}`)) || NaN), 0);
  // Without those that delete a file, or whose files the clone lacks.
  const sized = commits.map((options) => [bytesOf(options), options]).filter(([bytes]) => bytes).sort(([a], [b]) =>
    a - b
  );
  for (const [which, at] of sized.length > 0 ? [["median", sized.length >> 1], ["largest", -1]] : []) {
    const [bytes, options] = sized.at(at);
    const job = { args: ["--project-root", repository, "diff", ...options.revisions], call: ["diff", options] };
    const { cells } = compare({ ...job, first: ":" }, validation(repository, { recursive: true }), 9, cost);
    const work = `\`diff\` of the ${which} recent commit, ${(bytes / 1e6).toFixed(1)} MB`;
    printRow(work, "the repository's structural run", "1x", ...cells);
  }
}

/** For a project that keeps its jars in `plugins`. */
function libraries() {
  if (!values["mps-home"]) return;
  const mpsHome = resolve(Deno.env.get("INIT_CWD") ?? ".", values["mps-home"]), plugins = join(repository, "plugins");
  const checking = (flags, options) => ({
    args: ["check", "--project-root", repository, ...flags],
    call: ["check", [], { projectRoot: repository, ...options }],
  });
  const job = checking(["--library", plugins, "--mps-home", mpsHome], { libraries: [plugins], mpsHome });
  const { cells, yardstick } = compare(job, checking([], {}), 11, cost);
  printHeading("Time with libraries, against the time without", "Work", "Goal, at most", "Without");
  printRow("`check` with jars and `--mps-home`", "3x, 400 MB", show(yardstick), ...cells);
}

function growth() {
  printHeading("Time at ten times the size, against the time at the smaller size", "Input", "Smaller size");
  for (const [input, make] of Object.entries(growingInputs(corpus))) {
    const folders = [make(10), make(1)];
    const { cells, yardstick } = compare(...folders.map((folder) => validation(folder, { recursive: true })), 3, cost);
    printRow(input, show(yardstick), ...cells);
    for (const folder of folders) Deno.removeSync(folder, { recursive: true });
  }
  const [long, short] = [batchesOf(10_000), batchesOf(1000)];
  for (const [position, [title]] of long.entries()) {
    const jobs = [long, short].map((batches) => editing(BOOKSHOP, batches[position][1]));
    const { cells, yardstick } = compare(...jobs, 3, cost);
    printRow(`1,000 and 10,000 operations: ${title}`, show(yardstick), ...cells);
  }
}

console.log(`Deno ${Deno.version.deno}, ${Deno.build.target}, ${navigator.hardwareConcurrency} cores`);
for (const [name, print] of Object.entries(TABLES)) if (name === (values.only ?? name)) await print();
