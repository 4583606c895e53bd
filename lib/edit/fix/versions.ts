// Earlier versions of a file, which know what an index meant before a merge lost its entry.
import { Git } from "../../files/git.ts";
import { findUpward } from "../../files/upward.ts";
import { relative } from "../../paths.ts";
import type { Project } from "../../project/project.ts";
import { Document } from "../../read/document.ts";

const COMMITS = "30";

/** None outside git, or without leave to run it. */
export async function versionsOf(project: Project, path: string): Promise<Document[]> {
  const [top, current] = [findUpward(path, ".git"), project.store.peek(path)];
  const mayRun = Deno.permissions.querySync({ name: "run", command: "git" }).state === "granted";
  if (top === undefined || !mayRun || !(current instanceof Document)) return [];
  const git = new Git(top), name = relative(top, path);
  const heads = ["HEAD", "MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD"];
  const commits = await git.run(
    ["rev-list", "--ignore-missing", "--full-history", `--max-count=${COMMITS}`, ...heads, "--", `:(literal)${name}`],
  );
  const blobs = await git.blobs(
    new TextDecoder().decode(commits).split("\n").filter(Boolean).map((id) => `${id}:${name}`),
  );
  return blobs.flatMap((bytes) =>
    bytes ? project.store.with(new Map([[path, bytes]])).document(current.index, "head") : []
  );
}
