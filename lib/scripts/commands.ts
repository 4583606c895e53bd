// What a script of `code run` can do besides reading views: the queries, `edit`, and giving its result.
import { checkBatch } from "../edit/batch/notation.ts";
import type { Operation } from "../edit/batch/types.ts";
import { findViolation, mapping, type Schema } from "../json_schema.ts";
import { loadProject, type OpenOptions } from "../project/open.ts";
import type { FindOptions, Found } from "../query/find.ts";
import { Queries } from "../query/queries.ts";
import { QueryError } from "../query/query_error.ts";
import { UsageError } from "../usage_error.ts";
import type { Command, ScriptModels, ViewType } from "./api.ts";
import type { News } from "./job.ts";

/** A script's own memory limit does not cover the operations that it has passed on. */
const OPERATIONS_LIMIT = 1 << 27;
const TEXT: Schema = { type: "string", minLength: 1 };
const FIND = { scope: { type: "array", items: TEXT }, limit: { type: "integer", minimum: 0 } } as const;

export async function openForCode(options: OpenOptions, send: (news: News) => void): Promise<ScriptModels> {
  const project = await loadProject(options);
  const models = project.models.filter(({ target }) => target.files.length > 0);
  const targets = new Map(models.map((model) => [model, model.path]));
  return { targets, project: models, commands: commandsOf(new Queries(project), send) };
}

function commandsOf(queries: Queries, send: (news: News) => void): Record<string, Command> {
  const { addresses, searches } = queries;
  let size = 0;
  const search = <Match extends object>(
    type: ViewType,
    more: Record<string, Schema>,
    find: (text: string, options: FindOptions) => Found<Match>,
  ): Command =>
    command(
      type,
      { text: TEXT },
      { options: mapping({}, { ...FIND, ...more }) },
      (text: string, options?: FindOptions) => {
        const { matches, notes } = find(text, { limit: 0, ...options });
        if (notes.length > 0) send({ notes });
        return matches;
      },
    );
  return {
    getModel: command("model", { model: TEXT }, {}, (model: string) => addresses.models(model)[0]),
    getNode: command(
      "node",
      { node: TEXT },
      { id: TEXT },
      (text: string, id?: string) => addresses.node(id === undefined ? text : [text, id]),
    ),
    findInstances: search("node", { exact: { type: "boolean" } }, (name, options) => searches.instances(name, options)),
    findUsages: search("usage", {}, (node, options) => searches.usages(node, options)),
    findRootsByName: search("node", {}, (pattern, options) => searches.rootsByName(pattern, options)),
    edit: command("", { operations: {} }, {}, (operations: unknown) => {
      size += JSON.stringify(operations).length;
      if (size > OPERATIONS_LIMIT) throw new UsageError("the operations are larger than 128 MB");
      send({ operations: checkBatch({ operations }).operations.map(demandValue) });
    }),
    // The prelude calls this one, when the script has ended.
    finish: ([result = null]) => {
      send({ result, notes: queries.notes() });
      return ["", "", null];
    },
  };
}

/** In a script, a missing key is mostly a slip: `undefined` and `nil` leave none. */
function demandValue(operation: Operation): Operation {
  const key = operation.op === "setProperty" ? "value" : operation.op === "setReference" ? "to" : undefined;
  if (!key || key in operation) return operation;
  throw new UsageError(`the "${key}" of a ${operation.op} is undefined, a function or missing; to clear, give null`);
}

/** A wrong call comes back as its reason, which the script gets as an error that it may catch. */
function command<Arguments extends unknown[]>(
  type: ViewType | "",
  required: Record<string, Schema>,
  optional: Record<string, Schema>,
  run: (...values: Arguments) => object | void,
): Command {
  const schema = mapping(required, optional), names = Object.keys(schema.properties!);
  return (values) => {
    try {
      if (values.length > names.length) throw new UsageError(`it takes only ${names.join(" and ")}`);
      // Lua cannot tell an empty list from an empty mapping.
      const given = values.map((value, at) =>
        value === null || (names[at] === "options" && JSON.stringify(value) === "[]") ? undefined : value
      );
      const [, fault] =
        findViolation(schema, Object.fromEntries(names.map((name, at) => [name, given[at]])), "the call") ?? [];
      if (fault) throw new UsageError(fault);
      return ["", type, run(...given as Arguments) ?? null];
    } catch (error) {
      if (error instanceof QueryError) {
        return [`${error.code}: ${error.message} ${error.candidates.join(", ")}`.trim(), "", null];
      }
      if (error instanceof UsageError) return [error.message, "", null];
      throw error;
    }
  };
}
