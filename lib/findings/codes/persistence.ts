import type { FileRole } from "../../mps/grammar.ts";
import { clip, quote } from "../../text.ts";
import { type Codes, defineCodes, type Site } from "../code.ts";

function describeVersion({ element, get }: Site): string {
  const migrate = "migrate the model in MPS, and do not edit the number";
  const version = get("version");
  if (element === "persistence" && version !== undefined) {
    return `Persistence version ${quote(version)} is not supported, only 9 is; ${migrate}`;
  }
  const fault = element === "persistence"
    ? "<persistence> has no version"
    : element === "model"
    ? "The model has no <persistence> element"
    : `<persistence> must come before <${clip(element)}>`;
  return `${fault}; a current model starts with <persistence version="9" />. If it is older, ${migrate}`;
}

function describeContent({ get }: Site, { role }: { role: FileRole }): string {
  const content = get("content");
  const found = content === undefined ? "none" : `content=${quote(content)}`;
  if (role === "standalone") return `<model> has ${found}; a standalone model needs no content attribute`;
  return `<model> in a ${role === "root" ? ".mpsr" : ".model"} file needs content="${role}" but has ${found}`;
}

export interface PersistenceData {
  "unsupported-persistence-version": null;
  "invalid-model-reference": { reason: string };
  "invalid-file-content": { role: FileRole };
  "model-reference-mismatch": null;
  "multiple-roots": null;
  "empty-root-file": null;
}

export const PERSISTENCE_CODES: Codes<PersistenceData> = defineCodes<PersistenceData>("structural", "persistence", {
  "unsupported-persistence-version": {
    unread: true,
    summary: "The persistence version is not 9, is missing, or comes after other sections.",
    inMps: "Current MPS does not load the model.",
    repair: "Migrate an old model in a version of MPS that still reads it. Editing the number converts nothing.",
    example: {
      broken: '<imports />\n  <persistence version="9" />',
      mended: '<persistence version="9" />\n  <imports />',
    },
    message: describeVersion,
  },
  "invalid-model-reference": {
    summary: "The `ref` of a model or import is not a model reference.",
    inMps: "The model does not load.",
    repair: "Write r:UUID(model.name). Copy an import's reference from the <model> tag of the imported model.",
    example: { broken: 'ref="r:TODO(shop.stock)"', mended: 'ref="r:7d1c52a0-3b6e-4f19-8a44-90c2e5b7d301(shop.stock)"' },
    message: ({ value }, { reason }) => `Invalid model reference ${quote(value, 160)}: ${reason}`,
  },
  "invalid-file-content": {
    summary: "`content` is not `header` in a .model file or `root` in a .mpsr file.",
    inMps: "The whole model does not load.",
    repair: "Set the content attribute of <model> to match the file.",
    example: { broken: 'content="roots"', mended: 'content="root"' },
    message: describeContent,
  },
  "model-reference-mismatch": {
    summary: "A root file names another model ID than the header does.",
    inMps: "The model does not load or, in older versions, the root's local references point into the other model.",
    repair: "Copy the ref of <model> from .model. This happens when a root file is copied between models.",
    example: { broken: "r:0badc0de-3b6e-4f19-8a44-90c2e5b7d301", mended: "r:7d1c52a0-3b6e-4f19-8a44-90c2e5b7d301" },
    message: ({ value, related }) =>
      `This root belongs to model ${quote(value, 160)}, but the header has ${quote(related.value, 160)}`,
    related: "Header",
  },
  "multiple-roots": {
    summary: "A .mpsr file holds more than one root.",
    inMps: "The whole model does not load.",
    repair: "Move the extra root to its own .mpsr file, or make it a child.",
    example: { broken: '</node>\n  <node concept="2shelf" id="5Kq0aB7xL2z" />\n</model>', mended: "</node>\n</model>" },
    message: ({ node, related }) => `${node} is a further root after ${related.node}; a .mpsr file holds exactly one`,
    related: "First root",
  },
  "empty-root-file": {
    severity: "warning",
    summary: "A .mpsr file holds no root.",
    inMps: "The model loads, and the next save deletes the file.",
    repair: "Restore the root, or delete the file.",
    example: {
      broken: "</registry>\n</model>",
      mended: '</registry>\n  <node concept="2shelf" id="5Kq0aB7xL2z" />\n</model>',
    },
    message: () => "This root file holds no root node; restore the node or delete the file",
  },
});
