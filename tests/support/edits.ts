// Projects to edit, and ways to look at the result.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { readModel } from "../../lib/tree/read.ts";
import { writeModel } from "../../lib/tree/write.ts";
import { check, editModel, format, openProject } from "../../mod.ts";
import { BOOKSHOP, copyOf, writeFiles } from "./run.ts";

export const LAYOUTS = ["standalone", "file-per-root"];
export const [CLASSICS, EMMA, PERSUASION, PRICE, REVIEW] = [..."abcde"].map((last) => `shop.stock/5Kq0aB7xL2${last}`);
export const [AUSTEN, CARROLL] = [..."ab"].map((last) => `shop.people/7Hn2cD9yM4${last}`);
export const MODELS = "solutions/shop/models";
export const called = (value) => [{ name: "name", value }];

/** The text of all files below a folder, by path. */
export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

/** The example project as MPS would save it, with both models of the solution in one layout. */
export async function bookshop(layout = "file-per-root") {
  const root = copyOf(BOOKSHOP), encode = (text) => new TextEncoder().encode(text);
  const isPerRoot = layout === "file-per-root";
  const old = join(root, MODELS, isPerRoot ? "shop.people.mps" : "shop.stock");
  const stored = isPerRoot ? { "shop.people.mps": readFileSync(old, "utf8") } : filesIn(old);
  const tree = readModel(new Map(Object.entries(stored).map(([name, text]) => [name, encode(text)])));
  Object.assign(tree, { layout, files: [{ name: isPerRoot ? ".model" : "shop.stock.mps", lineEnd: "\n" }] });
  rmSync(old, { recursive: true });
  writeFiles(join(root, MODELS, isPerRoot ? "shop.people" : ""), Object.fromEntries(writeModel(tree)));
  await format([root]);
  return root;
}

export async function assertSound(root) {
  assert.deepEqual((await check([root])).findings, []);
  assert.deepEqual((await format([root], { check: true })).files, []);
}

/** Applies operations that must be saved, and must leave the project sound. */
export async function edit(projectRoot, ...operations) {
  const answer = await editModel({ operations }, { projectRoot });
  assert.deepEqual([answer.violations, answer.saved], [[], true]);
  await assertSound(projectRoot);
  return answer;
}

/** The answer or the error of a batch that must change no byte. */
export async function refused(projectRoot, operations, options = {}) {
  const before = filesIn(projectRoot);
  const outcome = await editModel({ operations }, { projectRoot, ...options }).catch((error) => error);
  assert.deepEqual(filesIn(projectRoot), before);
  return outcome;
}

/** A subtree in short: `Book:Emma(author>Jane Austen Price:12)`. */
export async function sketch(root, address) {
  const of = ({ concept, name, properties, references, children }) => {
    const label = name ?? properties.amount;
    const parts = [...references.map(({ role, target }) => `${role}>${target?.name}`), ...children.map(of)];
    return `${concept.split(".").at(-1)}${label ? `:${label}` : ""}${parts.length ? `(${parts.join(" ")})` : ""}`;
  };
  const project = openProject(root);
  if (address.includes("/")) return of(await project.getNode(address));
  return (await project.getModel(address)).roots.map(({ name }) => name).sort().join(", ");
}

export const declared = (number) => `shop.lang.structure/${4100000000000000000n + BigInt(number)}`;

export function conceptSpec(name, parent, ...children) {
  const properties = [...called(name), { name: "rootable", value: true }];
  return { concept: "ConceptDeclaration", properties, references: [{ role: "extends", to: parent }], children };
}

export function linkSpec(role, metaClass, sourceCardinality, target) {
  const properties = Object.entries({ role, metaClass, sourceCardinality }).map(([name, value]) => ({ name, value }));
  return {
    role: "linkDeclaration",
    concept: "LinkDeclaration",
    properties,
    references: [{ role: "target", to: target }],
  };
}

/** Declares `Bundle`, an item that holds any items, so that there is something to wrap with. */
export const BUNDLE = {
  op: "addRoot",
  model: "shop.lang.structure",
  ...conceptSpec("Bundle", declared(2), linkSpec("parts", "aggregation", "0..n", declared(2))),
};

/** Adds a listed module with one empty model, which uses nothing. `digit` makes its IDs. */
export function addModule(root, kind, name, digit) {
  const uuid = (last) => `${`${digit}`.repeat(8)}-0000-4000-8000-00000000000${last}`;
  const [model, descriptor] = kind === "language"
    ? [`${name}.structure`, `${name}.mpl`]
    : [`${name}.main`, `${name}.msd`];
  const head = '<?xml version="1.0" encoding="UTF-8"?>\n';
  const named = kind === "language" ? `namespace="${name}" languageVersion="3"` : `name="${name}"`;
  const list = readFileSync(join(root, ".mps/modules.xml"), "utf8");
  writeFiles(root, {
    [`${name}/${descriptor}`]: `${head}<${kind} ${named} uuid="${uuid(1)}" moduleVersion="2">
  <models>
    <modelRoot contentPath="\${module}" type="default">
      <sourceRoot location="models" />
    </modelRoot>
  </models>
</${kind}>
`,
    [`${name}/models/${model}.mps`]: `${head}<model ref="r:${uuid(2)}(${model})">
  <persistence version="9" />
  <languages />
  <imports />
  <registry />
</model>

`,
    ".mps/modules.xml": list.replace(
      "</projectModules>",
      `<modulePath path="$PROJECT_DIR$/${name}/${descriptor}" />$&`,
    ),
  });
  return model;
}
