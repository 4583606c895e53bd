// The files that `diff` and `merge` know.

export type FileKind = "model" | "descriptor" | "binary model";

export function kindOfPath(path: string): FileKind | undefined {
  if (/\.mpsr?$|(^|[/\\])\.model$/.test(path)) return "model";
  if (/\.(mpl|msd|devkit|mpst)$|(^|[/\\])\.mps[/\\]modules\.xml$/.test(path)) return "descriptor";
  return path.endsWith(".mpb") ? "binary model" : undefined;
}

/** For a temporary file, whose name says nothing. */
export function kindOfContent(bytes: Uint8Array): FileKind | undefined {
  const start = new TextDecoder().decode(bytes.subarray(0, 4096)).replace(/<!--.*?-->/gs, "");
  const root = /<([\w-]+)/.exec(start)?.[1] ?? "";
  if (root === "model") return "model";
  const isList = root === "project" && start.includes('"MPSProject"');
  return isList || ["language", "solution", "generator", "dev-kit"].includes(root) ? "descriptor" : undefined;
}
