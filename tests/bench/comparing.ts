import { join } from "node:path";
import { walk } from "../../lib/files/walk.ts";
import { folderWith } from "../support/run.ts";
import { best, sizeOf, validation } from "./jobs.ts";
import { corpus, repository } from "./options.ts";
import { compare, cost, printHeading, printRow } from "./tables.ts";

/** REPOSITORY must be a git checkout for the rows of `diff`. */
export function comparing() {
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
