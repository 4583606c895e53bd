import { Project } from "../../project/project.ts";
import { modelTargetAt } from "../../query/address.ts";
import { openProject, Queries } from "../../query/queries.ts";
import * as nodes from "../../report/nodes.ts";
import { UsageError } from "../../usage_error.ts";
import { parseCount } from "../arguments.ts";
import type { Options } from "../queries.ts";
import { type Streams, writeAll } from "../streams.ts";

export async function run(
  options: Options,
  operands: string[],
  { stdout, stderr }: Streams,
): Promise<number> {
  if (operands.length !== 2) throw new UsageError("pass a model and the number of IDs");
  const [model, count] = [operands[0], parseCount("COUNT", operands[1])];
  // A path needs no project, which saves reading one.
  const project = modelTargetAt(model) ? new Queries(new Project()) : openProject(options.projectRoot);
  const ids = await project.generateIds(model, count);
  writeAll(stdout, ids.map(({ id, fileId }) => `${options.long ? id : fileId}\n`));
  writeAll(stderr, nodes.noteRows(project.notes()));
  return 0;
}
