// Small models for merges and comparisons, edits of them by ID, and the resolving of conflicts.
import { parseModelReference } from "../../lib/mps/references.ts";
import { conceptEntry, featureEntry } from "../../lib/tree/entries.ts";
import { newModel, newNode, visitNodes } from "../../lib/tree/tree.ts";
import { writeModel } from "../../lib/tree/write.ts";
import { commandsIn } from "./commands.ts";
import { ROOT } from "./run.ts";

/** The block of docs/merging.md that holds this text. */
export function recipeWith(text) {
  return commandsIn(Deno.readTextFileSync(`${ROOT}/docs/merging.md`)).find(({ command }) => command.includes(text))
    .command;
}

/** Keeps, of each pair of markers, the side that `choose` names for its number. */
export function keepSides(text, choose) {
  let number = 0;
  return text.replace(
    /^<{7} ours\r?\n([^]*?)^={7}\r?\n([^]*?)^>{7} theirs\r?\n/gm,
    (_, ours, theirs) => choose(number++) === "ours" ? ours : theirs,
  );
}

// The IDs of each kind hash alike, as do those of the two other models. So one new entry shifts the indices of others.
const LANGUAGE = { id: "00000000-0000-0000-0000-000000000002", name: "shop.lang" };
const CORE = { id: "ceab5195-25ea-4f22-9b92-103b95ca8c0c", name: "jetbrains.mps.lang.core" };
const alike = (number) => String(BigInt(number) << 32n | BigInt(number ^ 1));
export const CONCEPTS = Object.fromEntries(
  ["Book", "Shelf", "Map"].map((name, at) => [name, conceptEntry(LANGUAGE, alike(at), `shop.lang.structure.${name}`)]),
);
const features = (kind, ...names) =>
  names.map((name, at) => [name, featureEntry(kind, CONCEPTS.Book, alike(at), name)]);
export const ROLES = Object.fromEntries([
  ["name", featureEntry("property", conceptEntry(CORE, "1169194658468", "Named", "ngI"), "1169194664001", "name")],
  ...features("property", "pages", "note"),
  ...features("reference", "sequel", "author"),
  ...features("child", "parts", "extras", "cover"),
]);
export const OTHER_LANGUAGE = { id: "00000000-0000-0000-0000-000000000007", name: "other.lang" };
export const [OWN, PEOPLE, PLACES] = ["r:5(shop.stock)", "r:1679615(shop.people)", "r:3359231(shop.places)"]
  .map(parseModelReference);

/** Edits a tree in place. A node is named by its ID, and no parent stands for the model. */
export class Editor {
  constructor(tree) {
    this.tree = tree;
  }

  /** Each node with its parent. */
  get all() {
    const found = new Map();
    visitNodes(this.tree.roots, (node, parent) => found.set(node.id, { node, parent }));
    return found;
  }

  node(id) {
    return this.all.get(id).node;
  }

  set(id, name, value) {
    return this.#put(this.node(id).properties, name, value === undefined ? undefined : { value });
  }

  refer(id, name, target, model = this.tree.reference, hint = undefined) {
    return this.#put(this.node(id).references, name, target && { model, id: target, hint });
  }

  add(id, parent, role = "parts", at = Infinity, concept = "Book") {
    return this.#insert(newNode(id, CONCEPTS[concept]), parent, role, at).set(id, "name", id.toUpperCase());
  }

  move(id, parent, role = "parts", at = Infinity) {
    return this.#insert(this.#take(id), parent, role, at);
  }

  /** With the references to what goes. */
  delete(id) {
    const gone = new Set();
    visitNodes([this.#take(id)], ({ id }) => gone.add(id));
    visitNodes(this.tree.roots, (node) => node.references = node.references.filter(({ id }) => !gone.has(id)));
    return this;
  }

  /** Gives the file to another model. `along` names the targets in other files that go there too. */
  moveFile(model, ...along) {
    const { all, tree } = this;
    for (const reference of [...all.values()].flatMap(({ node }) => node.references)) {
      const goes = all.has(reference.id) || along.includes(reference.id);
      if (goes && reference.model.id === tree.reference.id) reference.model = model;
    }
    tree.reference = model;
    return this;
  }

  /** As after the declarations of these features have moved to another concept. */
  moveFeatures(owner, ...names) {
    return this.changeRoles((role) => names.includes(role.name) ? { owner: CONCEPTS[owner] } : {});
  }

  /** As after the declaration of a concept has moved to the other language. */
  moveConcept(name) {
    const { key, id } = CONCEPTS[name], moved = conceptEntry(OTHER_LANGUAGE, id, `other.lang.structure.${name}`);
    visitNodes(this.tree.roots, (node) => node.concept = node.concept.key === key ? moved : node.concept);
    return this.changeRoles(({ owner }) => owner.key === key ? { owner: moved } : {});
  }

  /** `change` gives the parts of a role that differ. */
  changeRoles(change) {
    visitNodes(this.tree.roots, (node) => {
      for (const user of [node, ...node.properties, ...node.references].filter(({ role }) => role)) {
        const { kind, owner, id, name } = { ...user.role, ...change(user.role) };
        user.role = featureEntry(kind, owner, id, name);
      }
    });
    return this;
  }

  copy() {
    return new Editor(structuredClone(this.tree));
  }

  get bytes() {
    return [...writeModel(this.tree).values()][0];
  }

  #put(list, name, fields) {
    const at = list.findIndex(({ role }) => role.name === name);
    list.splice(at < 0 ? list.length : at, 1, ...fields ? [{ role: ROLES[name], ...fields }] : []);
    return this;
  }

  #take(id) {
    const { node, parent } = this.all.get(id), siblings = parent?.children ?? this.tree.roots;
    return siblings.splice(siblings.indexOf(node), 1)[0];
  }

  #insert(node, parent, role, at) {
    node.role = parent ? ROLES[role] : undefined;
    (parent ? this.node(parent).children : this.tree.roots).splice(at, 0, node);
    return this;
  }
}

/** The roots r, with the parts a, b and c, and s. */
export function shelves(fileName = "stock.mps") {
  return new Editor(newModel(OWN, fileName)).add("r").add("a", "r").add("b", "r").add("c", "r").add("s");
}

/** The root file of r, whose part a refers to b, to x in another root file, and whose part c refers to p of PEOPLE. */
export function rootFile() {
  const file = shelves().delete("s").refer("a", "sequel", "b").refer("a", "author", "x").refer(
    "c",
    "author",
    "p",
    PEOPLE,
  );
  file.tree.layout = "root";
  return file;
}

/** Here a has a property and a reference. */
export function filledShelves() {
  return shelves().set("a", "pages", "474").refer("a", "author", "1", PEOPLE);
}

/** Equal for two trees with the same nodes. `counts` picks the children whose order is compared. */
export function nodesOf(tree, counts = () => true) {
  return Object.fromEntries([...new Editor(tree).all].map(([id, { node, parent }]) => [id, {
    place: parent && `${parent.id} ${node.role.name}`,
    concept: node.concept.name,
    properties: Object.fromEntries(node.properties.map(({ role, value }) => [role.name, value])),
    references: Object.fromEntries(node.references.map(({ role, model, id }) => [role.name, `${model.name}/${id}`])),
    order: node.children.filter(({ id }) => counts(id)).sort((a, b) => a.role.name.localeCompare(b.role.name))
      .map(({ id }) => id),
  }]));
}
