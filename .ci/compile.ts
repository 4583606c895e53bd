// The one place that says how the binary is built. Its arguments, such as --output, go to `deno compile`.

/** Never the network. Each command gives up what it does not need as it starts. */
const PERMISSIONS = ["--allow-read", "--allow-write", "--allow-run=git", "--allow-env=MPS_HOME", "--no-prompt"];

// Deno 1 cannot read the lock file, and counts locking and syncing a file as unstable. No release is built with it.
const ofVersion = Deno.version.deno.startsWith("1.")
  ? ["--no-config", "--no-lock", "--unstable-fs"]
  : ["--frozen", "--exclude-unused-npm"];
// --quiet stays in the binary, which would otherwise remark at every start that git is not installed.
const flags = ["--quiet", "--no-check", ...PERMISSIONS, ...ofVersion, "--include", "include.ts", ...Deno.args];
Deno.exit((await new Deno.Command(Deno.execPath(), { args: ["compile", ...flags, "cli.ts"] }).spawn().status).code);
