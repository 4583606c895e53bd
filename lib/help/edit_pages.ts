// The pages of `mops explain edit`, from the definition of the notation.
import { type OperationDefinition, OPERATIONS } from "../edit/batch/notation.ts";
import type { Schema } from "../json_schema.ts";
import type { Page } from "./topics.ts";

const FORMS = `A node is one of:
  "MODEL/ID"              as list and find print it; MODEL may also be a name or path, and ID in either spelling
  "MODEL/NAME"            a root by its name, where no node has that ID
  {"model", "nodeId"}     the same in two parts
  "$alias"                bound by an "as" of this or an earlier operation
  "$alias/role/role[1]"   a descendant; each step may have a position, by default only
  {"base", "path"}        the same in two parts
A model is its name, reference or path. A position is "first", "last", "only", or an index from 0 within the role.

A spec is a new node. What \`mops get node\` prints is one too.
  {"concept": "Book", "as": "book",
   "properties": [{"name": "name", "value": "Sanditon"}],
   "references": [{"role": "author", "to": NODE}],
   "children": [{"role": "price", "concept": "Price"}]}
A child is a spec or a leaf: {"role", "move": NODE} or {"role", "copy": NODE}. A concept has its qualified name or a
unique short one, and an enumeration's member its name.`;

/** Without those that only `get node` prints. */
function describedIn(fields: Record<string, Schema>): [string, Schema][] {
  return Object.entries(fields).filter(([, { description }]) => description !== undefined);
}

function fieldsOf({ required, optional }: OperationDefinition): [name: string, Schema][] {
  const others = describedIn(optional).filter(([name]) => !(name in required));
  return [...describedIn(required), ...others.map(([name, schema]): [string, Schema] => [`${name}?`, schema])];
}

function pageOf(definition: OperationDefinition): Page {
  const { summary, effect, example } = definition;
  const fields = fieldsOf(definition).map(([name, { description }]) => `  ${name.padEnd(13)}${description}`);
  const sections = [
    effect.replace(/(.{1,118})(?: |$)/g, "$1\n").trimEnd(),
    `Fields, with ? if optional:\n${fields.join("\n")}`,
    `Example:\n  ${JSON.stringify({ operations: [example] })}`,
    '"mops explain edit" tells how to name nodes, models and positions.',
  ];
  return { summary, text: sections.join("\n\n") };
}

const SIGNATURES = Object.entries(OPERATIONS).map(([op, definition]) =>
  `  ${op.padEnd(14)}${fieldsOf(definition).map(([name]) => name).join(" ")}`
);

export const EDIT_PAGE: Page = {
  summary: "The JSON batch that `edit model` applies.",
  text: `A batch is {"operations": [{"op": NAME, ...}]}. Its operations apply in order, and are saved all or none.

${SIGNATURES.join("\n")}

${FORMS}

mops keeps the books: IDs, registries, imports, used languages, module dependencies and versions. After a rename or a
move it updates the references and root files concerned, in all models of the project.

An error that \`mops check\` would newly report is a violation, and blocks the batch unless --constraints is advisory.
What cannot be checked because its language is not at hand gives a warning, or under strict a violation.

The answer has status, saved, created (the node reference of each alias), violations (operation, constraint, message),
warnings and files. Operations count from 0. Exit status: 0 if saved, 1 if an operation failed or was blocked, 2 for a
malformed batch.

"mops explain edit.addChild" shows one operation, and "mops explain edit --schema" the JSON Schema.`,
};

export const OPERATION_PAGES: Record<string, Page> = Object.fromEntries(
  Object.entries(OPERATIONS).map(([op, definition]) => [`edit.${op}`, pageOf(definition)]),
);
