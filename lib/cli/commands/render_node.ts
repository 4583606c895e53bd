import type { RenderOptions } from "../../query/render_node.ts";
import { noteRows } from "../../report/nodes.ts";
import { type Options, projectFor, toAddress } from "../queries.ts";
import { type Streams, writeAll } from "../streams.ts";

export async function run(options: Options & RenderOptions, operands: string[], streams: Streams): Promise<number> {
  const address = toAddress(operands);
  const project = projectFor(options, operands[0]);
  writeAll(streams.stdout, [await project.renderNode(address, options)]);
  writeAll(streams.stderr, noteRows(project.notes()));
  return 0;
}
