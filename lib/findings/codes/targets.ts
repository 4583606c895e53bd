import { defineCodes } from "../code.ts";

const UNSUPPORTED: Record<string, string> = {
  folder: "This folder is not a model, since it has no .model file; pass a .mps file, a folder that holds " +
    ".model, or --recursive to check every model below it",
  binary: "A .mpb file is a binary model, which mops cannot read; pass a .mps file or a folder that holds .model",
  special: "This is not a regular file; pass a .mps file or a folder that holds .model",
};

export const FILESYSTEM_CODES = defineCodes("structural", "filesystem", {
  "target-read-failed": {
    unread: true,
    summary: "A file or folder is missing or unreadable, or changed during the run.",
    inMps: "MPS cannot load a model with a file that it cannot read.",
    repair: "Correct the path or the permissions. If the file was being written, run mops again.",
    example: { broken: "mops validate shpo.mps", mended: "mops validate shop.mps" },
    message: ({ detail }) => `Cannot read this path: ${detail}`,
  },
});

export const TARGET_CODES = defineCodes("structural", "validation-target", {
  "unsupported-target": {
    unread: true,
    summary: "The target is a plain folder, a binary model, a device or a pipe.",
    inMps: "MPS reads binary models, but mops checks only XML ones.",
    repair: "Pass a .mps file or a folder that holds .model, or search a folder with --recursive.",
    example: { broken: "mops validate models", mended: "mops validate --recursive models" },
    message: ({ detail }) => UNSUPPORTED[detail],
  },
  "missing-model-header": {
    unread: true,
    summary: "A folder has .mpsr root files but no .model file.",
    inMps: "The model does not load.",
    repair: "Restore .model. As a dot file, it is easily left out by a copy or an ignore rule.",
    example: { broken: "mops validate roots-only", mended: "mops validate shop" },
    message: () => "This folder has .mpsr root files but no .model header; restore the header",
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
    message: ({ detail }) => `Only this root file was checked, and ${detail}`,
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
    message: ({ detail }) => `Not checked, because ${detail}`,
  },
  "internal-error": {
    unread: true,
    summary: "mops itself failed on a file. The other files were still checked.",
    inMps: "This says nothing about the model.",
    repair: "Run mops again with --jobs 1, and report the failure with the file.",
    message: ({ detail }) => `mops failed on this file, which is therefore unchecked: ${detail}`,
  },
});
