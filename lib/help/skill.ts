export const SKILL = `---
name: mops
description: Read and check JetBrains MPS models (.mps, .mpsr, .model) without starting MPS. Use before and after every edit to the XML of a model.
---

# Editing MPS models with mops
`;
