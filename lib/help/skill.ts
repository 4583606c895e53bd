// The tests run every command of this text in the example project.
export const SKILL = `---
name: mops
description: Read, edit and check JetBrains MPS models (.mps, .mpsr, .model) and modules without starting MPS. Use it for every look at or change to such a file, in place of reading or editing its XML.
---

# Working on MPS models with mops

The XML of a model is full of hashed indices and base-64 IDs. Do not read or edit it: look, edit by batch, check.
The commands below use an example project; run them inside yours. Quote IDs in a shell, since they may hold \`$\`.
If you have the project's MPS or libraries, pass \`--mps-home DIR\` and \`--library DIR\`, so that more can be checked.

## 1. Look

\`\`\`sh
mops list
mops list shop --depth 2
mops find root-by-name Classics
mops find instances Book in shop
mops render node --allow-reflective shop.stock 5Kq0aB7xL2a
mops render node --outline shop.stock 5Kq0aB7xL2a
mops find usages shop.stock 5Kq0aB7xL2b
mops get concept Book
\`\`\`

\`render node\` shows a node as its language does, and \`--outline\` with the roles, concepts and IDs that an edit needs.
\`get concept\` gives a concept's roles and a spec to start from. Lines that start with \`#\` say why an answer may be short.
Editors and behaviors have no names: \`find usages\` of their concept finds them.

## 2. Edit

\`\`\`sh
mops edit model <<'END'
{"operations": [
  {"op": "addRoot", "model": "shop.people", "concept": "Person", "as": "anne",
   "properties": [{"name": "name", "value": "Anne Brontë"}]},
  {"op": "addChild", "target": "shop.stock/5Kq0aB7xL2a", "role": "books", "concept": "Book",
   "properties": [{"name": "name", "value": "Agnes Grey"}, {"name": "binding", "value": "hardcover"}],
   "references": [{"role": "author", "to": "$anne"}],
   "children": [{"role": "price", "concept": "Price", "properties": [{"name": "amount", "value": 9}]}]},
  {"op": "setProperty", "target": "shop.stock/5Kq0aB7xL2b", "name": "pages", "value": 480}
]}
END
mops explain edit
mops explain edit.wrap
mops examples editing
mops create model shop shop.orders
\`\`\`

- A node is \`MODEL/ID\`, with the model's name and the ID in either spelling, or the \`$alias\` of an earlier \`as\`.
  A root may also be \`MODEL/NAME\`, such as \`shop.lang.structure/Book\` or \`jetbrains.mps.lang.core.structure/string\`.
- The other operations are setReference, copyAsChild, copyAsRoot, moveAsChild, moveAsRoot, delete, deleteChild,
  replace, wrap and unwrap. Concepts and enumerations are roots of the \`.structure\` model; the examples declare both.
- mops makes all IDs, imports, used languages and dependencies, and updates references after a rename or a move.
- A batch is saved whole or not at all. If it is refused, the message names the operation and the valid choices.

## 3. Check

\`\`\`sh
mops check --since HEAD
\`\`\`

This reports only what your changes broke; outside git, use \`mops check\`. Exit status 1 means errors. After a merge or
an edit by hand, \`mops fix\` repairs what leaves no doubt, and \`mops explain CODE\` explains any finding.

Before you hand over, read what you changed with \`mops diff HEAD\`, after \`git add -N\` for new files.
Before you merge branches, install the merge driver that \`mops examples git\` shows.

A pass does not prove that types, scopes or constraints hold. Only MPS checks those.
`;
