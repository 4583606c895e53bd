// The only use of the git command.
import { lowerFirst, messageOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { findUpward } from "./upward.ts";

const LINE_FEED = 0x0a;

/** A checkout, which may be a worktree or a submodule. */
export class Git {
  /** `top` is its real path. */
  constructor(readonly top: string, private readonly env: Record<string, string> = {}) {}

  static around(path: string): Git {
    const top = findUpward(path, ".git");
    if (top === undefined) throw new UsageError(`${quote(path, Infinity)} is not in a git checkout`);
    return new Git(top);
  }

  /** A hook's environment names the outer repository, so that of a submodule must be named in its place. */
  async submodule(top: string): Promise<Git> {
    const outer = new Git(top, { GIT_DIR: ".git", GIT_WORK_TREE: "." });
    const folder = new TextDecoder().decode(await outer.run(["rev-parse", "--absolute-git-dir"])).trim();
    return new Git(top, { ...outer.env, GIT_INDEX_FILE: `${folder}/index` });
  }

  /** Its output. If it fails, a `UsageError` has its own words. */
  async run(args: string[], input?: string): Promise<Uint8Array> {
    const { code, stdout, complaint } = await this.attempt(args, input);
    if (code === 0) return stdout;
    throw new UsageError(`git ${args[0]} failed: ${complaint}`);
  }

  /** For a command whose exit status is an answer. */
  async attempt(args: string[], input?: string): Promise<{ code: number; stdout: Uint8Array; complaint: string }> {
    const child = this.spawn(args, input !== undefined);
    const feeding = input !== undefined && new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
    const [{ code, stdout, stderr }] = await Promise.all([child.output(), feeding]);
    const [complaint] = new TextDecoder().decode(stderr).replace(/^(fatal|error): /, "").split("\n");
    return { code, stdout, complaint: lowerFirst(complaint) };
  }

  /** The fields of an output with `-z`. */
  async fields(args: string[]): Promise<string[]> {
    return new TextDecoder().decode(await this.run(args)).split("\0").slice(0, -1);
  }

  /** The contents of objects, each named as git names them; undefined for one that the repository lacks. */
  async blobs(names: string[]): Promise<(Uint8Array | undefined)[]> {
    const output = names.length > 0
      ? await this.run(["cat-file", "--batch"], `${names.join("\n")}\n`)
      : new Uint8Array();
    let at = 0;
    return names.map(() => {
      const header = new TextDecoder().decode(output.subarray(at, at = output.indexOf(LINE_FEED, at) + 1));
      const size = /^\w+ \w+ (\d+)\n$/.exec(header)?.[1];
      return size === undefined ? undefined : output.subarray(at, (at += Number(size) + 1) - 1);
    });
  }

  private spawn(args: string[], hasInput: boolean, blanked: string[] = []): Deno.ChildProcess {
    // Reading must neither touch the index nor fetch what a partial clone lacks.
    const env = { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", ...this.env };
    Object.assign(env, Object.fromEntries(blanked.map((name) => [name, ""])));
    try {
      const stdin = hasInput ? "piped" : "null";
      return new Deno.Command("git", { args, cwd: this.top, env, stdin, stdout: "piped", stderr: "piped" }).spawn();
    } catch (error) {
      // With leave to run git alone, Deno refuses to pass on variables such as LD_LIBRARY_PATH.
      const refused = messageOf(error).match(/\b(LD|DYLD)_\w+/g);
      if (refused && blanked.length === 0) return this.spawn(args, hasInput, refused);
      throw new UsageError(`cannot run git: ${lowerFirst(messageOf(error))}`);
    }
  }
}
