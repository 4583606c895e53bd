// Paths as reports spell them, with "/". Loading node:path or pathe would take half as long as Deno's whole start.

export function withSlashes(path: string): string {
  return Deno.build.os === "windows" ? path.replaceAll("\\", "/") : path;
}

export function joinPath(folder: string, name: string): string {
  return folder === "." || folder === "./" ? name : folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function folderOf(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? "." : path.slice(0, slash || 1);
}

export function isAbsolute(path: string): boolean {
  return /^(\w:)?\//.test(path);
}

/** Whether a path is a folder or lies below it, going by their spelling. */
export function isWithin(folder: string, path: string): boolean {
  return path.startsWith(folder) &&
    (path.length === folder.length || path[folder.length] === "/" || folder.endsWith("/"));
}

/** Drops the `.` and `..` steps that cancel out. */
export function normalize(path: string): string {
  const steps: string[] = [];
  for (const step of stepsOf(path)) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else steps.push(step);
  }
  return (path.startsWith("/") ? "/" : "") + steps.join("/") || ".";
}

/** Where a path leads from a folder. */
export function resolve(folder: string, path: string): string {
  return normalize(isAbsolute(path) ? path : joinPath(folder, path));
}

/** The way from a folder to a path. Both are absolute; on another drive, the path stays so. */
export function relative(folder: string, path: string): string {
  if (path.startsWith(`${folder}/`) && !/\/\.{0,2}(\/|$)/.test(path)) return path.slice(folder.length + 1);
  const [from, to] = [folder, path].map((path) => stepsOf(normalize(path)));
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  if (shared === 0 && !path.startsWith("/")) return path;
  return [...from.slice(shared).fill(".."), ...to.slice(shared)].join("/") || ".";
}

function stepsOf(path: string): string[] {
  return path.split("/").filter((step) => step !== "" && step !== ".");
}
