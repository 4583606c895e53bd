// The files that `git diff` would show.
import { realPath, statIfPresent } from "../files/file_system.ts";
import { Git } from "../files/git.ts";
import { folderOf, joinPath } from "../paths.ts";
import { quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import type { DiffOptions } from "./diff_report.ts";
import { kindOfPath } from "./file_kinds.ts";
import { bytesOnDisk, type ChangedFiles, type StoredVersion } from "./stored_versions.ts";

const RAW = ["--raw", "-z", "--no-renames", "--no-abbrev", "--no-relative"];

export async function changedInGit({ revisions = [], paths, staged, projectRoot }: DiffOptions): Promise<ChangedFiles> {
  const option = revisions.find((revision) => revision.startsWith("-"));
  if (option) throw new UsageError(`${quote(option)} is not a revision`);
  const folder = realPath(projectRoot ?? "."), { top } = Git.around(folder), git = new Git(folder);
  // Without "--", git itself tells revisions from paths.
  const operands = [...revisions, ...paths ? ["--", ...paths] : []];
  const [fields, untracked] = await Promise.all([
    git.fields(["diff", ...RAW, ...staged ? ["--cached"] : [], ...operands]).catch(explain),
    staged || revisions.some((revision) => /\.\.[^/]|\^!$/.test(revision)) ? [] : listUntracked(git, operands),
  ]);

  const files: ChangedFiles = { before: [], after: [], otherFiles: 0, untrackedFiles: 0 };
  const add = (version: "before" | "after", path: string, bytes: StoredVersion["bytes"]): StoredVersion => {
    const file = { key: path, path, realPath: joinPath(top, path), kind: kindOfPath(path)!, bytes };
    files[version].push(file);
    return file;
  };
  const blobs = new Map<StoredVersion, string>();
  // A file in conflict may be listed twice, and then the second line tells more.
  for (const [path, line] of new Map(fields.flatMap((line, at) => at % 2 ? [] : [[fields[at + 1], line]]))) {
    // For a merge commit, there are several modes and blobs before the last. The first parent's count.
    const words = line.replace(/^:+/, "").split(" "), status = words.pop();
    const [modes, names] = [words.slice(0, words.length / 2), words.slice(words.length / 2)];
    if (!kindOfPath(path) || modes.some((mode) => !/^(100|000)/.test(mode))) files.otherFiles++;
    else if (status === "U") add("after", path, "it has a conflict that is not resolved");
    else {
      for (const [version, at] of [["before", 0], ["after", modes.length - 1]] as const) {
        if (modes[at] === "000000") continue;
        if (/^0+$/.test(names[at])) add(version, path, bytesOnDisk(joinPath(top, path)));
        else blobs.set(add(version, path, "the repository lacks this version; fetch it first"), names[at]);
      }
    }
  }
  const contents = await git.blobs([...blobs.values()]);
  [...blobs.keys()].forEach((file, at) => file.bytes = contents[at] ?? file.bytes);

  // MPS gives a new or renamed root a new file, without which its model would seem to have lost the root.
  const isNew = new Set(untracked);
  for (const path of untracked) {
    const header = joinPath(folderOf(path), ".model");
    const isInTrackedModel = path.endsWith(".mpsr") && !isNew.has(header) && statIfPresent(joinPath(top, header));
    if (isInTrackedModel) add("after", path, bytesOnDisk(joinPath(top, path)));
    else files.untrackedFiles++;
  }
  return files;
}

/** None, unless the operands compare with the working tree. A mistake in them is for `git diff` to report. */
async function listUntracked(git: Git, operands: string[]): Promise<string[]> {
  const parsed = operands.length > 0 ? (await git.attempt(["rev-parse", ...operands])).stdout : undefined;
  const revisions = new TextDecoder().decode(parsed).match(/^\^?[\da-f]{40,}$/gm) ?? [];
  if (revisions.length > 1) return [];
  const paths = operands.slice(revisions.length).filter((operand) => operand !== "--");
  const options = ["-z", "--others", "--exclude-standard", "--full-name"];
  const { stdout } = await git.attempt(["ls-files", ...options, "--", ...paths.length > 0 ? paths : [":/"]]);
  return new TextDecoder().decode(stdout).split("\0").filter((path) => kindOfPath(path));
}

function explain(error: Error): never {
  const [, name] = /(?:bad revision|ambiguous argument) '(.*?)'(?:$|: unknown)/.exec(error.message) ?? [];
  const hint = "in a shallow clone, fetch more first";
  if (name) throw new UsageError(`git knows no revision ${quote(name)}; ${hint}, and put a deleted path after --`);
  throw error.message.endsWith("no merge base") ? new UsageError(`${error.message}; ${hint}`) : error;
}
