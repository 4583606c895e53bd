// Times whole processes in turn, so that a change in the machine's speed hits all alike.
import { ROOT } from "../support/run.ts";

function runOnce([command, ...args], stderr = "null") {
  const start = performance.now();
  const result = new Deno.Command(command, { args, cwd: ROOT, stdout: "null", stderr }).outputSync();
  return { milliseconds: performance.now() - start, result };
}

/** A first run fills the caches, shows that the command works, and gives its peak memory. */
function peakMegabytes(command) {
  const stderr = new TextDecoder().decode(runOnce(["time", "-q", "-f", "%M %x", ...command], "piped").result.stderr);
  const [, complaint, kilobytes, status] = /^(.*?)(\d+) (\d+)\n$/s.exec(stderr);
  const isMops = !command.includes("xmllint");
  if (isMops && (Number(status) > 1 || complaint)) throw new Error(`${command.join(" ")} failed: ${complaint}`);
  return Math.round(kilobytes * 1024 / 1e6);
}

/** The median time and the peak memory of each command. */
export function measure(commands, runs) {
  for (const command of commands) runOnce(command);
  const megabytes = commands.map(peakMegabytes);
  const times = commands.map(() => []);
  for (let run = 0; run < runs; run++) commands.forEach((command, i) => times[i].push(runOnce(command).milliseconds));
  return times.map((list, i) => ({ milliseconds: list.sort((a, b) => a - b)[runs >> 1], megabytes: megabytes[i] }));
}
