import { quote } from "../../text.ts";
import { type Codes, defineCodes } from "../code.ts";

const NO_LOAD = "The module does not load.";

export interface ModuleData {
  "invalid-descriptor-root": { expected: string };
  "invalid-module-id": null;
  "duplicate-module-id": { name: string; other: string };
  "duplicate-name": { kind: "model" | "module"; name: string };
  "invalid-module-reference": { text: string; meant?: string };
  "wrong-module-kind": { name: string; found: string; expected: string };
  "circular-extension": { name: string };
  "unlisted-module": { name: string; path: string };
  "duplicate-model-root": { path: string };
  "unresolved-priority-rule": { model: string };
  "listed-module-missing": { path: string; found?: string };
  "module-listed-twice": null;
  "module-not-listed": { name: string; descriptor: string };
  "model-outside-module": null;
  "misnamed-structure-model": { name: string; expected: string };
  "model-name-mismatch": { name: string; stereotype: string };
}

export const MODULE_CODES: Codes<ModuleData> = defineCodes<ModuleData>("project", "modules", {
  "invalid-descriptor-root": {
    unread: true,
    summary: "The outermost element of a module descriptor does not fit its file's extension.",
    inMps: NO_LOAD,
    repair: "Restore the element, or give the file the extension of its kind of module.",
    example: {
      broken: '<module name="sales" uuid="00000000-0000-4000-8000-000000000001" />',
      mended: '<solution name="sales" uuid="00000000-0000-4000-8000-000000000001" />',
    },
    message: ({ element }, { expected }) =>
      `The root element of this descriptor must be <${expected}>, not <${element}>`,
  },
  "invalid-module-id": {
    summary: "A module has no `uuid`, or one that is no UUID.",
    inMps: "The module does not load, or loads under an ID that nothing refers to.",
    repair: "Restore the UUID that other files know it by. Give a new module a random one.",
    example: { broken: 'uuid="TODO"', mended: 'uuid="5c0b7e21-94af-4d83-b1e6-37d8a2c4f604"' },
    message: ({ element, get }) =>
      get("uuid") === undefined
        ? `This ${element} has no uuid`
        : `The uuid ${quote(get("uuid")!)} of this ${element} is not a UUID`,
  },
  "duplicate-module-id": {
    summary: "Two modules of one project have the same ID.",
    inMps: "Only the first of them loads.",
    repair: "Give the new module a fresh UUID. This happens when a descriptor is copied.",
    example: { broken: 'name="sales" uuid="5c0b7e21', mended: 'name="sales" uuid="00000001' },
    message: (_, { name, other }) => `Module ${quote(name, 160)} has the same ID as ${quote(other, 160)}`,
    related: "Other module",
  },
  "invalid-module-reference": {
    summary: "A dependency in a module descriptor is not `UUID(name)`.",
    inMps: NO_LOAD,
    repair: "Write the module's uuid, then its name in parentheses.",
    example: {
      broken: ">shop.lang</dependency>",
      mended: ">b8e40c77-52d9-4c1b-9f36-1a7e3d05c6f2(shop.lang)</dependency>",
    },
    message: ({ element }, { text, meant }) =>
      `<${element}> must name a module as UUID(name), not as ${quote(text, 160)}` +
      (meant ? `; write ${quote(meant, 200)}` : ""),
    subject: (_, { text }) => text,
  },
  "wrong-module-kind": {
    summary: "A descriptor names a module as a language or devkit that is none.",
    inMps: "The module check reports an error.",
    repair: "Name the right module. To use the models of a solution, make it a <dependency>.",
    example: { broken: "<extendedLanguage>5c0b7e21-94af-4d83-b1e6-37d8a2c4f604(shop)</extendedLanguage>", mended: "" },
    message: ({ element }, { name, found, expected }) =>
      `<${element}> must name a ${expected}, but ${quote(name, 160)} is a ${found}`,
    subject: (_, { name }) => name,
  },
  "circular-extension": {
    severity: "warning",
    summary: "Languages extend each other in a circle.",
    inMps: "The module check warns of it.",
    repair: "Make one of the extensions a <dependency>, or move the concepts that need it.",
    example: {
      broken: "<extendedLanguage>00000000-0000-4000-8000-000000000003(shop.used)</extendedLanguage>",
      mended: "",
    },
    message: (_, { name }) => `This language extends ${quote(name, 160)}, which in turn extends it`,
    subject: (_, { name }) => name,
  },
  "duplicate-name": {
    severity: "warning",
    summary: "Two modules of one project, or two models of one module, have the same name.",
    inMps: "MPS loads both, but what it generates and packages goes by the name, so one overwrites the other.",
    repair: "Rename the new one. This happens when a file is copied and only its ID is changed.",
    example: { broken: '000000000004(shop.people)"', mended: '000000000004(shop.staff)"' },
    message: (_, { kind, name }) => `Another ${kind} has the name ${quote(name, 160)} too; rename one of them`,
    related: "Other",
    subject: (_, { name }) => name,
  },
  "unlisted-module": {
    severity: "warning",
    summary: "A module that is new, or is checked by its path, is in no project's `.mps/modules.xml`.",
    inMps: "MPS does not load the module.",
    repair: "Add the line that the message gives. Until then, its models are not checked with the project.",
    example: {
      broken: "<projectModules>",
      mended: '<projectModules>\n<modulePath path="$PROJECT_DIR$/solutions/sales/sales.msd" />',
    },
    message: (_, { name, path }) =>
      `MPS does not load the module ${quote(name, 160)}; add <modulePath path=${
        quote(`$PROJECT_DIR$${path}`, 300)
      } /> to .mps/modules.xml`,
    subject: (_, { name }) => name,
  },
  "duplicate-model-root": {
    severity: "warning",
    summary: "A module names one folder of models twice.",
    inMps: "MPS finds each model twice, and logs that it is already registered.",
    repair: "Remove the repeat. Merges leave these behind.",
    example: {
      broken: '<sourceRoot location="models" />\n      <sourceRoot location="models" />',
      mended: '<sourceRoot location="models" />',
    },
    message: (_, { path }) => `The model root ${quote(path, 160)} is given twice; remove this one`,
    related: "First given",
    subject: (_, { path }) => path,
  },
  "unresolved-priority-rule": {
    summary: "A generator's priority rule names a mapping configuration that its model lacks.",
    inMps: "The module check reports an error, and the rule does not order generation.",
    repair: "Point the rule to an existing mapping configuration, or remove it.",
    example: { broken: 'nodeID="1"', mended: 'nodeID="*"' },
    message: ({ value }, { model }) =>
      `This priority rule names the node ${quote(value)}, which is not in the model ${quote(model, 160)}`,
  },
  "listed-module-missing": {
    summary: "`.mps/modules.xml` lists a module whose descriptor does not exist.",
    inMps: "MPS reports it each time that the project is opened.",
    repair: "Correct the path, restore the module, or remove the line.",
    example: { broken: "solutions/shpo/shop.msd", mended: "solutions/shop/shop.msd" },
    message: ({ show }, { path, found }) =>
      `There is no module descriptor ${quote(show(path), 200)}; ` +
      (found ? `there is one at ${quote(show(found), 200)}` : "restore it or remove this line"),
  },
  "module-listed-twice": {
    severity: "warning",
    summary: "`.mps/modules.xml` lists one module twice.",
    inMps: "MPS loads it once, and drops the repeat when it saves the project.",
    repair: "Remove the repeat.",
    fix: "removes the repeat.",
    example: { broken: '<modulePath path="$PROJECT_DIR$/solutions/shop/shop.msd" folder="again" />', mended: "" },
    message: ({ value }) => `${quote(value, 200)} is listed twice; remove this line`,
    related: "First listed",
  },
  "module-not-listed": {
    summary: "A listed module needs one that is on disk, but in no project's `.mps/modules.xml` and in no library.",
    inMps: "MPS does not load the module, so those that need it have errors.",
    repair: "Add its descriptor to .mps/modules.xml.",
    example: {
      broken: "<projectModules>",
      mended: '<projectModules>\n<modulePath path="$PROJECT_DIR$/languages/shop.lang/shop.lang.mpl" />',
    },
    message: ({ show }, { name, descriptor }) =>
      `Module ${quote(name, 160)} is needed here, but .mps/modules.xml does not list ${quote(show(descriptor), 200)}`,
    subject: (_, { name }) => name,
  },
  "model-outside-module": {
    severity: "warning",
    summary: "A model lies in no module's model root.",
    inMps: "MPS never loads it. Often it is left over from a generator that was removed.",
    repair: "Move it into a module's model root, or delete it.",
    example: { broken: 'location="generated"', mended: 'location="templates"' },
    message: () => "This model lies in no module's model root, so MPS never loads it; move it into one, or delete it",
    subject: () => "",
  },
  "misnamed-structure-model": {
    summary: "A language has no model named `LANGUAGE.structure`, and its concepts are in one of another name.",
    inMps: "MPS finds a language's aspects by name, so the language has no concepts.",
    repair: "Give the language and its models matching names. This happens when only one of them is renamed.",
    example: { broken: "(shop.language.structure)", mended: "(shop.lang.structure)" },
    message: (_, { name, expected }) =>
      `MPS looks for this language's concepts in ${quote(expected, 160)}, but this model is named ${quote(name, 160)}`,
    subject: (_, { expected }) => expected,
  },
  "model-name-mismatch": {
    severity: "warning",
    summary: "A model's file has a stereotype, such as `@tests`, that the model's name lacks.",
    inMps: "The name in the file counts, so a model without `@tests` is generated with the product's code.",
    repair: "Put the stereotype back into the name in <model ref>, or rename the file.",
    example: { broken: "(shop.sales)", mended: "(shop.sales@tests)" },
    message: (_, { name, stereotype }) =>
      `The file's name has the stereotype ${quote(stereotype)}, but it holds the model ${quote(name, 160)}`,
  },
});
