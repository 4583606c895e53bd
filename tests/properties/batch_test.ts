// Random batches, against a plain model of nested objects that knows nothing of files.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { editModel, openProject } from "../../mod.ts";
import * as edits from "../support/edits.ts";
import { runs } from "./settings.ts";

const { addModule, assertSound, bookshop, called, conceptSpec, declared, edit, filesIn, LAYOUTS, linkSpec } = edits;
const MODELS = ["shop.people", "shop.stock", "archive.main"];
const ROLES = ["left", "right"];

/** A box may be a root, hold any boxes in two roles and refer to any box, so only a dangling reference is an error. */
const BOX = {
  op: "addRoot",
  model: "shop.lang.structure",
  as: "box",
  ...conceptSpec(
    "Box",
    declared(4),
    ...ROLES.map((role) => linkSpec(role, "aggregation", "0..n", "$box")),
    linkSpec("link", "reference", "0..1", "$box"),
  ),
};

const below = (node) => [node, ...ROLES.flatMap((role) => node[role].flatMap(below))];

class World {
  roots = Object.fromEntries(MODELS.map((model) => [model, []]));
  names = 0;

  constructor(dice) {
    this.roll = (sides) => dice.pop() % sides;
  }

  get nodes() {
    return Object.values(this.roots).flat().flatMap(below);
  }

  pick(items) {
    return items[this.roll(items.length)];
  }

  listOf(node) {
    const lists = [...Object.values(this.roots), ...this.nodes.flatMap((each) => ROLES.map((role) => each[role]))];
    return lists.find((list) => list.includes(node));
  }

  /** A stored node has its reference; a new one is reached from the nearest alias above it. */
  address(node) {
    if (node.address) return node.address;
    const list = this.listOf(node), parent = this.nodes.find((each) => ROLES.some((role) => each[role] === list));
    if (!parent) return undefined;
    const above = this.address(parent), step = `${ROLES.find((role) => parent[role] === list)}[${list.indexOf(node)}]`;
    return above?.startsWith("$") ? `${above}/${step}` : undefined;
  }

  put(old, ...nodes) {
    const list = this.listOf(old);
    list.splice(list.indexOf(old), 1, ...nodes);
  }

  insert(list, node) {
    const position = this.pick(["first", "last", this.roll(list.length + 1)]);
    list.splice(position === "first" ? 0 : position === "last" ? list.length : position, 0, node);
    return position;
  }

  fresh(link) {
    const name = `n${this.names++}`, node = { name, address: `$${name}`, link, left: [], right: [] };
    const references = link ? [{ role: "link", to: this.address(link) }] : [];
    return [node, { concept: "Box", as: name, properties: called(name), references }];
  }

  copy(source) {
    const copies = new Map(below(source).map((node) => [node, { name: node.name }]));
    for (const [node, copy] of copies) {
      copy.link = copies.get(node.link) ?? node.link;
      for (const role of ROLES) copy[role] = node[role].map((child) => copies.get(child));
    }
    return Object.assign(copies.get(source), { address: `$n${this.names++}` });
  }

  /** Does one random operation, and gives it in the notation. */
  step(only) {
    const known = this.nodes.filter((node) => this.address(node));
    const [a, b] = [this.pick(known), this.pick(known)], [role, model] = [this.pick(ROLES), this.pick(MODELS)];
    const [target, other] = [a, b].map((node) => node && this.address(node));
    const [node, spec] = this.fresh(this.roll(2) ? b : undefined);
    const inner = a && this.pick(below(a).slice(1).filter((each) => known.includes(each))),
      keep = inner && this.address(inner);
    const steps = {
      addRoot: () => this.roots[model].push(node) && { model, ...spec },
      addChild: () => ({ target, role, ...spec, position: this.insert(a[role], node) }),
      setProperty: () => ({ target, name: "name", value: a.name = this.pick(["same", "Same", "é/<&>", node.name]) }),
      setReference: () =>
        Object.assign(a, { link: node.link }) && { target, role: "link", to: node.link ? other : null },
      copyAsRoot: (copy = this.copy(a)) => this.roots[model].push(copy) && { model, source: target, as: copy.address },
      copyAsChild: (copy = this.copy(b)) => ({
        target,
        source: other,
        role,
        as: copy.address,
        position: this.insert(a[role], copy),
      }),
      moveAsRoot: () => {
        this.put(a);
        this.roots[model].push(a);
        return { target, model };
      },
      moveAsChild: () => {
        if (below(a).includes(b)) return undefined;
        this.put(a);
        return { target, into: other, role, position: this.insert(b[role], a) };
      },
      delete: () => this.put(a) ?? { target },
      deleteChild: (position = this.roll(a[role].length)) =>
        a[role].length > 0 && a[role].splice(position, 1) && { target, role, position },
      replace: () => {
        if (inner) {
          this.put(inner);
          node[role].push(inner);
        }
        return this.put(a, node) ?? { target, with: { ...spec, children: inner ? [{ role, move: keep }] : [] } };
      },
      wrap: () => this.put(a, node) ?? (node[role].push(a) && { target, role, ...spec }),
      unwrap: () => inner && (this.put(inner) ?? this.put(a, inner) ?? { target, keep }),
    };
    const op = a ? this.pick(only ?? Object.keys(steps)) : "addRoot", fields = steps[op]();
    return fields ? [{ op, ...fields }] : [];
  }
}

/** Ties each plain node to its stored one, which must be like it, and gives it that one's reference. */
async function assertStored(world, root) {
  const project = openProject(root), twins = new Map();
  const shape = (name, lists) => `${name}(${lists.map((list) => list.join()).join("|")})`;
  const childrenIn = (node, role) => node.children.filter((child) => child.role === role);
  const plain = (node) => `${shape(node.name, ROLES.map((role) => node[role].map(plain)))}>${node.link?.name}`;
  const stored = (node) =>
    `${shape(node.name, ROLES.map((role) => childrenIn(node, role).map(stored)))}>${node.references[0]?.target.name}`;
  const tie = (node, twin) => {
    twins.set(node, twin);
    for (const role of ROLES) node[role].forEach((child, at) => tie(child, childrenIn(twin, role)[at]));
  };
  for (const model of MODELS) {
    const boxes = (await project.getModel(model)).roots.filter(({ concept }) => concept.endsWith(".Box"));
    assert.deepEqual(boxes.map(stored).sort(), world.roots[model].map(plain).sort());
    for (const node of world.roots[model].toSorted((a, b) => !a.id - !b.id)) {
      const at = boxes.findIndex((box) => stored(box) === plain(node) && box.id === (node.id ?? box.id));
      assert.ok(at >= 0, `${node.name} has lost its ID`);
      tie(node, boxes.splice(at, 1)[0]);
    }
  }
  for (const [node, twin] of twins) {
    assert.equal(twin.id, node.id ?? twin.id);
    Object.assign(node, { id: twin.id, address: twin.reference });
  }
  for (const [node, { references: [link] }] of twins) {
    assert.deepEqual([link?.target.reference, link?.resolve], [node.link?.address, node.link?.name]);
  }
}

Deno.test("a random batch gives what a plain model gives, or is refused and changes no byte", async () => {
  const seen = new Set(), outcomes = new Set();
  const dice = fc.noShrink(fc.array(fc.noBias(fc.nat(9999)), { minLength: 500, maxLength: 500 }));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...LAYOUTS), dice, async (layout, rolls) => {
      const projectRoot = await bookshop(layout), world = new World([...rolls]);
      addModule(projectRoot, "solution", "archive", 1);
      await edit(projectRoot, BOX);
      for (const only of [["addRoot", "addChild", "addChild", "wrap"], undefined, undefined]) {
        const operations = Array.from({ length: only ? 12 : 8 }, () => world.step(only)).flat();
        const { nodes } = world, dangles = nodes.some(({ link }) => link && !nodes.includes(link));
        const before = filesIn(projectRoot),
          { saved, created, violations } = await editModel({ operations }, { projectRoot });
        assert.equal(saved, !dangles, JSON.stringify({ operations, violations }));
        outcomes.add(saved);
        if (!saved) return assert.deepEqual(filesIn(projectRoot), before);
        for (const { op } of operations) seen.add(op);
        for (const node of nodes) node.id ??= created[node.address?.slice(1)]?.split("/").at(-1);
        await assertStored(world, projectRoot);
        await assertSound(projectRoot);
      }
    }),
    runs(25),
  );
  assert.deepEqual([seen.size, outcomes.size], [13, 2]);
});
