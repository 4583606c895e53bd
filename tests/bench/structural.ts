import { join } from "node:path";
import { walk } from "../../lib/files/walk.ts";
import { count } from "../../lib/text.ts";
import { folderWith, MOPS } from "../support/run.ts";
import { best, nearest40kB, sizeOf, validation } from "./jobs.ts";
import { corpus, repository, values } from "./options.ts";
import { compare, cost, printHeading, printRow, show, speed } from "./tables.ts";

function xmllint(models) {
  const paths = models.flatMap(({ files }) => files.map(({ path }) => path));
  if (paths.length === 1) return ["xmllint", "--noout", "--stream", paths[0]];
  return ["xargs", "-0", "-a", join(folderWith({ list: paths.join("\0") }), "list"), "xmllint", "--noout", "--stream"];
}

export function structural() {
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
    row(
      work,
      ratio,
      given ? "1.25x or less" : "-",
      validation(path, options),
      given ?? xmllint(models),
      runs,
      isSpeed ? speed : cost,
    );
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
