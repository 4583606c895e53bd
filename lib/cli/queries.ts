// What the commands that read models share: list, get node, find and generate-ids.
import { splitNodeReference } from "../mps/id_spelling.ts";
import type { Node } from "../project/model.ts";
import { findLibraries } from "../project/open.ts";
import { Project } from "../project/project.ts";
import { findProjectRoot } from "../project/roots.ts";
import { modelTargetAt, type NodeAddress } from "../query/address.ts";
import type { FindOptions, Found } from "../query/find.ts";
import { openProject, Queries } from "../query/queries.ts";
import { renderJson } from "../report/json.ts";
import * as nodes from "../report/nodes.ts";
import { parseCount } from "./arguments.ts";
import { type ProjectFlags, toOpenOptions } from "./project_flags.ts";
import { UsageError } from "../usage_error.ts";
import { type Streams, writeAll } from "./streams.ts";

export interface Options extends nodes.RowStyle, ProjectFlags {
  json?: boolean;
  limit?: string;
  depth?: string;
  summary?: boolean;
  role?: string;
  ancestry?: boolean;
  exact?: boolean;
  refsOnly?: boolean;
  long?: boolean;
}

/** A model named by its path brings its own project where the working folder has none, and needs none at all. */
export function projectFor(options: Options, model?: string): Queries {
  const { projectRoot, ...libraries } = toOpenOptions(options);
  const path = projectRoot === undefined && model !== undefined && findProjectRoot(".") === undefined
    ? [model, splitNodeReference(model)?.[0] ?? ""].map(modelTargetAt).find(Boolean)?.path
    : undefined;
  const root = path === undefined ? projectRoot : findProjectRoot(path);
  if (path === undefined || root !== undefined) return openProject(root, libraries);
  return new Queries(new Project(findLibraries(libraries)));
}

export function toAddress(operands: string[]): NodeAddress {
  if (operands.length === 1 || operands.length === 2) {
    return operands.length === 1 ? operands[0] : [operands[0], operands[1]];
  }
  throw new UsageError("pass a node reference, or a model and a node ID");
}

/** Splits off a trailing `in SEGMENT...`. */
export function splitSearch(options: Options, operands: string[], single?: string): [string[], FindOptions] {
  if (options.json && options.refsOnly) throw new UsageError("--json and --refs-only exclude each other");
  const keyword = operands.indexOf("in", 1);
  const [what, scope] = keyword < 0 ? [operands, []] : [operands.slice(0, keyword), operands.slice(keyword + 1)];
  if (keyword >= 0 && scope.length === 0) throw new UsageError('"in" must be followed by a module, model or node');
  if (single && what.length !== 1) throw new UsageError(`pass ${single}, and optionally "in" and a scope`);
  return [what, { scope, limit: parseCount("--limit", options.limit) }];
}

export function printNodes(type: string, found: Found<Node>, options: Options, streams: Streams): number {
  return print(found, options, streams, {
    json: () => ({ type, nodes: found.matches.map((node) => nodes.summaryJson(node)) }),
    rows: () => found.matches.map((node) => nodes.foundRow(node, options)),
    nodes: () => found.matches,
  });
}

export function print(
  { limit, truncated, notes }: Found<unknown>,
  options: Options,
  { stdout, stderr }: Streams,
  forms: { json(): { type: string; nodes?: object; usages?: object }; rows(): string[]; nodes(): Node[] },
): number {
  const remarks = nodes.noteRows([
    ...truncated ? [`truncated: showing ${limit}; pass --limit 0 for all`] : [],
    ...notes,
  ]);
  if (options.json) {
    const { type, ...matches } = forms.json();
    writeAll(stdout, renderJson({ type, limit, truncated, ...matches, notes: nodes.unlessEmpty(notes) }));
  } else if (options.refsOnly) {
    writeAll(stdout, forms.nodes().map(({ reference }) => nodes.row(nodes.referenceCell(reference, options))));
    writeAll(stderr, remarks);
  } else writeAll(stdout, [...forms.rows(), ...remarks]);
  return 0;
}
