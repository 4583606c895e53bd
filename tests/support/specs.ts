import { join } from "node:path";
import { dump } from "js-yaml";
import { BOOKSHOP, folderWith } from "./run.ts";

export const STOCK = join(BOOKSHOP, "solutions/shop/models/shop.stock");

/** The path of a new spec whose one test runs these scripts on the example project. */
export function specWith(scripts, input = { targets: [BOOKSHOP], recursive: true }) {
  const validation_scripts = scripts.map((script, position) => ({ name: `rule${position}`, ...script }));
  const tests = [{ name: "models", input, validation_scripts: validation_scripts.map(({ name }) => name) }];
  return join(folderWith({ "spec.yaml": dump({ validation_scripts, tests }) }), "spec.yaml");
}
