import { BOOKSHOP } from "../support/run.ts";
import { batchesOf } from "./batches.ts";
import { growingInputs } from "./growing_inputs.ts";
import { editing, validation } from "./jobs.ts";
import { corpus } from "./options.ts";
import { compare, cost, printHeading, printRow, show } from "./tables.ts";

export function growth() {
  printHeading("Time at ten times the size, against the time at the smaller size", "Input", "Smaller size");
  for (const [input, make] of Object.entries(growingInputs(corpus))) {
    const folders = [make(10), make(1)];
    const { cells, yardstick } = compare(...folders.map((folder) => validation(folder, { recursive: true })), 3, cost);
    printRow(input, show(yardstick), ...cells);
    for (const folder of folders) Deno.removeSync(folder, { recursive: true });
  }
  const [long, short] = [batchesOf(10_000), batchesOf(1000)];
  for (const [position, [title]] of long.entries()) {
    const jobs = [long, short].map((batches) => editing(BOOKSHOP, batches[position][1]));
    const { cells, yardstick } = compare(...jobs, 3, cost);
    printRow(`1,000 and 10,000 operations: ${title}`, show(yardstick), ...cells);
  }
}
