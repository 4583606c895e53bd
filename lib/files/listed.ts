// What the entries of a list of changed files stand for. One that is not found is not simply taken for deleted.
import { baseName, folderOf, isAbsolute, joinPath, normalize, withSlashes } from "../paths.ts";
import { quote } from "../text.ts";
import { isDeleted, realPath } from "./file_system.ts";
import { roleOf } from "./targets.ts";
import { decode } from "./text_file.ts";
import { findUpward } from "./upward.ts";
import { walk } from "./walk.ts";

export interface Listed {
  path: string;
  /** Where it may lead, from the working folder or from the top of the checkout. */
  readings: string[];
  /** Why it cannot pass as deleted, though it is not there. */
  doubt?: string;
}

const GIT_ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };
/** What `git diff --name-status` and `git status --porcelain` put before a path, or before an old and a new one. */
const STATUS = /^(?:[ACDMRTUX]\d*\t|[ ACDMRTU?!]?[ACDMRTU?!] {1,2})(.+?)(?:(?:\t| -> )(.+))?$/s;
const MODEL_FILE = /\.(mpsr?|model)$/i;
const MODEL_FILE_AND_MORE = /\.(mpsr?|model)[\s\p{Cc},;:|"'\]]/iu;

export function readListed(entries: readonly string[]): Listed[] {
  const [here, top] = [realPath("."), findUpward(".", ".git")];
  // Git lists paths from the top of the checkout, wherever it runs; `find` and `ls` list them from the working folder.
  const locate = (path: string): Listed => ({
    path,
    readings: !top || top === here || /^(\.{0,2}\/|\w:)/.test(path) ? [path] : [path, joinPath(top, path)],
  });
  const listed = entries.filter((entry) => entry.trim() !== "").flatMap((entry) => {
    const literal = locate(withSlashes(entry));
    if (exists(literal)) return [literal];
    return (STATUS.exec(entry)?.slice(1).filter(Boolean) ?? [entry]).map(unquote).map((path) =>
      exists(locate(withSlashes(path))) ? locate(withSlashes(path)) : locate(path.replaceAll("\\", "/"))
    );
  });

  // What is found shows that the list was made here. A README.md may lie anywhere, so only a model vouches for models.
  const found = listed.filter(exists), modelFound = found.some(({ path }) => MODEL_FILE.test(path));
  let models: string[] | undefined;
  for (const entry of listed.filter((entry) => !exists(entry))) {
    const { path } = entry, isModel = MODEL_FILE.test(path);
    const tails = [...path.matchAll(/\s(?=\S)/g)].map(({ index }) => locate(path.slice(index + 1)));
    if (MODEL_FILE_AND_MORE.test(path) || isModel && (path.includes("\t") || tails.some(exists))) {
      entry.doubt = "the list has more than a path here; give one path a line, as git diff --name-only does";
    } else if (!(isModel ? modelFound : found.length > 0) && !folderRemains(entry)) {
      models ??= Array.from(walk(top ?? here, {}), ({ path }) => path);
      const inCheckout = isAbsolute(path) ? findUpward(path, ".git") : top;
      entry.doubt = doubtOf(path, models, inCheckout !== undefined);
    }
  }
  return listed;
}

function exists({ readings }: Listed): boolean {
  return !readings.every(isDeleted);
}

/** As git would mean it, which is the last reading. Every module has a folder "models". */
function folderRemains({ path, readings }: Listed): boolean {
  return folderOf(path) !== "." && !isDeleted(folderOf(readings.at(-1)!));
}

function doubtOf(path: string, models: string[], mayBeDeleted: boolean): string | undefined {
  const model = normalize(roleOf(baseName(path)) === "standalone" ? path : folderOf(path)).replace(/^(\.\.\/)+/, "");
  const twin = models.find((other) => `${other}/`.includes(`/${model}/`));
  if (twin) {
    return `it does not exist, but ${quote(twin, Infinity)} does; use the list in the folder where it was made, ` +
      "or leave deleted files out of it";
  }
  if (mayBeDeleted) return undefined;
  return "it does not exist, and outside a git checkout it cannot pass as deleted; use the list in the folder where " +
    "it was made";
}

/** Unless told otherwise, git prints `ä.mps` as `"\303\244.mps"`. */
function unquote(path: string): string {
  if (!/^"([^"\\]|\\.)*"$/.test(path)) return path;
  return path.slice(1, -1).replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octals: string | undefined, letter: string) => {
    if (!octals) return GIT_ESCAPES[letter] ?? letter;
    return decode(Uint8Array.from(octals.split("\\").slice(1), (octal) => parseInt(octal, 8)));
  });
}
