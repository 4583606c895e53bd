// What --help prints.
import { COMMANDS, commandsUnder, flagOf, GLOBAL_OPTIONS, type Option } from "./commands.ts";

type Row = [term: string, brief: string];

const HELP: Row = ["-h, --help", "Print this help"];

/** The help of a command, of those that share a first word, or, for "", of all. */
export function usageOf(name: string): string {
  const command = COMMANDS[name];
  const options = Object.entries({ ...command?.options, ...GLOBAL_OPTIONS }).map(optionRow);
  const paragraphs = command
    ? [
      `Usage: mops ${name} [OPTIONS] ${command.operands?.[0] ?? ""}`.trimEnd(),
      `${command.brief}.${command.details ? `\n${command.details}` : ""}`,
      ...command.operands ? [table("Arguments", [command.operands])] : [],
      table("Options", [...options, HELP, ["--", "Take all that follows as arguments"]]),
    ]
    : [
      "Usage: mops COMMAND [OPTIONS] [ARGUMENTS]",
      "Validate and read JetBrains MPS models, without MPS.",
      table("Commands", commandsUnder(name).map((name) => [name, COMMANDS[name].brief])),
      table("Options", [...options, HELP, ...name ? [] : [["-v, --version", "Print the version"] as Row]]),
      'Run "mops COMMAND --help" for the arguments and options of a command.',
    ];
  return `${paragraphs.join("\n\n")}\n`;
}

function optionRow([key, { brief, value, choices, repeatable }]: [string, Option]): Row {
  const term = `${flagOf(key)} ${choices ? value ?? "CHOICE" : value ?? ""}`.trimEnd();
  return [term, `${brief}${choices ? `: ${choices.join(", ")}` : ""}${repeatable ? " (repeatable)" : ""}`];
}

function table(title: string, rows: Row[]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return [`${title}:`, ...rows.map(([term, brief]) => `  ${term.padEnd(width)}  ${brief}`)].join("\n");
}
