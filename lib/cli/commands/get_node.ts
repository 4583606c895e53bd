import { renderJson } from "../../report/json.ts";
import * as nodes from "../../report/nodes.ts";
import { parseCount } from "../arguments.ts";
import { type Options, projectFor, toAddress } from "../queries.ts";
import { type Streams, writeAll } from "../streams.ts";

export async function run(options: Options, operands: string[], { stdout }: Streams): Promise<number> {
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
