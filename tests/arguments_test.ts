// The library, called without types.
import assert from "node:assert/strict";
import * as mops from "../mod.ts";
import { AUSTEN, filesIn } from "./support/edits.ts";
import { BOOKSHOP, copyOf } from "./support/run.ts";

Deno.test("a misspelt option or a wrong type is named, and nothing is written", async () => {
  const projectRoot = copyOf(BOOKSHOP), before = filesIn(projectRoot), project = mops.openProject(projectRoot);
  const batch = { operations: [{ op: "setProperty", target: AUSTEN, name: "name", value: "J" }] };
  const misspelt = { projectRoot, dryrun: true }, unknown = /^unknown option "dryrun"; the options are .*dryRun/;
  for (
    const [call, message] of [
      [() => mops.editModel(batch, misspelt), unknown],
      [() => mops.fix([], misspelt), unknown],
      [() => mops.format([projectRoot], misspelt), unknown],
      [() => mops.createModel("shop", "a", misspelt), unknown],
      [() => mops.runCode("", { ...misspelt, language: "lua" }), unknown],
      [() => mops.editModel(batch, { projectRoot, dryRun: 0 }), 'dryRun must be true or false, not "0"'],
      [() => mops.editModel(batch, "shop"), 'the options must be an object, not "shop"'],
      [() => mops.check([], null), 'the options must be an object, not "null"'],
      [() => mops.check([], { pathVariables: { a: 1 } }), /^pathVariables must be an object from names to paths/],
      [() => mops.fix([1]), "the paths must be an array of strings, not this array"],
      [() => mops.createModel("shop"), 'the name must be a string, not "undefined"'],
      [() => mops.diff({ paths: "models" }), 'paths must be an array of strings, not "models"'],
      [() => mops.merge("base", "ours"), 'theirs must be a path, not "undefined"'],
      [() => mops.openProject(projectRoot, { library: [] }), /^unknown option "library"/],
      [() => mops.convertId(2 ** 62), /^the ID must be a string/],
      [() => project.list("shop"), 'the segments must be an array of strings, not "shop"'],
      [() => project.findInstances("Book", { scope: "shop" }), 'scope must be an array of strings, not "shop"'],
      [() => project.getConcept(), 'the concept must be a string, not "undefined"'],
    ]
  ) await assert.rejects(async () => await call(), { name: "UsageError", message }, String(call));
  assert.deepEqual(filesIn(projectRoot), before);
});
