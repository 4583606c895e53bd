// The list of paths that --files-from names.
import { decode } from "../files/text_file.ts";

const GIT_ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** Paths separated by NUL, or else by line ends. */
export function parseFileList(text: string): string[] {
  const paths = text.includes("\0")
    ? text.split("\0")
    : text.split(/[\r\n]/).map((line) => unquoteGitPath(line.trim()));
  return paths.filter((path) => path !== "");
}

/** Unless told otherwise, git prints `ä.mps` as `"\303\244.mps"`. */
function unquoteGitPath(line: string): string {
  if (!/^".*"$/.test(line)) return line;
  return line.slice(1, -1).replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octals: string | undefined, letter: string) => {
    if (!octals) return GIT_ESCAPES[letter] ?? letter;
    return decode(Uint8Array.from(octals.split("\\").slice(1), (octal) => parseInt(octal, 8)));
  });
}
