import { join } from "node:path";
import { walk } from "../../lib/files/walk.ts";
import { findProjectRoot } from "../../lib/project/roots.ts";
import { shortName } from "../../lib/text.ts";
import { editModel, openProject, validate } from "../../mod.ts";
import { copyOf, folderWith, shell } from "../support/run.ts";
import { specWith } from "../support/specs.ts";
import { editing, nearest40kB, validation } from "./jobs.ts";
import { repository } from "./options.ts";
import { rulesOver } from "./rules.ts";
import { compare, cost, printHeading, printRow } from "./tables.ts";

export async function features() {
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
  const rename = { op: "setProperty", target: named.reference, name: "name", value: "Renamed" };
  const edited = copyOf(repository, (path) => !path.endsWith("/.git"));
  await shell("git init -q; git add .; git commit -qm start", { cwd: edited });
  await editModel({ operations: [rename] }, {
    projectRoot: findProjectRoot(small).replace(repository, edited),
    constraints: "advisory",
  });
  const rows = [
    ["`check`", "2x", {
      args: ["check", "--project-root", repository],
      call: ["check", [], { projectRoot: repository }],
    }],
    ["`check --since HEAD`, after a rename", "1x", {
      args: ["check", "--since", "HEAD", "--project-root", edited],
      call: ["check", [], { since: "HEAD", projectRoot: edited }],
      first: ":",
    }],
    ["`fix --dry-run`", "-", { args: ["fix", "--dry-run", repository], call: ["fix", [repository], { dryRun: true }] }],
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
      "a rename": rename,
    }).map(([work, operation]) => [
      `\`edit model\`, ${work}`,
      "1x",
      editing(findProjectRoot(small), { operations: [operation] }),
    ]),
    ...rules("roots", "3x"),
    ...rules("nodes", "4x"),
  ];
  printHeading("Time against a structural run over one repository", "Work", "Goal, at most");
  for (const [work, goal, job] of rows) {
    printRow(work, goal, ...compare(job, whole(), work.includes("all nodes") ? 3 : 7, cost).cells);
  }
}
