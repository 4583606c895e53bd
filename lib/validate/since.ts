// `check` of what the working tree, git's index or a commit has, and an earlier revision has not.
import { sameBytes } from "../bytes.ts";
import { Git } from "../files/git.ts";
import { type GitState, pushedAncestors, readStates } from "../files/git_states.ts";
import { loadProject } from "../project/open.ts";
import { count, quote } from "../text.ts";
import { findNew } from "./changes.ts";
import { markFixable } from "./fixable.ts";
import { withLibraryState } from "./library_state.ts";
import type { CheckOptions } from "./options.ts";
import type { Inspection } from "./outcome.ts";
import { wantedIn } from "./subjects.ts";

export async function inspectNew(root: string, options: CheckOptions): Promise<Inspection> {
  const git = Git.around(root), { since, staged, commit } = options;
  const between = (revision: string, later: GitState): Promise<Inspection> =>
    compare(git, [{ revision }, later], { ...options, projectRoot: root });
  if (commit === undefined) return between(since ?? "HEAD", staged ? "index" : "working tree");
  // This is what git tells a hook of a branch that is being deleted.
  if (/^0{40,}$/.test(commit)) return between("HEAD", { revision: "HEAD" });
  const [first, ...others] = since === undefined ? await pushedAncestors(git, commit) : [since];
  const inspection = await between(first, { revision: commit });
  // A merge takes over the old faults of both sides.
  for (const other of others) keepShared(inspection, await between(other, { revision: commit }));
  return inspection;
}

function keepShared({ outcomes, counts }: Inspection, other: Inspection): void {
  const shared = new Set(other.outcomes.flatMap(({ findings }) => findings.map(({ fingerprint }) => fingerprint)));
  for (const outcome of outcomes) {
    const kept = outcome.findings.filter(({ fingerprint }) => shared.has(fingerprint));
    counts.existing! += outcome.findings.length - kept.length;
    outcome.findings = kept;
  }
}

async function compare(git: Git, states: [GitState, GitState], options: CheckOptions): Promise<Inspection> {
  const reading = readStates(git, states);
  // The disk is searched while git is at work.
  const searching = loadProject(options).then((project) => {
    project.survey("imports", project.checkout.models);
    return project;
  });
  const [{ changes: [old, current], isCompared }, onDisk] = await Promise.all([reading, searching]);
  const [before, after] = [onDisk.with(old), current.size > 0 ? onDisk.with(current) : onDisk];
  const differs = (path: string): boolean =>
    !old.has(path) || !current.has(path) || !sameBytes(old.get(path), current.get(path));
  const changed = [...new Set([...old.keys(), ...current.keys()])].filter(differs);
  const isWanted = wantedIn(after);
  const inspection = await findNew(before, after, changed, { ...options, isWanted });
  const hidden = states[1] !== "working tree"
    ? []
    : after.checkout.models.filter((model) =>
      model.module && after.isActive(model.module) && model.target.files.some(({ path }) => !isCompared(path)) &&
      isWanted(model)
    );
  if (hidden.length > 0) {
    inspection.notes = [
      `${count(hidden.length, "model")} not compared, since git does not see files such as those of ${
        quote(hidden[0].path, Infinity)
      }`,
    ];
  }
  return markFixable(withLibraryState(inspection, after), after);
}
