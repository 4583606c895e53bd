// Compares queries on a seeded sample of nodes with a reading of the same XML that shares no code with mops.
// Usage: deno task crosscheck DIR
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "@libs/xml";
import * as fc from "fast-check";
import { treeJson } from "../../lib/report/nodes.ts";
import { openProject } from "../../mod.ts";

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz$_ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const many = (value) => value == null ? [] : [value].flat();
const decimal = (id) =>
  id[0] === "~" ? id : String([...id].reduce((sum, digit) => sum * 64n + BigInt(DIGITS.indexOf(digit)), 0n));
const modelIdOf = (reference) => reference.split("(")[0].replace(/^.*\/(?=r:)/, "");
const by = (key) => (a, b) => a[key] < b[key] ? -1 : +(a[key] > b[key]);
// The other parser normalises white space in values in its own way.
const squeeze = (text) => text.replace(/\s+/g, " ").trim();

/** Every node of a file, as a tree in the form of `get node`. */
function readNodes(file) {
  const { model } = parse(Deno.readTextFileSync(file));
  const path = file.endsWith(".mpsr") ? dirname(file) : file;
  const modelId = modelIdOf(model["@ref"]);
  const imports = new Map(many(model.imports?.import).map((entry) => [entry["@index"], modelIdOf(entry["@ref"])]));
  const names = new Map();
  for (const concept of many(model.registry?.language).flatMap((language) => many(language.concept))) {
    names.set(`concept ${concept["@index"]}`, concept["@name"]);
    for (const kind of ["property", "reference", "child"]) {
      for (const feature of many(concept[kind])) names.set(`${kind} ${feature["@index"]}`, feature["@name"]);
    }
  }
  const all = [];
  const read = (xml) => {
    const references = many(xml.ref).map((ref) => {
      const [, index, id] = ref["@to"]?.match(/^([^:]*):(.*)$/s) ?? [, , ref["@node"]];
      return {
        role: names.get(`reference ${ref["@role"]}`),
        modelId: imports.get(index) ?? modelId,
        id: decimal(id),
        local: !index,
      };
    });
    const tree = {
      role: names.get(`child ${xml["@role"]}`),
      concept: names.get(`concept ${xml["@concept"]}`),
      id: decimal(xml["@id"]),
      properties: many(xml.property).filter((property) => "@value" in property)
        .map((property) => ({ name: names.get(`property ${property["@role"]}`), value: squeeze(property["@value"]) }))
        .sort(by("name")),
      references: references.map(({ role, modelId, id }) => ({ role, modelId, id })).sort(by("role")),
      children: many(xml.node).map(read),
    };
    all.push({ path, file, modelId, tree, references });
    return tree;
  };
  many(model.node).forEach(read);
  return all;
}

function comparable({ role, concept, id, properties = [], references = [], children = [] }, modelId) {
  return {
    role,
    concept,
    id,
    properties: properties.map(({ name, value }) => ({ name, value: squeeze(value) })),
    references: references.map(({ role, target }) => ({
      role,
      modelId: target.model ? modelIdOf(target.model) : modelId,
      id: target.node,
    })),
    children: children.map((child) => comparable(child, modelId)),
  };
}

/** Throws at the first disagreement. Returns what was compared. */
export async function crosscheck(folder, sampleSize) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) =>
      entry.isFile() && /\.mpsr?$/.test(entry.name) && !/(source|classes|test)_gen/.test(entry.parentPath)
    )
    .map((entry) => join(entry.parentPath, entry.name)).sort();
  const nodes = files.flatMap(readNodes);
  const usages = Map.groupBy(
    nodes.flatMap((owner) => owner.references.map((to) => ({ owner, ...to }))),
    (to) => `${to.modelId}/${to.id}`,
  );
  const usagesOf = ({ modelId, tree, path }) =>
    (usages.get(`${modelId}/${tree.id}`) ?? []).filter(({ local, owner }) => !local || owner.path === path);
  // Most nodes have no usages, so half of the sample is drawn from those that do.
  const draw = async (pool) =>
    (await fc.sample(fc.noBias(fc.nat(pool.length - 1)), { seed: 1, numRuns: sampleSize / 2 })).map((n) => pool[n]);
  const sample = [...await draw(nodes), ...await draw(nodes.filter((node) => usagesOf(node).length > 0))];

  const project = openProject(folder);
  const printed = new Set();
  let usageCount = 0;
  for (const expected of sample) {
    const address = [expected.path, expected.tree.id];
    const json = treeJson(await project.getNode(address), Infinity, false);
    assert.deepEqual(comparable({ ...json, role: json.parent?.role }, expected.modelId), expected.tree);
    const found = await project.findUsages(address, { limit: 0 });
    const matches = found.matches.filter(({ role }) => !role.startsWith("<"));
    assert.deepEqual(
      matches.map(({ role, owner }) => `${role} ${owner.file} ${owner.id}`).sort(),
      usagesOf(expected).map(({ role, owner }) => `${role} ${owner.file} ${owner.tree.id}`).sort(),
    );
    usageCount += matches.length;
    for (const { owner } of matches) printed.add(owner).add(owner.parent ?? owner);
  }
  for (const root of (await project.findRootsByName("*", { limit: 0 })).matches) printed.add(root);
  for (const { reference, fileId } of printed) assert.equal((await project.getNode(reference)).fileId, fileId);
  return { nodes: nodes.length, sampled: sample.length, usages: usageCount, referencesAccepted: printed.size };
}

if (import.meta.main) console.log(await crosscheck(Deno.args[0], 200));
