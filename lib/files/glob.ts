// Globs as regular expressions. Deno loads no npm package beside a package.json, and a search must work there.

/** Stands for a `..` step, which only `**` and `..` itself match. No file name holds it. */
const UP = "\0";
const TOKEN = /\\.|\/\*\*(?=$|[,}])|(?<=^|[/{,])\*\*+(?:\/|(?=$|[,}]))|\*+|\[[!^]?[^\]]+\]|\{\d+\.\.\d+\}|./gsu;

/** Knows `*`, `**`, `?`, `[a-z]`, `[!a]`, `{a,b}`, `{1..9}` and `\`. Throws where a glob is not valid. */
export function compileGlobs(globs: readonly string[]): (path: string) => boolean {
  const pattern = new RegExp(`^(?:${globs.map((glob) => sourceOf(withPlainSteps(glob))).join("|")})$`, "su");
  return (path) => globs.length > 0 && pattern.test(withPlainSteps(path));
}

function withPlainSteps(path: string): string {
  return path.replace(/(?<=^|\/)\.(\/+|$)/g, "").replace(/(?<=^|\/)\.\.(?=\/|$)/g, UP);
}

function sourceOf(glob: string): string {
  let depth = 0;
  return glob.replace(/(?<=^|\/)(\*\*\/)+(?=\*\*(\/|$))/g, "").replace(TOKEN, (token, at: number, whole: string) => {
    if (token === "/**") return "(?:/.*)?";
    if (token.startsWith("**") && /^$|[/{,]/.test(whole[at - 1] ?? "")) {
      if (token.endsWith("/")) return "(?:.*/)?";
      if (/^$|[,}]/.test(whole[at + token.length] ?? "")) return ".*";
    }
    if (token[0] === "*") return `[^/${UP}]*`;
    if (token === "?") return `[^/${UP}]`;
    if (/^\[./s.test(token)) return `(?![/${UP}])${token.replace(/^\[!/, "[^")}`;
    if (/^\{\d/.test(token)) return `(?:${numbersOf(token).join("|")})`;
    if (token === "{" && whole.includes("}", at)) return depth++, "(?:";
    if (token === "," && depth > 0) return "|";
    if (token === "}" && depth > 0) return depth--, ")";
    return token.replace(/^\\(?=.)/s, "").replace(/[$()*+.?[\\\]^{|}]/, "\\$&");
  });
}

function numbersOf(range: string): string[] {
  const ends = range.slice(1, -1).split(".."), width = Math.min(...ends.map((end) => end.length));
  const [low, high] = ends.map(Number).sort((a, b) => a - b);
  if (high - low > 10_000) throw new RangeError("the range is too long");
  return Array.from({ length: high - low + 1 }, (_, i) => String(low + i).padStart(width, "0"));
}
