// Replays the newest merges of a repository through `merge`, and compares with git and with what was committed.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { targetKey } from "../../lib/compare/fields.ts";
import { kindOfPath } from "../../lib/compare/file_kinds.ts";
import { Git } from "../../lib/files/git.ts";
import { readLoneFile } from "../../lib/tree/read.ts";
import { visitNodes } from "../../lib/tree/tree.ts";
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

/** What a file says, as values by key, and the order of its lists. */
function factsOf(kind, bytes, by = "key") {
  const facts = new Map(), order = [];
  if (kind === "descriptor") {
    for (const line of decode(bytes).split("\n").map((line) => line.trim().replace(/\s*\/?>$/, ""))) {
      if (/^<\w/.test(line)) facts.set(line, true), order.push(line);
    }
    return { facts, order: order.join() };
  }
  visitNodes(readLoneFile("", bytes).roots, (node, parent) => {
    facts.set(node.id, node.concept[by]).set(`${node.id} place`, `${parent?.id} ${node.role?.[by]}`);
    for (const { role, value } of node.properties) facts.set(`${node.id} ${role[by]}`, value);
    for (const reference of node.references) facts.set(`${node.id} ${reference.role[by]}`, targetKey(reference));
    order.push([
      node.id,
      ...node.children.toSorted((a, b) => a.role.key.localeCompare(b.role.key)).map(({ id }) => id),
    ]);
  });
  return { facts, order: order.sort().join() };
}

/** Why a result is not what was committed, if it is not. */
function compare(kind, versions) {
  let all;
  try {
    all = versions.map((bytes) => factsOf(kind, bytes));
  } catch {
    return "a version is unreadable or absent";
  }
  const valuesOf = (all) =>
    [...new Set(all.flatMap(({ facts }) => [...facts.keys()]))].map((key) => all.map(({ facts }) => facts.get(key)));
  const values = valuesOf(all), differing = values.filter(([, , result, committed]) => result !== committed);
  // By IDs, since the new nodes of one side follow the declarations that the other has moved.
  const byId = valuesOf(versions.map((bytes) => factsOf(kind, bytes, "id")));
  if (byId.some(([ours, theirs, result, committed]) => ![ours, theirs, committed].includes(result))) {
    return "mops made something up";
  }
  if (differing.length === 0) {
    const [own, other] = [all[2].order, all[3].order];
    return own === other ? "the same" : own.length < other.length ? "the commit repeats an element" : "another order";
  }
  if ([0, 1].some((side) => values.every((value) => value[side] === value[3]))) return "the commit is one side alone";
  const isNew = differing.some(([ours, theirs, , committed]) => committed !== ours && committed !== theirs);
  return isNew ? "the commit has further edits" : "the commit leaves out a change of one side";
}

async function replay(commit, path, [base, ours, theirs, committed]) {
  const kind = kindOfPath(path), paths = ["base", "ours", "theirs"].map((name) => join(scratch, name));
  writeFiles(scratch, { base, ours, theirs });
  const text = await git.attempt(["merge-file", "--stdout", paths[1], paths[0], paths[2]]);
  const { status, textMerge, conflicts } = await merge(...paths, { path: join(git.top, path) });
  const result = Deno.readFileSync(paths[1]);
  const outcome = `git ${text.code ? "conflict" : "merged"}, mops ${status}${textMerge ? " as text" : ""}`;
  const detail = status === "merged" ? compare(kind, [ours, theirs, result, committed]) : conflicts[0].kind;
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
