import type { ModelReference } from "../../mps/references.ts";
import { quote } from "../../text.ts";
import { type Codes, defineCodes } from "../code.ts";
import { adviseTarget, describeHint, describeReference, nodeIdAt } from "./node_ids.ts";

export interface ProjectData {
  "unreadable-library": { reason: string };
  "unresolved-external-reference": { model: ModelReference };
  "duplicate-model-id": { id: string };
}

export const PROJECT_CODES: Codes<ProjectData> = defineCodes<ProjectData>("project", "project-index", {
  "unresolved-external-reference": {
    summary: "A reference points into another model, which is on disk and has no such node.",
    inMps: "The model loads with a broken reference.",
    repair: "Point it to an existing node, or restore the deleted one. Run `mops find usages` before deleting a node.",
    example: { broken: 'to="ppl1:7Hn2cD9yM9x"', mended: 'to="ppl1:7Hn2cD9yM4a"' },
    message: (site, { model }) =>
      `${describeReference(site)} points to ${quote(nodeIdAt(site))}${describeHint(site)}, ` +
      `which is not in the model ${quote(model.name, 160)}${adviseTarget(site)}`,
    subject: (site, { model }) => `${model.id}/${nodeIdAt(site)}`,
  },
  "unreadable-library": {
    severity: "warning",
    summary: "A jar or model of a library is truncated or corrupt. What it holds counts as unknown.",
    inMps: "The module or model does not load, and references into it break.",
    repair: "Fetch or build the library again.",
    example: { broken: "mops check --library truncated", mended: "mops check --library whole" },
    message: (_, { reason }) => `Cannot read this library, so what it holds is unknown: ${reason}`,
    subject: (_, { reason }) => reason,
  },
  "duplicate-model-id": {
    summary: "Two models of the project have the same ID.",
    inMps: "Only one of them is registered, and references may resolve into the wrong one.",
    repair: "Delete the stale copy, or give the new model a fresh UUID in all its files.",
    example: { broken: "r:7d1c52a0-3b6e-4f19-8a44-90c2e5b7d301", mended: "r:9a35e1f7-0d48-4b62-a7c9-5e62f0b3d103" },
    message: ({ value, related }) => `Model ${quote(value, 160)} has the same ID as ${quote(related.value, 160)}`,
    related: "Other model",
    subject: (_, { id }) => id,
  },
});
