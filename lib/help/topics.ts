// The pages of `mops explain` that are not finding codes.
import { RULES } from "../mps/grammar.ts";
import { FIELDS } from "../scripts/api.ts";
import { INPUT_KEYS, SCRIPT_DEFAULTS } from "../spec/schema.ts";
import { count } from "../text.ts";
import { LIMITS } from "../xml/limits.ts";

export interface Page {
  summary: string;
  text: string;
}

const GRAMMAR = RULES.map(({ element, parents, required, optional }) => {
  const homes = RULES.filter(({ kind }) => parents.includes(kind)).map((rule) => rule.element).join(", ");
  const attributes = [...required, ...optional.map((name) => `[${name}]`)].join(" ");
  return `  ${element.padEnd(16)}${(homes ? `in ${homes}` : "").padEnd(17)}${attributes}`.trimEnd();
}).join("\n");

const VIEWS = Object.entries(FIELDS).map(([type, fields]) => `  ${type.padEnd(11)}${Object.keys(fields).join(", ")}`)
  .join("\n");

export const TOPICS: Record<string, Page> = {
  format: {
    summary: "The XML of a model: sections, registry, imports and root files.",
    text: `A model is UTF-8 XML in MPS persistence version 9:

  <model ref="r:UUID(shop.stock)">
    <persistence version="9" />
    <languages> … </languages>
    <imports>
      <import index="ppl1" ref="r:UUID(shop.people)" />
    </imports>
    <registry>
      <language id="UUID" name="shop.lang">
        <concept id="41002" name="shop.lang.structure.Book" flags="ng" index="2book0">
          <property id="41012" name="pages" index="4pages" />
          <reference id="41013" name="author" index="5authr" />
        </concept>
      </language>
    </registry>
    <node concept="2book0" id="5Kq0aB7xL2b">
      <property role="4pages" value="474" />
      <ref role="5authr" to="ppl1:7Hn2cD9yM4a" resolve="Jane Austen" />
    </node>
  </model>

Nodes name concepts and roles by index. Each index must be declared earlier in the same file. Concepts,
properties, references and children have separate sets of indices. A feature is listed under the concept that
declares it, which may be an ancestor of the node's concept.

A child node has a role and a root has none. A property or reference has a role. A reference has either
node="ID", for a target in the same model, or to="IMPORT:ID". Its resolve text is only a hint.

A file-per-root model is a folder with a header, .model (content="header"), and one .mpsr file for each root
(content="root"). Each root file has its own registry and imports, and does not see those of the header.
References between roots use node="ID".

The elements, their parents and their attributes:

${GRAMMAR}`,
  },
  "node-ids": {
    summary: "How node IDs are spelt in files and in references.",
    text: `A node ID is unique within its model, across all root files.

A regular ID is a 64-bit number. Files spell it in base 64, with the digits 0-9, a-z, $, _ and A-Z in that
order: "0", or up to 11 digits without a leading zero. The first of 11 digits is 1-9 or a-f. Node references
and the MPS user interface spell the same number in decimal. A decimal ID pasted into a file is read as base 64
and so means another node.

A foreign ID is ~ followed by any text. Stubs of Java classes have them.

^ stands for a reference without a target node, and mops reports it wherever it appears.

Never invent an ID: \`mops generate-ids MODEL COUNT\` prints unused ones, and \`mops convert-id ID\` respells one.`,
  },
  "node-reference": {
    summary: "How commands name a model or a node.",
    text: `A node reference is a model reference, a slash and a node ID. It is split at the last slash:

  r:7d1c52a0-3b6e-4f19-8a44-90c2e5b7d301(shop.stock)/6636617730080837771

Commands print IDs in decimal, and a foreign ID with % ( ) / escaped as %25 %28 %29 %2F. They take either
spelling. An ID of digits alone is read as decimal, and as the file spelling only if that finds nothing. They
also take the URLs that --refs-as-urls prints, and for a root its name in place of the ID: shop.stock/Classics.

In place of a reference, \`get node\` and \`find usages\` take a model and an ID. A model is its name, its
reference, or the path of its file or folder. Models are compared by ID, so a stale name in a reference is fine.

Quote references and IDs in a shell, since they may hold parentheses and $.`,
  },
  scope: {
    summary: "The segments that list takes, and that follow `in` in a search.",
    text: `Segments lead down from the project: a module, a model, a root, then children.

  shop                          a module, by name or reference
  shop .stock                   a model of it; a leading dot is appended to the module's name
  shop .stock Classics Emma     a root and its child, each by name or ID

The first segment may also be a model (name, reference or path) or a node reference. Where a module and a model
share a name, it means the module. No segment means the project, and / the project with its libraries.

A scope of a node covers the node and all below it. \`find root-by-name\` takes no such scope.

The project is --project-root, or else the nearest folder upward that holds .mps, or in a git checkout the only one below.`,
  },
  "name-pattern": {
    summary: "The patterns of find root-by-name.",
    text: `A pattern ignores case and may start anywhere in a name. After each character, the match either goes on or
jumps to the start of a later word. * stands for any text.

  number   finds JsonNumber and NumberFormat
  JN       finds JsonNumber
  j*ber    finds JsonNumber

Exact matches come first, then prefixes, then other unbroken matches, then the rest.`,
  },
  layers: {
    summary: "What `check` looks at, and the parts of it that `validate --layers` adds.",
    text:
      `\`mops check\` runs every layer over a project, its module descriptors and .mps/modules.xml. With --since REV or
--staged it reports only what is new, and knows that a deleted model is gone.

  structural  each model alone; all that plain \`validate\` does
  project     references between models and IDs that are stored twice; in \`check\` also modules and dependencies
  semantic    nodes against their concepts, and the declarations of structure models. Generator templates,
              quotations, patterns, test cases and attributes are left out: they break these rules on purpose.

The project is --project-root, or else the nearest folder upward that holds .mps. A model or language that is
neither in its checkout nor in a library is unknown and never wrong. The report counts what was checked and what was not.`,
  },
  spec: {
    summary: "The YAML file that --spec runs: tests and their scripts.",
    text: `\`mops validate --spec FILE\` runs each test of a spec, and prints one report.

  validation_scripts:            # optional, here and in a test
    - name: named-roots
      language: lua              # javascript, lua or python
      execution_phase: after     # or before
      required: true             # false makes its findings warnings
      timeout_seconds: ${SCRIPT_DEFAULTS.timeout_seconds}
      memory_limit_mb: ${SCRIPT_DEFAULTS.memory_limit_mb}
      source: |
        for _, model in ipairs(context.models) do
          for _, root in ipairs(model.roots) do
            if not root.name then report("unnamed-root", "Name this root", root) end
          end
        end
  tests:
    - name: shipped-models
      input: { targets: [languages], recursive: true }
      validation_scripts: [named-roots]

A script needs a name, a language and a source; the other values above are the defaults. Paths are relative to
the spec. The keys of an input:

  ${INPUT_KEYS.join(", ")}

With targets or --files-from on the command line, each test checks only those that its own targets cover. Other
options replace its options; --severity and --exclude add to them. An error from a before script, reported or thrown, skips its test.

\`mops explain spec --schema\` prints a JSON Schema for editors.`,
  },
  scripts: {
    summary: "What a validation script sees and can do.",
    text: `  context.request    the test's input, with paths from the working folder
  context.response   the test's report so far; only in an after script
  context.models     the models of the test's targets
  context.project    all models of their project, for rules that compare models
  report(code, message, node)   adds a finding; the node may be a model, or be left out
  print(…)           writes to stderr

The fields of the read-only views:

${VIEWS}

A node's id is decimal and its fileId is as the XML spells it. Its properties map names to values. A reference
has a target if that lies in the project, and is broken if its model is there and lacks the node.

  javascript   QuickJS, without promises or modules   node.name, undefined where absent
  lua          Lua 5.4, without io, os and require    node.name, nil where absent; lists start at 1
  python       CPython 3.14 and its standard library  node["name"], None where absent

A script cannot reach files, the environment or the network. Its return value is ignored.`,
  },
  code: {
    summary: "What a script of `code run` can do.",
    text: `It has the views, context.project and print of \`mops explain scripts\`, and these functions:

  getModel(model)                     by its name, reference or path
  getNode(reference), getNode(model, id)
  findInstances(concept, options)     a list of nodes; options may have scope (a list of segments), limit and exact
  findUsages(node, options)           a list of usages, each with a role and an owner
  findRootsByName(pattern, options)   a list of nodes
  edit(operations)                    adds a list of operations to the script's one batch; see \`mops explain edit\`

A view of a node or model may stand wherever a reference does. The batch is applied when the script has ended, so
queries do not see its edits, and a script that fails changes nothing.

The result is what the script returns or, in Python, its variable result. mops prints JSON: status, result, and where
there are any, error, notes and edit, which is the answer to the batch.

  for (const book of findInstances("Book")) edit([{ op: "setProperty", target: book, name: "isbn", value: book.id }]);`,
  },
  report: {
    summary: "The JSON report, the exit status and baselines.",
    text: `\`mops validate --json\` prints one object; \`mops explain report --schema\` describes every field.

  status     "ok" or "failed"
  summary    counts of targets, files, nodes, errors, warnings and infos
  targets    each with its kind, its status, and whether it was checked completely
  findings   one for each occurrence, ordered by target, file and position

A finding has a severity, a stable code, a message, its target, file and location, and the layer and source
that made it. Inside a node it also has that node's ID, concept, name and root. "related" points to a second
place, such as the first use of an ID.

Its fingerprint comes from the code, the model's ID, the node's ID and the offending value, so it survives
moved lines and renamed files. --baseline excuses each fingerprint as often as the earlier report lists it.

The exit status is 0 without errors, 1 with errors, and 2 for misuse, which prints nothing to stdout.`,
  },
  limits: {
    summary: "The sizes past which mops refuses a file.",
    text: `Past one of these, a file or target gets limit-exceeded and nothing else:

  a file of ${LIMITS.size / 2 ** 20} MiB or more
  more than ${count(LIMITS.depth, "level")} of nested elements
  more than ${count(LIMITS.attributes, "attribute")} on an element
  more than ${count(LIMITS.findings, "finding")} in a target`,
  },
};
