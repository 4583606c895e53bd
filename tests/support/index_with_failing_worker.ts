// Prints the outcome of each file in a folder, indexed beside a worker that fails on the third.
// It is a program of its own because Deno writes a worker's death to stderr.
import { existsSync } from "node:fs";
import { Pool } from "../../lib/files/pool.ts";
import { resolveTarget } from "../../lib/files/targets.ts";

const [worker, ...paths] = Deno.args;
const workerUrl = new URL(worker, import.meta.url);
const pool = new Pool({ threads: 2, workerUrl });
const outcomes = [];
pool.add(paths.flatMap((path) => resolveTarget(path).files), ({ index }, position) => {
  outcomes[position] = index.faults[0]?.code ?? index.state;
  // Held up here, this thread leaves the next files to the worker.
  while (position === 0 && existsSync(workerUrl) && !existsSync(`${paths[2]}.opened`));
});
await pool.finish().finally(() => pool.close());
console.log(outcomes.join(" "));
