// The tests run every command of this text in the example project.
export const SKILL = `---
name: mops
description: Read and check JetBrains MPS models (.mps, .mpsr, .model) without starting MPS. Use it before and after every edit to the XML of a model.
---

# Editing MPS models with mops

An MPS model can be well-formed XML and still be refused or silently damaged by MPS. Find, edit, then validate.
The commands below use an example project; run them inside yours. mops never changes a file.

## 1. Find

\`\`\`sh
mops find root-by-name Classics
mops find instances Book --json
mops render node --allow-reflective shop.stock 5Kq0aB7xL2a
mops get node shop.stock 5Kq0aB7xL2b
mops find usages shop.stock 5Kq0aB7xL2b
\`\`\`

In JSON, each node has \`file\`, \`line\` and \`fileId\`, which is the ID as the XML spells it. Check the usages of a
node before you delete it. Lines that start with \`#\` say why an answer may be short.

## 2. Edit

\`\`\`sh
mops explain format
mops generate-ids shop.stock 3
\`\`\`

- Never invent an ID, and never put a decimal one into a file. Quote IDs in a shell: they may hold \`$\`.
- Every concept, role and import index must be declared in the same file. Copy the entry from a file that uses it.
- Write \`node="ID"\` for a target in the same model, and \`to="IMPORT:ID"\` for one in another.

## 3. Validate

\`\`\`sh
mops validate --whole-model --layers project,semantic solutions/shop/models/shop.stock/Classics.mpsr
mops explain duplicate-node-id
\`\`\`

Exit status 1 means errors: repair each at its \`file:line:column\`, and validate again until the status is 0.
Read the warnings too. If the project has faults that are not yours, record them before you edit:

\`\`\`sh
mops validate --recursive --layers project,semantic --json . > baseline.json || true
mops validate --recursive --layers project,semantic --baseline baseline.json .
\`\`\`

Before you hand over, read what you changed with \`mops diff HEAD\`.

A pass does not prove that types, scopes or constraints hold. Only MPS checks those.
`;
