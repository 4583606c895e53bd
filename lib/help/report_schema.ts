// The JSON Schema of the report. Later releases may add fields, so it allows unknown ones.

function object(required: Record<string, object>, optional: Record<string, object> = {}): object {
  return { type: "object", required: Object.keys(required), properties: { ...required, ...optional } };
}

function text(description: string): object {
  return { type: "string", description };
}

function total(description: string): object {
  return { type: "integer", minimum: 0, description };
}

const status = { enum: ["ok", "failed"] };
const location = object({
  line: { type: "integer", minimum: 1, description: "LF, CRLF and CR each end one line." },
  column: { type: "integer", minimum: 1, description: "Counts code points." },
});
const file = text("The path as given, with /.");
const test = text("With a spec: the name of the test.");
const nodeId = text("As the file spells it.");
const nodeName = text("The node's name property.");

const finding = object({
  severity: { enum: ["error", "warning", "info"] },
  code: text("Stable; `mops explain CODE` describes it."),
  message: text("For reading; the wording may change."),
  target: text("The target that it belongs to; the spec for a script's finding without a node or model."),
  file,
  layer: { enum: ["structural", "project", "semantic", "script"] },
  source: text("The checker, or the name of the script."),
  subject: text("The offending value, or whatever else repeats of this fault have in common."),
  fingerprint: text("Identifies the fault across runs, wherever its lines or its file move."),
}, {
  location,
  fixable: { const: true, description: "From check: mops fix has a repair for it." },
  digest: text("Where a file went unread: stands for the content of its model."),
  node: object({ root: object({}, { id: nodeId, name: nodeName }) }, {
    id: nodeId,
    concept: text("The qualified name."),
    name: nodeName,
  }),
  related: { type: "array", items: object({ file, message: text("What the place is.") }, { location }) },
  test,
});

const layers = object({}, {
  project: object({
    checkedReferences: total("References from or into the targets whose model is on disk."),
    unknownReferences: total("Those whose model is not on disk, or could not be read."),
    unreadModels: total("Models that could not be read, whose references into the targets are unchecked."),
  }),
  semantic: object({
    checkedNodes: total("Nodes whose concept is on disk with all its ancestors."),
    partlyCheckedNodes: total("Nodes with an ancestor concept that is not on disk."),
    unknownNodes: total("Nodes whose language is not on disk, or could not be read."),
    exemptNodes: total("Nodes in templates, quotations, patterns, test cases or attributes."),
  }),
});

export const REPORT_SCHEMA: object = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "mops validation report",
  ...object({
    schemaVersion: { const: 1 },
    status,
    summary: object({
      targets: total("Targets checked."),
      files: total("Their files."),
      nodes: total("Nodes in the files that could be read."),
      errors: total("Findings of severity error."),
      warnings: total("Findings of severity warning."),
      infos: total("Findings of severity info."),
    }, {
      baselined: total("Findings that the baseline held. They are in no other count."),
      unreadModels: total("Unread models that pass only because they are unchanged since the baseline or revision."),
      untested: total("With a spec: given targets that no test covers."),
      existing: total(
        "With --since, --staged or --commit: findings that the earlier state has too. They are in no other count.",
      ),
      unlistedModules: total("For check: modules on disk that no modules.xml lists, which were passed over."),
      omitted: total("Findings that are counted but, under --max-findings, not listed."),
      passedOver: total("Other entries of a file list that led to no check: deleted, excluded or no model."),
    }),
    targets: {
      type: "array",
      items: object({
        target: file,
        kind: { enum: ["standalone", "file-per-root", "root-file", "module", "module-list", "library", "unknown"] },
        complete: { type: "boolean", description: "Whether every node was read, so that all model-wide checks ran." },
        status,
      }, { test }),
    },
    findings: { type: "array", items: finding },
  }, {
    notes: {
      type: "array",
      items: { type: "string" },
      description: "For check: what kept it from using a library in full.",
    },
    command: { const: "check", description: "Absent for validate." },
    layers,
    tests: {
      type: "array",
      description: "With a spec. A test is skipped after an error of a before script.",
      items: object({
        name: test,
        status: { enum: ["ok", "failed", "skipped"] },
        scripts: { type: "array", items: { type: "string" } },
      }),
    },
  }),
};
