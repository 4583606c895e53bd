import type { ModuleReference } from "../../mps/references.ts";
import { quote } from "../../text.ts";
import { type Codes, defineCodes } from "../code.ts";

const CHECKER = "The model loads, and the model checker reports an error.";

interface Need {
  module: ModuleReference;
  needed: ModuleReference;
}

interface Version extends ModuleReference {
  version: number;
  expected: number;
}

export interface DependencyData {
  "missing-dependency": Need & { model: string };
  "language-not-used": ModuleReference & { version: number };
  "language-not-recorded": ModuleReference & { version: number; descriptor: string };
  "language-not-extended": Need;
  "language-version-mismatch": Version;
  "unmigrated-model": Version;
  "conflicting-generation-plans": { name: string; other: string };
  "mistyped-id": ModuleReference & { knownId: string };
  /** `home` is the module that should hold a model which the earlier state lacks too. */
  "missing-model": ModuleReference & { newId?: string; home?: string };
  "missing-module": ModuleReference & { newId?: string };
  "self-import": null;
}

function describeLoss(what: string, { id, name, newId, home }: DependencyData["missing-model"]): string {
  const loss = home
    ? `is not in the module ${quote(home, 160)}; add it to git, restore it`
    : newId === id
    ? "no longer lies in a module of the project; move it back"
    : newId
    ? `now has the ID ${newId}; restore its ID`
    : "has been deleted; restore it";
  return `${what} ${quote(name, 160)} ${loss}, or change this use`;
}

export const DEPENDENCY_CODES: Codes<DependencyData> = defineCodes<DependencyData>("project", "dependencies", {
  "missing-dependency": {
    summary: "A model imports one whose module its own module cannot see.",
    inMps: CHECKER,
    repair: "Add the dependency to the module's descriptor. A module also sees what its dependencies re-export or " +
      "extend, the solutions that its devkits export, and the accessory models of its languages.",
    fix: "adds it.",
    example: {
      broken: "<dependencies />",
      mended:
        '<dependencies>\n    <dependency reexport="false">5c0b7e21-94af-4d83-b1e6-37d8a2c4f604(shop)</dependency>\n  </dependencies>',
    },
    message: (_, { module, needed, model }) =>
      `Model ${quote(model, 160)} is in the module ${needed.id}(${needed.name}), on which ${
        quote(module.name, 160)
      } does not depend; add it to <dependencies> in the descriptor`,
    subject: (_, { needed }) => needed.id,
  },
  "language-not-used": {
    summary: "A model has nodes of a language that it does not use.",
    inMps: CHECKER,
    repair: "Add a <use> for the language, or a devkit that has it.",
    fix: "adds the <use>.",
    example: {
      broken: "<languages />",
      mended:
        '<languages>\n    <use id="b8e40c77-52d9-4c1b-9f36-1a7e3d05c6f2" name="shop.lang" version="0" />\n  </languages>',
    },
    message: (_, { id, name, version }) =>
      `This model has nodes of ${quote(name, 160)}, but no <use> or devkit brings that language in; ` +
      `add <use id="${id}" name=${quote(name, 160)} version="${version}" /> to its <languages>`,
  },
  "language-not-recorded": {
    severity: "warning",
    summary: "A model uses a language that is missing from the `<languageVersions>` of its module.",
    inMps: "MPS rewrites the descriptor when it opens the project, and may ask for a migration.",
    repair: "Add the line that the message gives.",
    fix: "adds it, if the module's models agree on the version.",
    example: {
      broken: "</languageVersions>",
      mended:
        '<language slang="l:b8e40c77-52d9-4c1b-9f36-1a7e3d05c6f2:shop.lang" version="0" />\n  </languageVersions>',
    },
    message: ({ show }, { id, name, version, descriptor }) =>
      `This model's module records no version of ${quote(name, 160)}; add <language slang=${
        quote(`l:${id}:${name}`, 200)
      } ` +
      `version="${version}" /> to <languageVersions> in ${quote(show(descriptor), 200)}`,
    subject: (_, { id }) => id,
  },
  "language-not-extended": {
    summary: "A concept extends one of a language that its own language does not extend.",
    inMps: CHECKER,
    repair:
      "Add that language to <extendedLanguages> in the descriptor. To implement an interface, a dependency will do.",
    fix: "adds it.",
    example: {
      broken: "<extendedLanguages />",
      mended:
        "<extendedLanguages>\n    <extendedLanguage>b8e40c77-52d9-4c1b-9f36-1a7e3d05c6f2(shop.lang)</extendedLanguage>\n  </extendedLanguages>",
    },
    message: ({ node }, { module, needed }) =>
      `${node} extends a concept of the language ${needed.id}(${needed.name}), which ${
        quote(module.name, 160)
      } does not extend; add it to <extendedLanguages> in the descriptor`,
    subject: (_, { needed }) => needed.id,
  },
  "language-version-mismatch": {
    severity: "warning",
    summary: "A model and its module record different versions of a language.",
    inMps: "MPS warns of it, and may migrate the model twice or not at all.",
    repair: "Give both the version that the model's nodes are written in.",
    example: { broken: 'name="shop.lang" version="3"', mended: 'name="shop.lang" version="0"' },
    message: (_, { name, version, expected }) =>
      `This model uses version ${version} of ${quote(name, 160)}, but its module records ${expected}`,
    related: "Recorded",
    subject: (_, { id }) => id,
  },
  "unmigrated-model": {
    severity: "warning",
    summary: "A model is written in another version of a language than the one at hand.",
    inMps: "MPS offers to migrate an older model, and refuses to migrate a project with a newer one.",
    repair: "Run the migrations in MPS. Editing the number skips them.",
    example: { broken: 'languageVersion="1"', mended: 'languageVersion="0"' },
    message: (_, { name, version, expected }) =>
      `This model uses version ${version} of ${quote(name, 160)}, which is at version ${expected}` +
      (version < expected ? "; migrate it in MPS" : ""),
    subject: (_, { id }) => id,
  },
  "conflicting-generation-plans": {
    summary: "A model uses two devkits that each have a generation plan.",
    inMps: CHECKER,
    repair: "Keep one of the devkits.",
    example: { broken: '<devkit ref="00000000-0000-4000-8000-000000000002(shop.print)" />', mended: "" },
    message: (_, { name, other }) =>
      `The devkits ${quote(other, 160)} and ${quote(name, 160)} each have a generation plan; keep one`,
  },
  "mistyped-id": {
    summary: "A model, language or module is named with an unknown ID, and with the exact name of a known one.",
    inMps: "MPS goes by the ID alone, and so does not find it.",
    repair: "Write the ID that the message gives.",
    fix: "writes that ID in a model, if all references then resolve.",
    example: { broken: "r:2f86b9d4-61c0-47ae-b53d-c41e08a7f999", mended: "r:2f86b9d4-61c0-47ae-b53d-c41e08a7f902" },
    message: (_, { id, name, knownId }) => `Nothing has the ID ${quote(id)}; ${quote(name, 160)} has the ID ${knownId}`,
    subject: (_, { id }) => id,
  },
  "missing-model": {
    summary:
      "An imported model is deleted, has another ID, or is not in the module that it is named after. Only a check of what is new reports it.",
    inMps: "The model loads with broken references, and the model checker reports an error.",
    repair: "Restore the model, or remove the import and the references into it.",
    example: { broken: "r:00000000-61c0-47ae-b53d-c41e08a7f902", mended: "r:2f86b9d4-61c0-47ae-b53d-c41e08a7f902" },
    message: (_, data) => describeLoss("Model", data),
    subject: (_, { id }) => id,
  },
  "missing-module": {
    summary:
      "A module or language is needed that the change has deleted, or given another ID. Only a check of what is new can know.",
    inMps: "What needs it does not load, or has errors.",
    repair: "Restore the module, or remove its uses. If it now comes from a library, name that library.",
    example: { broken: 'uuid="00000000-94af', mended: 'uuid="5c0b7e21-94af' },
    message: (_, data) => describeLoss("Module", data),
    subject: (_, { id }) => id,
  },
  "self-import": {
    severity: "warning",
    summary: "A model imports itself.",
    inMps: "The model checker warns of it.",
    repair: 'Remove the import, and write node="ID" in the references that use it.',
    fix: "does that.",
    example: {
      broken: '<import index="self" ref="r:2f86b9d4-61c0-47ae-b53d-c41e08a7f902(shop.people)" />',
      mended: "",
    },
    message: () => "This model imports itself; remove the import",
  },
});
