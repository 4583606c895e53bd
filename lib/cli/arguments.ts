// The only use of the argument parser, which also writes the help.
import * as stricli from "npm:@stricli/core@1.3.0";
import { UsageError } from "../usage_error.ts";
import { VERSION } from "../version.ts";
import { ALIASES, type Command, COMMANDS, GLOBAL_OPTIONS, GROUPS, type Option } from "./commands.ts";

export type Request = { command: Command; options: object; operands: string[] } | { help: string };

type Context = stricli.CommandContext & { request?: Request };
type Route = stricli.Command<Context> | stricli.RouteMap<Context>;

export async function parseArguments(args: readonly string[]): Promise<Request> {
  let help = "", complaint = "";
  const context: Context = {
    process: { stdout: { write: (text) => help += text }, stderr: { write: (text) => complaint += text } },
  };
  const application = stricli.buildApplication(routes(""), {
    name: "mops",
    versionInfo: { currentVersion: VERSION },
    scanner: { caseStyle: "allow-kebab-for-camel", allowArgumentEscapeSequence: true },
    documentation: { onlyRequiredInUsageLine: true },
  });
  await stricli.run(application, moveGlobalOptions(args), context);
  if (context.request) return context.request;
  if (complaint) throw new UsageError(`${complaint.trim().replace(/\s*\n\s*/g, "; ")} (see "mops --help")`);
  if (args.some((arg) => /^(-[hHv]|--help(-all|All)?|--version)$/.test(arg))) return { help };
  throw new UsageError('a command is missing (see "mops --help")');
}

/** The parser takes options only after the command's words. */
function moveGlobalOptions(args: readonly string[]): string[] {
  const [words, options, rest] = [[] as string[], [] as string[], [...args]];
  while (rest.length > 0 && !Object.hasOwn(COMMANDS, ALIASES[words[0]] ?? words.join(" "))) {
    if (/^--(project-root|refs-as-urls)(=|$)/.test(rest[0])) {
      options.push(...rest.splice(0, rest[0] === "--project-root" ? 2 : 1));
    } else words.push(rest.shift()!);
  }
  return [...words, ...options, ...rest];
}

/** The commands whose names start with `prefix`, such as "find ". */
function routes(prefix: string): stricli.RouteMap<Context> {
  const members: Record<string, Route> = {};
  for (const [name, command] of Object.entries(COMMANDS)) {
    if (!name.startsWith(prefix)) continue;
    const [word, ...rest] = name.slice(prefix.length).split(" ");
    members[word] ??= rest.length > 0 ? routes(`${prefix}${word} `) : toRoute(command);
  }
  const brief = prefix ? GROUPS[prefix.trim()] : "Validate and read JetBrains MPS models, without MPS";
  return stricli.buildRouteMap({ routes: members, aliases: prefix ? {} : ALIASES, docs: { brief } });
}

function toRoute(command: Command): Route {
  const { brief, details, operands, options = {} } = command;
  const flags = Object.fromEntries(
    Object.entries({ ...options, ...GLOBAL_OPTIONS }).map(([name, option]) => [name, toFlag(option)]),
  );
  const positional = operands &&
    {
      kind: "array",
      parameter: { placeholder: /[A-Z_]+( [A-Z]+)?/.exec(operands[0])![0], brief: operands[1], parse: String },
    };
  return stricli.buildCommand<Record<string, unknown>, string[], Context>({
    func(options, ...operands) {
      this.request = { command, options, operands };
    },
    parameters: { flags, positional } as stricli.TypedCommandParameters<Record<string, unknown>, string[], Context>,
    docs: { brief, fullDescription: details && `${brief}.\n${details}`, customUsage: operands && [operands[0]] },
  });
}

function toFlag({ brief, value, choices, repeatable }: Option): object {
  if (choices) return { kind: "enum", brief, values: choices, optional: true };
  if (!value) return { kind: "boolean", brief, optional: true, withNegated: false };
  return { kind: "parsed", brief: `${value}: ${brief}`, parse: String, optional: true, variadic: repeatable ?? false };
}

/** Reads an option or argument that counts something. */
export function parseCount<Text extends string | undefined>(name: string, text: Text): number | Exclude<Text, string> {
  if (text === undefined) return text as Exclude<Text, string>;
  if (!/^\d{1,9}$/.test(text)) throw new UsageError(`${name} takes a whole number, not "${text}"`);
  return Number(text);
}
