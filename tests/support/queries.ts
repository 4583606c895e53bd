// What the tests of the reading commands share: places in the example project, and a project of odd nodes.
import assert from "node:assert/strict";
import { child, externalRef, localRef, model, MODEL_REF, named, root } from "./models.ts";
import { BOOKSHOP, folderWith, mops } from "./run.ts";

export const MODELS = "solutions/shop/models";
export const PEOPLE_REF = "r:2f86b9d4-61c0-47ae-b53d-c41e08a7f902(shop.people)";
export const [SHELF, EMMA, PERSUASION] = ["6636617730080837770", "6636617730080837771", "6636617730080837772"].map((
  id,
) => `${MODEL_REF}/${id}`);
export const AUSTEN = `${PEOPLE_REF}/8887582054549233930`;
export const inShop = { cwd: BOOKSHOP };

/** The lines of a successful command, with a tab as "|". */
export async function rows(args, options = inShop) {
  const { code, stdout, stderr } = await mops(args, options);
  assert.deepEqual([code, stderr], [0, ""]);
  return stdout.replaceAll("\t", "|").split("\n").slice(0, -1);
}
export const cell = (position) => (row) => row.split("|")[position];

export const ODD_ID = "~Object.equals(a/b%):c";
export const odd = {
  cwd: folderWith({
    "m.mps": model(
      root("10", named("a&#9;b&#10;\x9b") + localRef("gone") + externalRef("ppl1:~x(y)") + child(ODD_ID)) + root("a") +
        root("11"),
    ),
    ".mps/modules.xml": "",
  }),
};
