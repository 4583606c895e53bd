// Runs the real command in a process of its own, and makes scratch folders.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BOOKSHOP = join(ROOT, "fixtures/bookshop");
export const MOPS = [Deno.execPath(), "run", "--quiet", "--no-prompt", "--allow-read", join(ROOT, "cli.ts")];
export const WRITING_MOPS = MOPS.toSpliced(-1, 0, "--allow-write", "--allow-run=git");

export async function run([command, ...args], { cwd = ROOT, stdin = "", env = {} } = {}) {
  const child = new Deno.Command(command, { args, cwd, env, stdin: "piped", stdout: "piped", stderr: "piped" }).spawn();
  const feeding = new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  await feeding;
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

export function mops(args, options) {
  return run([...MOPS, ...typeof args === "string" ? args.split(" ") : args], options);
}

export async function mopsJson(args, options) {
  return JSON.parse((await mops([...typeof args === "string" ? args.split(" ") : args, "--json"], options)).stdout);
}

const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "mops-test-" }));
globalThis.addEventListener("unload", () => Deno.removeSync(scratch, { recursive: true }));

/** A new folder holding the given files. */
export function folderWith(files = {}) {
  const folder = Deno.makeTempDirSync({ dir: scratch });
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function copyOf(source, filter) {
  const folder = folderWith();
  cpSync(source, folder, { recursive: true, filter });
  return folder;
}

export function replaceIn(path, from, to) {
  const text = Deno.readTextFileSync(path);
  if (text === text.replace(from, () => to)) throw new Error(`${path} does not hold ${from}`);
  Deno.writeTextFileSync(path, text.replace(from, () => to));
}

const bin = folderWith({ mops: `#!/bin/sh\nexec ${WRITING_MOPS.map((word) => `'${word}'`).join(" ")} "$@"\n` });
Deno.chmodSync(join(bin, "mops"), 0o755);

/** Runs a script with `mops` on its PATH, and a git that ignores the user's settings. */
export function shell(script, options = {}) {
  const env = { PATH: `${bin}:${Deno.env.get("PATH")}`, GIT_CONFIG_GLOBAL: "/dev/null", ...options.env };
  for (const role of ["AUTHOR", "COMMITTER"]) {
    Object.assign(env, { [`GIT_${role}_NAME`]: "test", [`GIT_${role}_EMAIL`]: "test@example.com" });
  }
  return run(["sh", "-ec", script], { ...options, env });
}

/** Whether to skip a test for want of a program. CI has them all, so there it fails instead. */
export function lacks(program) {
  return !Deno.env.get("CI") && !new Deno.Command("sh", { args: ["-c", `command -v ${program}`] }).outputSync().success;
}
