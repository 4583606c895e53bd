// Batches of any length for the example project, to show whether time grows in proportion.
import { AUSTEN, called, CLASSICS, conceptSpec, declared, EMMA } from "../support/edits.ts";

const book = (name) => ({ target: CLASSICS, role: "books", concept: "Book", properties: called(name), as: name });

/** Each gives one round of operations. */
const ROUNDS = {
  "new children, each renamed and referred to": (name) => [
    { op: "addChild", ...book(name) },
    { op: "setProperty", target: `$${name}`, name: "name", value: `${name}x` },
    { op: "setReference", target: `$${name}`, role: "author", to: AUSTEN },
    { op: "setReference", target: EMMA, role: "sequel", to: `$${name}` },
  ],
  "new roots, each copied and moved to another model": (name) => [
    { op: "addRoot", model: "shop.people", concept: "Person", properties: called(name), as: name },
    { op: "copyAsRoot", model: "shop.stock", source: `$${name}` },
    { op: "moveAsRoot", target: `$${name}`, model: "shop.stock" },
    { op: "addChild", ...book(`${name}b`), references: [{ role: "author", to: `$${name}` }] },
  ],
  "new concepts": (name) => [{ op: "addRoot", model: "shop.lang.structure", ...conceptSpec(name, declared(2)) }],
};

export function batchesOf(length) {
  return Object.entries(ROUNDS).map(([title, round]) => {
    const operations = [];
    while (operations.length < length) operations.push(...round(`N${operations.length}`));
    return [title, { operations }];
  });
}
