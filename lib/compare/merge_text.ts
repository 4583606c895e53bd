// Git's own merge of lines, for what mops cannot read.
import { Git } from "../files/git.ts";
import { MARKERS } from "./markers.ts";
import type { MergeConflict, MergedFile } from "./merge_report.ts";
import type { Versions } from "./sides.ts";

export async function mergeText(paths: Versions<string>, files: Versions<Uint8Array>): Promise<MergedFile> {
  const labels = ["-L", "ours", "-L", "base", "-L", "theirs"];
  const args = ["merge-file", "--stdout", ...labels, "--", paths.ours, paths.base, paths.theirs];
  const { code, stdout, complaint } = await new Git(".").attempt(args);
  // Up to 127, the status is the number of conflicts.
  if (code > 127) {
    const reason = complaint.replace(/^(cannot merge binary files):.*/, "$1");
    return { bytes: files.ours, conflicts: [{ kind: "text", message: `ours is left as it was: git: ${reason}` }] };
  }
  const lines = code > 0 ? new TextDecoder().decode(stdout).split("\n") : [];
  const message = "both sides changed these lines";
  const conflicts = lines.flatMap((line, at): MergeConflict[] =>
    line.trimEnd() === MARKERS[0] ? [{ kind: "text", line: at + 1, message }] : []
  );
  return { bytes: stdout, conflicts: code > 0 && conflicts.length === 0 ? [{ kind: "text", message }] : conflicts };
}
