// Runs a job through each interface beside its yardstick, and prints the rows.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { MOPS, ROOT, WRITING_MOPS } from "../support/run.ts";
import { measure } from "./measure.ts";
import { values } from "./options.ts";

const after = (first, command) => first ? ["sh", "-c", `${first}; exec "$@"`, "sh", ...command] : command;

/**
 * A job is its arguments on the command line and, if the library has it, its call there. One with a shell command to
 * run `first` may write and run git.
 */
const INTERFACES = {
  "`deno run`": ({ args, first }) => after(first, [...first ? WRITING_MOPS : MOPS, ...args]),
  Library: ({ call, first }) =>
    call &&
    after(first, [
      ...(first ? WRITING_MOPS : MOPS).slice(0, -1),
      join(ROOT, "tests/bench/library.ts"),
      JSON.stringify(call),
    ]),
  ...existsSync(values.binary) && { Binary: ({ args, first }) => after(first, [values.binary, ...args]) },
};

export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
export const show = ({ milliseconds, megabytes }) => `${milliseconds.toFixed(0)} ms, ${megabytes} MB`;

export function printHeading(title, ...cells) {
  console.log(`\n### ${title}\n`);
  printRow(...cells, ...Object.keys(INTERFACES));
  printRow(...[...cells, ...Object.keys(INTERFACES)].map(() => "---"));
}

/** One cell per interface. The yardstick is a command, or a job to run through the same interface. */
export function compare(job, yardstick, runs, describe) {
  const pairs = Object.values(INTERFACES).map((via) =>
    via(job) && [via(job), yardstick.args ? via(yardstick) : yardstick]
  );
  const commands = [...new Set(pairs.filter(Boolean).flat())];
  const results = measure(commands, runs);
  const measured = pairs.map((pair) => pair?.map((command) => results[commands.indexOf(command)]));
  return { cells: measured.map((pair) => pair ? describe(...pair) : "-"), yardstick: measured[0][1] };
}

export const cost = (own, other) => `${(own.milliseconds / other.milliseconds).toFixed(2)}x (${show(own)})`;
export const speed = (own, other) => `${(other.milliseconds / own.milliseconds).toFixed(2)}x (${show(own)})`;
