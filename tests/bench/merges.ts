// Replays the newest merges of a repository through `merge`, and compares with git and with what was committed.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { fieldsKey } from "../../lib/compare/fields.ts";
import { kindOfPath } from "../../lib/compare/file_kinds.ts";
import { contentOf } from "../../lib/compare/descriptor_keys.ts";
import { Git } from "../../lib/files/git.ts";
import { readLoneFile } from "../../lib/tree/read.ts";
import { visitNodes } from "../../lib/tree/tree.ts";
import { parseElements } from "../../lib/xml/element.ts";
import { Source } from "../../lib/xml/source.ts";
import { merge, validate } from "../../mod.ts";
import { keepSides } from "../support/merges.ts";
import { folderWith, writeFiles } from "../support/run.ts";

const { values, positionals: [repository, revision = "HEAD"] } = parseArgs({
  allowPositionals: true,
  options: { files: { type: "string", default: "500" }, keep: { type: "string" } },
});
if (!repository) {
  console.error("Usage: deno run -A tests/bench/merges.ts REPOSITORY [REVISION] [--files N] [--keep FOLDER]");
  Deno.exit(2);
}
const git = new Git(Deno.realPathSync(repository)), scratch = folderWith();
const decode = (bytes) => new TextDecoder().decode(bytes);
const totals = {};

/** The blobs of the files that a commit modified, before and after. */
async function modified(from, to) {
  const fields = await git.fields(["diff-tree", "-r", "-z", "--no-renames", "--diff-filter=M", from, to]);
  return new Map(fields.flatMap((line, at) => at % 2 ? [] : [[fields[at + 1], line.split(" ").slice(2, 4)]]));
}

async function errorsIn(path, content) {
  const name = path.endsWith(".model") ? "check/.model" : `check${/\.\w+$/.exec(path)}`;
  writeFiles(scratch, { [name]: content });
  const { findings } = await validate([join(scratch, name)]);
  return findings.filter(({ severity }) => severity === "error");
}

/** How two model files differ in their nodes, if they do. */
function difference(a, b) {
  const [ours, theirs] = [a, b].map((bytes) => {
    const nodes = new Map();
    visitNodes(readLoneFile("", bytes).roots, (node, parent) => {
      const order = node.children.toSorted((x, y) => x.role.key.localeCompare(y.role.key)).map(({ id }) => id).join();
      nodes.set(node.id, { fields: fieldsKey(node), place: `${parent?.id} ${node.role?.key}`, order });
    });
    return nodes;
  });
  const [more, fewer] = [[ours, theirs], [theirs, ours]].map(([x, y]) => [...x.keys()].some((id) => !y.has(id)));
  if (more || fewer) {
    return more && fewer ? "other nodes" : more ? "nodes that the commit lacks" : "nodes only in the commit";
  }
  const aspect = ["fields", "place", "order"].find((key) =>
    [...ours].some(([id, node]) => node[key] !== theirs.get(id)[key])
  );
  return aspect && `other ${aspect}`;
}

function compare(kind, result, committed) {
  try {
    if (kind === "model") return difference(result, committed) ?? "the same nodes";
    const [a, b] = [result, committed].map((bytes) => contentOf(parseElements(Source.of(bytes))));
    return a === b ? "the same elements" : "other elements";
  } catch {
    return "unreadable or deleted in the commit";
  }
}

async function replay(commit, path, [base, ours, theirs, committed]) {
  const kind = kindOfPath(path), paths = ["base", "ours", "theirs"].map((name) => join(scratch, name));
  writeFiles(scratch, { base, ours, theirs });
  const text = await git.attempt(["merge-file", "--stdout", paths[1], paths[0], paths[2]]);
  const { status, textMerge, conflicts } = await merge(...paths, { path: join(git.top, path) });
  const result = Deno.readFileSync(paths[1]);
  const outcome = `git ${text.code ? "conflict" : "merged"}, mops ${status}${textMerge ? " as text" : ""}`;
  const detail = status === "merged" ? compare(kind, result, committed) : conflicts[0].kind;
  const notes = ["files", outcome, `${outcome}: ${detail}`];
  if (kind === "model" && (await errorsIn(path, ours)).length + (await errorsIn(path, theirs)).length === 0) {
    if (!text.code && (await errorsIn(path, text.stdout)).length > 0) notes.push("broken by git");
    for (const side of status === "merged" ? ["ours"] : ["ours", "theirs"]) {
      const errors = await errorsIn(path, keepSides(decode(result), () => side));
      if (errors.length > 0) notes.push(`broken by mops, ${status}: ${errors[0].code}`);
    }
  }
  for (const note of notes) totals[`${kind}s: ${note}`] = (totals[`${kind}s: ${note}`] ?? 0) + 1;
  if (!values.keep || (notes.length === 3 && detail.startsWith("the same"))) return;
  const report = JSON.stringify({ commit, path, notes, textMerge, conflicts }, null, 2);
  const folder = join(values.keep, `${commit.slice(0, 10)}-${totals[`${kind}s: files`]}-${kind}`);
  writeFiles(folder, { base, ours, theirs, result, committed: committed ?? "", "report.json": report });
}

for (const line of decode(await git.run(["rev-list", "--merges", "--parents", revision])).trim().split("\n")) {
  if (totals["models: files"] >= Number(values.files)) break;
  const [commit, first, second] = line.split(" ");
  const base = decode((await git.attempt(["merge-base", first, second])).stdout).trim();
  if (!base || base === first) continue;
  const [ours, theirs] = await Promise.all([modified(base, first), modified(base, second)]);
  const paths = [...ours.keys()].filter((path) =>
    /^(model|descriptor)$/.test(kindOfPath(path)) && theirs.has(path) && theirs.get(path)[1] !== ours.get(path)[1]
  );
  const blobs = await git.blobs(paths.flatMap((path) => [...ours.get(path), theirs.get(path)[1], `${commit}:${path}`]));
  for (const path of paths) {
    const versions = blobs.splice(0, 4);
    if (versions.slice(0, 3).every((bytes) => bytes?.length < 600_000)) await replay(commit, path, versions);
  }
}
for (const [note, files] of Object.entries(totals).sort()) console.log(`${String(files).padStart(5)} ${note}`);
