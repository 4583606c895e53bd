import { join } from "node:path";
import { fromCaller, repository, values } from "./options.ts";
import { compare, cost, printHeading, printRow, show } from "./tables.ts";

/** For a project that keeps its jars in `plugins`. */
export function libraries() {
  if (!values["mps-home"]) return;
  const mpsHome = fromCaller(values["mps-home"]), plugins = join(repository, "plugins");
  const checking = (flags, options) => ({
    args: ["check", "--project-root", repository, ...flags],
    call: ["check", [], { projectRoot: repository, ...options }],
  });
  const job = checking(["--library", plugins, "--mps-home", mpsHome], { libraries: [plugins], mpsHome });
  const { cells, yardstick } = compare(job, checking([], {}), 11, cost);
  printHeading("Time with libraries, against the time without", "Work", "Goal, at most", "Without");
  printRow("`check` with jars and `--mps-home`", "3x, 400 MB", show(yardstick), ...cells);
}
