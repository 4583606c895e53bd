import { folderOf } from "../../paths.ts";
import { count, quote } from "../../text.ts";
import { type Limit, LIMITS } from "../../xml/limits.ts";
import { type Codes, defineCodes } from "../code.ts";

const UNSUPPORTED: Record<string, string> = {
  folder: "This folder is not a model, since it has no .model file; pass a .mps file, a folder that holds " +
    ".model, or --recursive to check every model below it",
  special: "This is not a regular file; pass a .mps file or a folder that holds .model",
};

const EXCESSES: Record<Limit, string> = {
  size: `the file holds ${LIMITS.size / 2 ** 20} MiB or more`,
  depth: `elements are nested more than ${count(LIMITS.depth, "level")} deep`,
  attributes: `an element has more than ${LIMITS.attributes} attributes`,
  findings: `the target has more than ${count(LIMITS.findings, "finding")}`,
};

export interface FileSystemData {
  "target-read-failed": { reason: string };
}

export const FILESYSTEM_CODES: Codes<FileSystemData> = defineCodes<FileSystemData>("structural", "filesystem", {
  "target-read-failed": {
    unread: true,
    summary: "A file or folder is missing or unreadable, or changed during the run.",
    inMps: "MPS cannot load a model with a file that it cannot read.",
    repair: "Correct the path or the permissions. If the file was being written, run mops again.",
    example: { broken: "mops validate shpo.mps", mended: "mops validate shop.mps" },
    message: (_, { reason }) => `Cannot read this path: ${reason}`,
    subject: (_, { reason }) => reason,
  },
});

export interface TargetData {
  "unsupported-target": { found: "folder" | "special" };
  "malformed-binary-model": { reason: string };
  "missing-model-header": null;
  "misspelt-extension": { name: string };
  "no-models-found": null;
  "incomplete-validation": { unresolved: number };
  "limit-exceeded": { limit: Limit };
  "internal-error": { reason: string };
}

export const TARGET_CODES: Codes<TargetData> = defineCodes<TargetData>("structural", "validation-target", {
  "unsupported-target": {
    unread: true,
    summary: "The target is a plain folder, a device or a pipe.",
    inMps: "MPS loads no model from such a path.",
    repair: "Pass a .mps file or a folder that holds .model, or search a folder with --recursive.",
    example: { broken: "mops validate models", mended: "mops validate --recursive models" },
    message: (_, { found }) => UNSUPPORTED[found],
    subject: (_, { found }) => found,
  },
  "malformed-binary-model": {
    unread: true,
    summary: "A binary model (`.mpb`) is truncated, corrupt or of an unknown version.",
    inMps: "The model does not load.",
    repair: "Restore the file, and mark *.mpb as binary in .gitattributes, so that git neither merges nor converts it.",
    example: { broken: "mops validate truncated.mpb", mended: "mops validate whole.mpb" },
    message: (_, { reason }) => `Cannot read this binary model: ${reason}`,
    subject: (_, { reason }) => reason,
  },
  "missing-model-header": {
    unread: true,
    summary: "A folder has .mpsr root files but no .model file.",
    inMps: "The model does not load.",
    repair: "Restore .model. As a dot file, it is easily left out by a copy or an ignore rule.",
    example: { broken: "mops validate roots-only", mended: "mops validate shop" },
    message: () => "This folder has .mpsr root files but no .model header; restore the header",
  },
  "misspelt-extension": {
    unread: true,
    summary: "A file's name ends in `.mps`, `.mpsr` or `.model`, but not in lower case.",
    inMps: "MPS passes over the file, so its model or root is missing.",
    repair: "Rename the file.",
    example: { broken: "mops validate --recursive upper", mended: "mops validate --recursive lower" },
    message: (_, { name }) =>
      `MPS does not load this file, since its extension is not in lower case; name it ${quote(name, 160)}`,
  },
  "no-models-found": {
    unread: true,
    summary: "A folder that was searched with `--recursive` holds no model.",
    inMps: "Nothing is wrong with any model, but a check that saw no file must not pass.",
    repair: "Correct the path or the --exclude patterns.",
    example: { broken: "mops validate --recursive docs", mended: "mops validate --recursive models" },
    message: () => "No model was found in this folder: no .mps file and no folder that holds .model",
  },
  "incomplete-validation": {
    severity: "info",
    summary: "A root file was checked alone, without the rest of its model.",
    inMps: "MPS loads all root files of a folder together, so IDs and local references span them.",
    repair: "Pass the folder, or add --whole-model.",
    example: { broken: "mops validate shop/Stock.mpsr", mended: "mops validate shop" },
    message: ({ file }, { unresolved }) =>
      `Only this root file was checked, and ${count(unresolved, "local reference")} could not be resolved in this ` +
      `file; pass the folder ${quote(folderOf(file), Infinity)} to check the whole model`,
  },
  "limit-exceeded": {
    unread: true,
    summary: "A file or target is past a limit on size, nesting, attributes or findings.",
    inMps: "MPS sets no such limits, but it writes nothing that comes near them.",
    repair: "Look for a script that wrote the file in a loop. `mops explain limits` lists the limits.",
    example: {
      broken: '<property role="TrG5h" value="Emma" a1="" … a255="" />',
      mended: '<property role="TrG5h" value="Emma" />',
    },
    message: (_, { limit }) => `Not checked, because ${EXCESSES[limit]}`,
    subject: (_, { limit }) => EXCESSES[limit],
  },
  "internal-error": {
    unread: true,
    summary: "mops itself failed on a file. The other files were still checked.",
    inMps: "This says nothing about the model.",
    repair: "Run mops again with --jobs 1, and report the failure with the file.",
    message: (_, { reason }) => `mops failed on this file, which is therefore unchecked: ${reason}`,
    subject: (_, { reason }) => reason,
  },
});
