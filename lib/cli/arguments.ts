// Reads the arguments by the command table.
import { nearNames } from "../near_names.ts";
import { listOf, quote } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import { ALIASES, COMMANDS, commandsUnder, flagOf, GLOBAL_OPTIONS, type Option, type Options } from "./commands.ts";

export type Request =
  | { kind: "run"; name: string; options: Options; operands: string[] }
  /** The name is that of a command, its first word, or "". */
  | { kind: "help"; name: string }
  | { kind: "version" };

export function parseArguments(args: readonly string[]): Request {
  const [rest, options, operands] = [[...args], {} as Options, [] as string[]];
  const end = args.indexOf("--");
  const wantsHelp = args.slice(0, end < 0 ? undefined : end).some((arg) => arg === "--help" || arg === "-h");
  let name = "", escaped = false;
  const misuse = (message: string): UsageError => new UsageError(`${message} (see "mops ${name && `${name} `}--help")`);

  const readOption = (arg: string): void => {
    const [flag, attached] = arg.split(/=(.*)/s);
    const known = { ...COMMANDS[name]?.options, ...GLOBAL_OPTIONS };
    const key = Object.keys(known).find((key) => flagOf(key) === flag);
    if (key === undefined) {
      const hint = suggest(flag, [...Object.keys(known), "help", ...name ? [] : ["version"]].map(flagOf));
      throw misuse(`unknown option ${quote(flag)}${COMMANDS[name] ? "" : " before the command"}${hint}`);
    }
    const option = known[key], takesValue = option.value ?? option.choices;
    const value = attached ?? (takesValue && !rest[0]?.startsWith("--") ? rest.shift() : undefined);
    const complaint = key in options && !option.repeatable ? "is given twice" : refuseValue(option, value);
    if (complaint) throw misuse(`${flag} ${complaint}`);
    options[key] = option.repeatable ? [...options[key] as string[] ?? [], value!] : value ?? true;
  };

  const readWord = (word: string): void => {
    const longer = name ? `${name} ${word}` : Object.hasOwn(ALIASES, word) ? ALIASES[word] : word;
    if (word === "" || commandsUnder(longer).length === 0) {
      const candidates = commandsUnder(name).flatMap((full) => [full, name ? full : full.split(" ")[0]]);
      throw misuse(`unknown command ${quote(longer)}${suggest(longer, candidates)}`);
    }
    name = longer;
  };

  for (let arg; (arg = rest.shift()) !== undefined;) {
    // A lone "-" and a negative number are operands.
    if (escaped || !/^-\D/.test(arg)) COMMANDS[name] ? operands.push(arg) : readWord(arg);
    else if (arg === "--") {
      escaped = true;
      if (COMMANDS[name]?.keepsSeparator) operands.push(arg);
    } else if (!name && (arg === "--version" || arg === "-v")) return { kind: "version" };
    else if (wantsHelp && (COMMANDS[name] || arg === "--help" || arg === "-h")) continue;
    else readOption(arg);
  }
  if (wantsHelp) return { kind: "help", name };
  if (!COMMANDS[name]) throw misuse(`a command is missing${name && `: ${listOf(commandsUnder(name), "or")}`}`);
  if (!COMMANDS[name].operands && operands.length > 0) throw misuse(`unexpected argument ${quote(operands[0])}`);
  return { kind: "run", name, options, operands };
}

function refuseValue({ value: placeholder, choices }: Option, value: string | undefined): string | undefined {
  const wanted = choices ? listOf(choices, "or") : placeholder;
  if (wanted === undefined) return value === undefined ? undefined : "takes no value";
  if (value === undefined) return `needs a value: ${wanted}`;
  if (choices && !choices.includes(value)) return `takes ${wanted}, not ${quote(value)}`;
}

function suggest(name: string, candidates: string[]): string {
  const [near] = nearNames(name, candidates);
  return near === undefined ? "" : `; did you mean ${quote(near)}?`;
}

/** Reads an option or argument that counts something. */
export function parseCount<Text extends string | undefined>(name: string, text: Text): number | Exclude<Text, string> {
  if (text === undefined) return text as Exclude<Text, string>;
  if (!/^\d{1,9}$/.test(text)) throw new UsageError(`${name} takes a whole number, not "${text}"`);
  return Number(text);
}
