// Inputs that come in two sizes, to show whether time and memory grow in proportion.
import { cpSync } from "node:fs";
import { HEADER, manyNodes, model, nested, rootFile, sequentialId } from "../support/models.ts";
import { folderWith } from "../support/run.ts";

const NODES_IN_5_MB = 26_000;
const oneModel = (text) => folderWith({ "m.mps": text });
const times = (count, make) => Array.from({ length: count }, (_, position) => make(position));

/** Each makes a folder, at a scale of 1 or 10. */
export function growingInputs(corpus) {
  return {
    "a model of 5 and 50 MB, with sequential IDs": (scale) => oneModel(model(manyNodes(scale * NODES_IN_5_MB))),
    "the same on one line": (scale) => oneModel(model(manyNodes(scale * NODES_IN_5_MB)).replace(/\n */g, "")),
    "long foreign IDs": (scale) =>
      oneModel(model(manyNodes(scale * 10_000, { id: (number) => `~${"Name.".repeat(40)}${sequentialId(number)}` }))),
    "50 roots, 990 and 9,900 levels deep": (scale) =>
      oneModel(model(times(50, (root) => nested(scale * 990, root * 10_000)).join("\n"))),
    "9,000 and 90,000 nodes, all faulty": (scale) => oneModel(model(manyNodes(scale * 9000, { role: "gone" }))),
    "a folder of 2,000 and 20,000 roots": (scale) => {
      const roots = times(scale * 2000, (root) => [`r${root}.mpsr`, rootFile(manyNodes(9, { first: 10 * root }))]);
      return folderWith({ ".model": HEADER, ...Object.fromEntries(roots) });
    },
    "the corpus, once and ten times": (scale) => {
      const folder = folderWith();
      times(scale, (copy) => cpSync(corpus, `${folder}/${copy}`, { recursive: true }));
      return folder;
    },
  };
}
