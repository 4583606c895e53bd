// The commands that read models: list, get node, find and generate-ids.
import { findProjectRoot } from "../../files/project.ts";
import { splitNodeReference } from "../../mps/id_spelling.ts";
import { modelTargetAt, type NodeAddress } from "../../query/address.ts";
import { type FindOptions, type Found, openProject, type Project, Queries } from "../../query/project.ts";
import { Repository } from "../../query/repository.ts";
import { renderJson } from "../../report/json.ts";
import * as nodes from "../../report/nodes.ts";
import { parseCount } from "../arguments.ts";
import { UsageError } from "../../usage_error.ts";
import type { Node } from "../../view/node.ts";
import { type Streams, writeAll } from "../streams.ts";

interface Options extends nodes.RowStyle {
  projectRoot?: string;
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
function projectFor({ projectRoot }: Options, model?: string): Project {
  const path = projectRoot === undefined && model !== undefined && findProjectRoot(".") === undefined
    ? [model, splitNodeReference(model)?.[0] ?? ""].map(modelTargetAt).find(Boolean)?.path
    : undefined;
  return path === undefined ? openProject(projectRoot) : new Queries(new Repository(findProjectRoot(path)));
}

function toAddress(operands: string[]): NodeAddress {
  if (operands.length === 1 || operands.length === 2) {
    return operands.length === 1 ? operands[0] : [operands[0], operands[1]];
  }
  throw new UsageError("pass a node reference, or a model and a node ID");
}

export async function runList(options: Options, segments: string[], { stdout }: Streams): Promise<number> {
  const { summary, role } = options;
  const request = {
    summary,
    role,
    depth: parseCount("--depth", options.depth),
    limit: parseCount("--limit", options.limit),
  };
  const entry = await projectFor(options, segments[0]).list(segments, request);
  writeAll(
    stdout,
    options.json ? renderJson(entry) : [...nodes.listRows(entry, options), ...nodes.noteRows(entry.notes)],
  );
  return 0;
}

export async function runGetNode(options: Options, operands: string[], { stdout }: Streams): Promise<number> {
  const [address, depth] = [toAddress(operands), parseCount("--depth", options.depth) ?? Infinity];
  const project = projectFor(options, operands[0]);
  const node = await project.getNode(address);
  try {
    const tree = nodes.treeJson(node, depth, options.ancestry ?? false);
    writeAll(stdout, renderJson({ ...tree, notes: nodes.unlessEmpty(project.notes()) }));
  } catch (error) {
    throw error instanceof RangeError ? new Error("the tree is too deep to print; bound it with --depth") : error;
  }
  return 0;
}

export async function runFindInstances(options: Options, operands: string[], streams: Streams): Promise<number> {
  const [[concept], request] = splitSearch(options, operands, "one concept");
  const found = await projectFor(options, request.scope?.[0]).findInstances(concept, {
    ...request,
    exact: options.exact,
  });
  return printNodes("nodes", found, options, streams);
}

export async function runFindRootByName(options: Options, operands: string[], streams: Streams): Promise<number> {
  const [[pattern], request] = splitSearch(options, operands, "one name pattern");
  return printNodes(
    "named-nodes",
    await projectFor(options, request.scope?.[0]).findRootsByName(pattern, request),
    options,
    streams,
  );
}

export async function runFindUsages(options: Options, operands: string[], streams: Streams): Promise<number> {
  const [address, request] = splitSearch(options, operands);
  const found = await projectFor(options, address[0]).findUsages(toAddress(address), request);
  return print(found, options, streams, {
    json: () => ({
      type: "usages",
      usages: found.matches.map(({ role, owner }) => ({ role, owner: nodes.summaryJson(owner) })),
    }),
    rows: () => found.matches.map(({ role, owner }) => nodes.foundRow(owner, options, ["usage", role])),
    nodes: () => [...new Set(found.matches.map(({ owner }) => owner))],
  });
}

/** Splits off a trailing `in SEGMENT...`. */
function splitSearch(options: Options, operands: string[], single?: string): [string[], FindOptions] {
  if (options.json && options.refsOnly) throw new UsageError("--json and --refs-only exclude each other");
  const keyword = operands.indexOf("in", 1);
  const [what, scope] = keyword < 0 ? [operands, []] : [operands.slice(0, keyword), operands.slice(keyword + 1)];
  if (keyword >= 0 && scope.length === 0) throw new UsageError('"in" must be followed by a module, model or node');
  if (single && what.length !== 1) throw new UsageError(`pass ${single}, and optionally "in" and a scope`);
  return [what, { scope, limit: parseCount("--limit", options.limit) }];
}

function printNodes(type: string, found: Found<Node>, options: Options, streams: Streams): number {
  return print(found, options, streams, {
    json: () => ({ type, nodes: found.matches.map((node) => nodes.summaryJson(node)) }),
    rows: () => found.matches.map((node) => nodes.foundRow(node, options)),
    nodes: () => found.matches,
  });
}

function print(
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

export async function runGenerateIds(
  options: Options,
  operands: string[],
  { stdout, stderr }: Streams,
): Promise<number> {
  if (operands.length !== 2) throw new UsageError("pass a model and the number of IDs");
  const [model, count] = [operands[0], parseCount("COUNT", operands[1])];
  // A path needs no project, which saves reading one.
  const project = modelTargetAt(model) ? new Queries(new Repository(undefined)) : openProject(options.projectRoot);
  const ids = await project.generateIds(model, count);
  writeAll(stdout, ids.map(({ id, fileId }) => `${options.long ? id : fileId}\n`));
  writeAll(stderr, nodes.noteRows(project.notes()));
  return 0;
}
