// The one definition of the batch notation. It checks batches, and gives the JSON Schema and the pages of `explain`.
import { findViolation, mapping, type Schema } from "../../json_schema.ts";
import { UsageError } from "../../usage_error.ts";
import type { Batch, Operation } from "./types.ts";

export interface OperationDefinition {
  summary: string;
  effect: string;
  required: Record<string, Schema>;
  optional: Record<string, Schema>;
  /** It works in the example project, unless it names "MODEL/ID". */
  example: Operation;
}

const TEXT: Schema = { type: "string", minLength: 1 };
const NULL: Schema = { type: "null" };
const text = (description: string): Schema => ({ ...TEXT, description });
const named = (name: string, description?: string): Schema => ({ $ref: `#/definitions/${name}`, description });
const node = (description: string): Schema => named("node", description);
const list = (items: Schema, description: string): Schema => ({ type: ["array", "null"], items, description });
const ignored = (keys: string): Record<string, Schema> => Object.fromEntries(keys.split(" ").map((key) => [key, {}]));

const NODE_FORMS = [
  TEXT,
  mapping({ model: TEXT, nodeId: TEXT }),
  mapping({ base: TEXT, path: TEXT }),
  mapping({ modelTarget: TEXT, nodeId: TEXT }),
  mapping({ nodeReference: TEXT }),
];
const NODE_TITLE = 'a node: a node reference, "$alias", {"model", "nodeId"} or {"base", "path"}';
const MODEL = named("model", "the model that gets the root");
const ROLE = text("the role of the child in its parent");
const POSITION = named("position", "its place among the children in that role; by default last");
const AS: Schema = { ...TEXT, type: ["string", "null"], description: "an alias, by which later operations name it" };
const CONCEPT = text("a qualified name, with or without .structure, or a unique short name");
const CONTENT = {
  properties: list(mapping({ name: TEXT, value: named("value") }), 'a list of {"name", "value"}'),
  references: list(named("reference"), 'a list of {"role", "to"}'),
  children: list(named("child"), 'a list of specs and leaves, each with a "role"'),
  as: AS,
};
/** What `get node` prints besides a spec. */
const PRINTED = { model: TEXT, ...ignored("id file line fileId parent notes childTotal") };

function subtree(required: Record<string, Schema>, optional: Record<string, Schema>): Schema {
  const leaves = ["move", "copy"].map((key) => mapping({ [key]: named("node"), ...required }, optional));
  const spec = mapping({ concept: TEXT, ...required }, { ...optional, ...CONTENT, ...PRINTED });
  return { title: 'a spec with "concept", or a leaf with "move" or "copy"', anyOf: [...leaves, spec] };
}

const [CLASSICS, EMMA, PERSUASION, PRICE, REVIEW] = [..."abcde"].map((last) => `shop.stock/5Kq0aB7xL2${last}`);
const CARROLL = "shop.people/7Hn2cD9yM4b";
const called = (value: string): { name: string; value: string }[] => [{ name: "name", value }];

export const OPERATIONS: Record<Operation["op"], OperationDefinition> = {
  setProperty: {
    summary: "Set or clear a property.",
    effect: "An enumeration's member is given by its name. A rename also updates the hints of the references to the " +
      "node, the name of its root file and, for a declaration, its name in all registries.",
    required: { target: node("the node to change"), name: text("the name of the property") },
    optional: { value: named("value", "the new value; none or null clears it") },
    example: { op: "setProperty", target: EMMA, name: "binding", value: "paperback" },
  },
  setReference: {
    summary: "Set or clear a reference.",
    effect: "The target may lie in any model. Its model is imported, and its module becomes a dependency.",
    required: { target: node("the node that holds the reference"), role: text("the role of the reference") },
    optional: {
      to: { title: NODE_TITLE, anyOf: [...NODE_FORMS, NULL], description: "its new target; none or null clears it" },
    },
    example: { op: "setReference", target: EMMA, role: "author", to: CARROLL },
  },
  addChild: {
    summary: "Create a child, with all below it.",
    effect: "The new nodes get fresh IDs, and the model uses their languages from now on.",
    required: { target: node("the parent"), role: ROLE, concept: CONCEPT },
    optional: { ...CONTENT, position: POSITION, ...PRINTED },
    example: { op: "addChild", target: CLASSICS, role: "books", concept: "Book", properties: called("Sanditon") },
  },
  addRoot: {
    summary: "Create a root, with all below it.",
    effect: "The new nodes get fresh IDs, and so do the concepts, properties, links and members that they declare.",
    required: { model: MODEL, concept: CONCEPT },
    optional: { ...CONTENT, ...PRINTED, model: MODEL },
    example: { op: "addRoot", model: "shop.people", concept: "Person", properties: called("Anne Brontë"), as: "anne" },
  },
  copyAsChild: {
    summary: "Copy a subtree below a parent.",
    effect: "The copy has fresh IDs. References within it point into the copy, and the others keep their targets.",
    required: { target: node("the parent of the copy"), source: node("the node to copy"), role: ROLE },
    optional: { position: POSITION, as: AS },
    example: { op: "copyAsChild", target: PERSUASION, source: PRICE, role: "price" },
  },
  copyAsRoot: {
    summary: "Copy a subtree as a root.",
    effect: "As copyAsChild. The source may be a root or a child, and may lie in a library.",
    required: { model: MODEL, source: node("the node to copy") },
    optional: { as: AS },
    example: { op: "copyAsRoot", model: "shop.stock", source: CLASSICS, as: "shelf" },
  },
  moveAsChild: {
    summary: "Move a node below a parent.",
    effect: "The nodes keep their IDs. If they change models, all references to them follow. The position counts " +
      "the children without the moved one.",
    required: { target: node("the node to move"), into: node("its new parent"), role: ROLE },
    optional: { position: POSITION },
    example: { op: "moveAsChild", target: PERSUASION, into: CLASSICS, role: "books", position: "first" },
  },
  moveAsRoot: {
    summary: "Make a node a root of a model.",
    effect: "The nodes keep their IDs. If they change models, all references to them follow.",
    required: { target: node("the root or child to move"), model: MODEL },
    optional: {},
    example: { op: "moveAsRoot", target: "shop.people/7Hn2cD9yM4a", model: "shop.stock" },
  },
  delete: {
    summary: "Delete a node, with all below it.",
    effect: "A reference to one of these nodes that is left at the end of the batch is a violation.",
    required: { target: node("the node to delete") },
    optional: {},
    example: { op: "delete", target: REVIEW },
  },
  deleteChild: {
    summary: "Delete the child at a position.",
    effect: "As delete, for a child whose ID you need not know.",
    required: { target: node("the parent"), role: ROLE },
    optional: { position: named("position", "which child in that role; by default only") },
    example: { op: "deleteChild", target: CLASSICS, role: "books", position: "last" },
  },
  replace: {
    summary: "Put another subtree in a node's place.",
    effect: "Leaves may take nodes out of the old subtree; the rest of it is deleted.",
    required: { target: node("the node to replace"), with: named("subtree", "a spec or a leaf") },
    optional: { as: AS },
    example: {
      op: "replace",
      target: PRICE,
      with: { concept: "Price", properties: [{ name: "amount", value: "15" }] },
    },
  },
  wrap: {
    summary: "Put a new node around another.",
    effect: "The wrapper takes the place of the target, which keeps its ID and becomes the wrapper's child.",
    required: { target: node("the node to wrap"), role: text("its role in the wrapper"), concept: CONCEPT },
    optional: { ...CONTENT, position: POSITION, ...PRINTED },
    example: { op: "wrap", target: "MODEL/ID", concept: "ParenthesizedExpression", role: "expression" },
  },
  unwrap: {
    summary: "Put a descendant in a node's place.",
    effect: "The descendant keeps its ID and its subtree. The rest of the target is deleted.",
    required: { target: node("the node to remove"), keep: node("any node below it") },
    optional: {},
    example: { op: "unwrap", target: "MODEL/ID", keep: { base: "MODEL/ID", path: "expression" } },
  },
};

export const BATCH_SCHEMA: Schema & { $schema: string } = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "mops edit batch",
  ...mapping({ operations: { type: "array", items: named("operation") } }),
  definitions: {
    operation: {
      title: 'an operation, with the key "op"',
      anyOf: Object.entries(OPERATIONS).map(([op, { summary, required, optional }]) => ({
        description: summary,
        ...mapping({ op: { enum: [op] }, ...required }, optional),
      })),
    },
    node: { title: NODE_TITLE, anyOf: NODE_FORMS },
    model: {
      title: 'a model: its name, reference or path, or {"model"}',
      anyOf: [TEXT, mapping({ model: TEXT }), mapping({ modelTarget: TEXT })],
    },
    position: {
      title: "first, last, only or an index from 0",
      anyOf: [{ enum: ["first", "last", "only"] }, { type: "integer", minimum: 0 }, NULL],
    },
    value: {
      title: "text, a whole number, true, false or null",
      anyOf: [
        { type: "string" },
        { type: "integer", minimum: -(2 ** 31), maximum: 2 ** 31 - 1 },
        { type: "boolean" },
        NULL,
      ],
    },
    reference: {
      title: 'a reference, with "role" and "to"',
      anyOf: [
        mapping({ to: named("node"), role: TEXT }),
        mapping({
          target: mapping({ node: TEXT }, {
            model: TEXT,
            name: { type: "string" },
            resolve: { type: "string" },
            ...ignored("concept resolved file line fileId"),
          }),
          role: TEXT,
        }),
      ],
    },
    child: subtree({ role: TEXT }, {}),
    subtree: subtree({}, { role: {} }),
  },
};

/** Throws a `UsageError` with the path to the first thing that is malformed. */
export function checkBatch(batch: unknown): Batch {
  let message;
  try {
    [, message] = findViolation(BATCH_SCHEMA, batch, "the batch") ?? [];
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    message = "the batch is nested too deeply; add the lower nodes in further operations";
  }
  if (message) throw new UsageError(message);
  return batch as Batch;
}
