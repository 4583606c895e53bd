// A revision or git's index, as changes to lay over the disk. What equals the working tree is not read from git.
import { folderOf, isWithin, joinPath } from "../paths.ts";
import { quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { isDeleted } from "./file_system.ts";
import type { Git } from "./git.ts";
import type { Changes } from "./overlay.ts";

export type GitState = "working tree" | "index" | { revision: string };

/** The name of each file's blob, or undefined for an absent file, by its path from the top. */
type Blobs = Map<string, string | undefined>;

interface Listing {
  tracked: string[];
  untracked: string[];
  /** Git does not compare these with the disk, where they may be absent, as in a sparse checkout. */
  unwatched: string[];
  /** All that git lists, of any kind. A submodule is one entry. */
  all: Set<string>;
}

const SUBMODULE = "160000";

/** Whether a file can matter to a project. */
export function isProjectFile(path: string): boolean {
  return /\.(mpsr?|model|mpb|mpl|msd|devkit|mpst)$|(^|\/)\.mps\/[^/]*$/i.test(path);
}

export interface States {
  changes: Changes[];
  /** False for a real path that git ignores, or that lies outside the checkout or in a clone that is no submodule. */
  isCompared(path: string): boolean;
}

export async function readStates(git: Git, states: GitState[]): Promise<States> {
  const listing = list(git);
  const [{ all }, ...changes] = await Promise.all([listing, ...states.map((state) => readState(git, state, listing))]);
  const isListed = (path: string): boolean => path !== "." && (all.has(path) || isListed(folderOf(path)));
  return {
    changes,
    isCompared: (path) => isWithin(git.top, path) && isListed(path.slice(joinPath(git.top, "").length)),
  };
}

/** The newest ancestors of a commit that a remote has: itself, one for each side of a merge, or else the empty tree. */
export async function pushedAncestors(git: Git, commit: string): Promise<string[]> {
  const lines = async (args: string[], input?: string): Promise<string[]> =>
    new TextDecoder().decode(await git.run(args, input)).split("\n").slice(0, -1);
  const [id] = await lines(["rev-parse", "--verify", "--end-of-options", `${commit}^{commit}`])
    .catch(() => Promise.reject(unknownRevision(commit)));
  const listed = await lines(["rev-list", "--boundary", id, "--not", "--remotes"]);
  if (listed.length === 0) return [id];
  const boundary = listed.filter((line) => line.startsWith("-")).map((line) => line.slice(1));
  return boundary.length > 0
    ? lines(["merge-base", "--independent", ...boundary])
    : lines(["hash-object", "-t", "tree", "--stdin"], "");
}

function unknownRevision(revision: string): UsageError {
  return new UsageError(`git knows no revision ${quote(revision)}; in a shallow clone, fetch it first`);
}

async function list(git: Git): Promise<Listing> {
  const listing: Listing = { tracked: [], untracked: [], unwatched: [], all: new Set() };
  for (const line of await git.fields(["ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard"])) {
    listing.all.add(line.slice(2));
    if (!isProjectFile(line.slice(2))) continue;
    listing[line[0] === "?" ? "untracked" : "tracked"].push(line.slice(2));
    if (/^[Sa-z]/.test(line)) listing.unwatched.push(line.slice(2));
  }
  return listing;
}

async function readState(git: Git, state: GitState, listed: Promise<Listing>): Promise<Changes> {
  const differences = state === "working tree" ? [] : await compare(git, state);
  const { tracked, untracked, unwatched } = await listed;
  const blobs: Blobs = new Map();
  const inner: Changes[] = [];
  for (const path of unwatched) {
    if (state !== "working tree" || isDeleted(joinPath(git.top, path))) blobs.set(path, `:0:${path}`);
  }
  if (state !== "working tree") {
    for (const path of [...untracked, ...differences ? [] : tracked]) blobs.set(path, undefined);
  }
  const unmerged = new Set(
    state === "index" ? differences!.filter(({ status }) => status === "U").map(({ path }) => path) : [],
  );
  for (const { path, mode, blob } of differences ?? []) {
    const top = joinPath(git.top, path);
    if (mode === SUBMODULE && !isDeleted(joinPath(top, ".git"))) {
      inner.push(...(await readStates(await git.submodule(top), [{ revision: blob }])).changes);
    }
    // The index has no one content for a file in conflict, so the disk's stands in. Links are followed as they are now.
    if (isProjectFile(path) && /^(100|000)/.test(mode) && !unmerged.has(path)) {
      blobs.set(path, mode === "000000" ? undefined : blob);
    }
  }
  const present = [...blobs].filter(([, blob]) => blob !== undefined);
  const contents = new Map(
    (await git.blobs(present.map(([, blob]) => blob!))).map((content, at) => [present[at][0], content]),
  );
  const own = [...blobs.keys()].map((path) => [joinPath(git.top, path), contents.get(path)] as const);
  return new Map([...inner.flatMap((changes) => [...changes]), ...own]);
}

/** What a state has where the working tree differs; undefined for HEAD before the first commit. */
async function compare(
  git: Git,
  state: Exclude<GitState, "working tree">,
): Promise<{ path: string; mode: string; blob: string; status: string }[] | undefined> {
  const revision = state === "index" ? [] : ["--end-of-options", `${state.revision}^{tree}`, "--"];
  try {
    const options = ["--raw", "-z", "--no-renames", "--no-abbrev", "--no-relative", "--ignore-submodules=none"];
    const fields = await git.fields(["diff", ...options, ...state === "index" ? ["--ours"] : revision]);
    return fields.filter((_, at) => at % 2 === 0).map((line, at) => {
      const [mode, , blob, , status] = line.slice(1).split(" ");
      return { path: fields[2 * at + 1], mode, blob, status };
    });
  } catch (error) {
    if (state === "index" || !/bad revision|unknown revision|ambiguous argument/.test(String(error))) throw error;
    if (state.revision === "HEAD") return undefined;
    throw unknownRevision(state.revision);
  }
}
