// How behaviors, editors and constraints attach to declarations. This needs no MPS, since all its versions agree.
import type { Claim } from "../findings/fault.ts";
import { Kind } from "../mps/grammar.ts";
import { STRUCTURE, STRUCTURE_LANGUAGE } from "../mps/known_ids.ts";
import type { Feature } from "../project/concept.ts";
import type { Model, Node } from "../project/model.ts";
import type { Document } from "../read/document.ts";
import { entriesWithId, halvesOf, nodesOfConcepts, referencesOfNodes } from "../read/passes.ts";
import type { Check, Context } from "./check.ts";
import { findExempt } from "./exemptions.ts";
import { conceptOfTarget } from "./nodes.ts";

interface Attachment {
  /** The ID and the name of the reference. */
  role: [id: string, name: string];
  /** The ID of the concept that its target must have. */
  takes: string;
  isOptional?: true;
  /** What a model may have only one of for each concept. */
  aspect?: "behavior" | "editor" | "set of constraints";
}

const { abstractConcept, link, property } = STRUCTURE;
const RELATION: Attachment["role"] = ["1140103550593", "relationDeclaration"];
const CELL_MODEL = "1080736633877", CONTEXT_HINTS = "2597348684684069742";

/** By language, then by concept. */
const ATTACHMENTS: Record<string, Record<string, Attachment>> = {
  // jetbrains.mps.lang.behavior
  "af65afd8-f0dd-4942-87d9-63a55f2a9db1": {
    "1225194240794": { role: ["1225194240799", "concept"], takes: abstractConcept, aspect: "behavior" },
  },
  // jetbrains.mps.lang.constraints
  "3f4bc5f5-c6c1-4a28-8b10-c83066ffa4a1": {
    "1213093968558": { role: ["1213093996982", "concept"], takes: abstractConcept, aspect: "set of constraints" },
    "1147467115080": { role: ["1147467295099", "applicableProperty"], takes: property },
    "1148687176410": { role: ["1148687202698", "applicableLink"], takes: link },
  },
  // jetbrains.mps.lang.editor: the editor, then the cells for a property, a child, children and a reference
  "18bc6592-03a6-4e29-a83a-7ff23bde13ba": {
    "1071666914219": {
      role: ["1166049300910", "conceptDeclaration"],
      takes: abstractConcept,
      isOptional: true,
      aspect: "editor",
    },
    "1073389658414": { role: RELATION, takes: property },
    "1073389882823": { role: RELATION, takes: link },
    "1073390211982": { role: RELATION, takes: link },
    "1088013125922": { role: RELATION, takes: link },
  },
  // jetbrains.mps.lang.smodel: access to a property, a link and a list
  "7866978e-a0f0-4cc7-81bc-4d213d9375e1": {
    "1138056022639": { role: ["1138056395725", "property"], takes: property },
    "1138056143562": { role: ["1138056516764", "link"], takes: link },
    "1138056282393": { role: ["1138056546658", "link"], takes: link },
  },
};

const CONCEPTS = Object.entries(ATTACHMENTS).flatMap(([language, concepts]) =>
  Object.keys(concepts).map((id) => ({ language, id: halvesOf(id) }))
);

/** Marks the entries of the concepts above. */
function attachedEntries(document: Document): Uint8Array {
  const { index } = document, marks = new Uint8Array(document.entryCount);
  for (const { language, id } of CONCEPTS) {
    for (const number of index.languages.includes(language) ? entriesWithId(index, Kind.concept, id) : []) {
      if (document.entry(number).language === language) marks[number] = 1;
    }
  }
  return marks;
}

function attachmentOf(document: Document, node: number): Attachment {
  const { language, id } = document.conceptOf(node)!;
  return ATTACHMENTS[language][id];
}

export const checkAspects: Check<Model> = (model, context) => {
  const taken = new Map<string, Node>();
  for (const document of model.load()) {
    const { index } = document, entries = attachedEntries(document);
    if (!entries.includes(1)) continue;
    const exempt = findExempt(document).marks;
    const nodes = nodesOfConcepts(index, entries).filter((node) => exempt[node] === 0);
    const [attached, filled] = [new Uint8Array(document.nodeCount), new Set<number>()];
    for (const node of nodes) attached[node] = 1;
    for (const reference of referencesOfNodes(index, attached)) {
      const owner = document.referenceOwner(reference), attachment = attachmentOf(document, owner);
      if (document.referenceRole(reference)?.id !== attachment.role[0]) continue;
      filled.add(owner);
      checkTarget(model, document, reference, attachment, context);
      if (!attachment.aspect || document.parentOf(owner) >= 0) continue;
      checkRoot(model.node(document, owner), reference, attachment, taken, context);
    }
    for (const node of nodes.filter((node) => !filled.has(node))) {
      const attachment = attachmentOf(document, node);
      if (attachment.isOptional) continue;
      const isReported = declaredRole(model.node(document, node), attachment, context) ||
        document.index.faults.some((fault) => fault.node === node);
      const data = { role: attachment.role[1], kind: "reference" } as const;
      if (!isReported) context.report({ code: "missing-required-role", ...document.nodePlace(node), data });
    }
  }
};

/** Where the language is at hand, the node checks report what it declares. */
function declaredRole(node: Node, { role: [roleId] }: Attachment, { project }: Context): Feature | undefined {
  return project.concepts.of(node.conceptEntry!, node.model).allFeatures
    .find(({ id, owner }) => id === roleId && !owner.mayDiffer);
}

function checkTarget(
  model: Model,
  document: Document,
  reference: number,
  attachment: Attachment,
  context: Context,
): void {
  const { concepts } = context.project;
  const { found, holder } = conceptOfTarget(model, document, reference, concepts);
  if (!found || found.id === attachment.takes) return;
  const expected = concepts.byId(STRUCTURE_LANGUAGE, attachment.takes, model.module, () => "");
  if (!expected.isKnown || !found.isNever(expected)) return;
  const declared = declaredRole(model.node(document, document.referenceOwner(reference)), attachment, context);
  if (declared && found.isNever(declared.target())) return;
  const data = { role: attachment.role[1], expected: expected.name, found: found.name };
  context.report({ code: "incompatible-target", ...document.targetPlace(reference), data }, [holder]);
}

function checkRoot(
  root: Node,
  reference: number,
  attachment: Attachment,
  taken: Map<string, Node>,
  context: Context,
): void {
  const { document } = root, aspect = attachment.aspect!;
  if (aspect === "editor") {
    for (const extra of declaredRole(root, attachment, context) ? [] : root.childrenIn(CELL_MODEL).slice(1)) {
      const data = { role: "cellModel", concept: root.concept };
      context.report({ code: "too-many-children", ...extra.place("role"), data });
    }
    if (root.childrenIn(CONTEXT_HINTS).length > 0) return;
  }
  const key = `${aspect} ${targetKey(document, reference)}`, first = taken.get(key) ?? root;
  taken.set(key, first);
  if (first === root) return;
  const claim: Claim = aspect === "editor"
    ? { code: "duplicate-editor" }
    : { code: "duplicate-aspect", data: { aspect } };
  context.report({ ...claim, ...document.targetPlace(reference), related: first.place() });
}

function targetKey(document: Document, reference: number): string {
  return `${document.referenceImport(reference)?.modelId}/${document.targetIdOf(reference)}`;
}
