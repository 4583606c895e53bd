// How behaviors, editors and constraints attach to declarations. This needs no MPS, since all its versions agree.
import { STRUCTURE, STRUCTURE_LANGUAGE } from "../mps/known_ids.ts";
import type { Model, Node } from "../project/model.ts";
import type { Document } from "../read/document.ts";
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

export const checkAspects: Check<Model> = (model, context) => {
  const taken = new Map<string, Node>();
  for (const document of model.load()) {
    if (!document.index.languages.some((id) => id in ATTACHMENTS)) continue;
    const byEntry = new Array<Attachment | undefined>(document.entryCount);
    for (const { number, kind, language, id } of document.entries) {
      if (kind === "concept") byEntry[number] = ATTACHMENTS[language]?.[id];
    }
    if (!byEntry.some(Boolean)) continue;
    const exempt = findExempt(document);
    for (let number = 0; number < document.nodeCount; number++) {
      const attachment = exempt[number] === 0 && byEntry[document.conceptOf(number)?.number ?? document.entryCount];
      if (attachment) checkAttachment(model.node(document, number), attachment, taken, context);
    }
  }
};

function checkAttachment(node: Node, attachment: Attachment, taken: Map<string, Node>, context: Context): void {
  const { role: [roleId, role], takes, isOptional, aspect } = attachment;
  const { model, document } = node, { project: { concepts }, report } = context;
  // Where the language is at hand, the node checks report what it declares.
  const concept = concepts.of(node.conceptEntry!, model);
  const declared = concept.allFeatures.find(({ id, owner }) => id === roleId && !owner.mayDiffer);
  const reference = node.referenceIn(roleId);
  if (aspect === "editor" && !declared) {
    for (const extra of node.childrenIn(CELL_MODEL).slice(1)) {
      report({ code: "too-many-children", ...extra.place("role"), data: { role: "cellModel", concept: concept.name } });
    }
  }
  if (reference === undefined) {
    if (declared || isOptional || document.index.faults.some((fault) => fault.node === node.number)) return;
    return report({ code: "missing-required-role", ...node.place(), data: { role, kind: "reference" } });
  }
  const place = document.referencePlace(reference, document.isLocal(reference) ? "node" : "to");
  const { found, holder } = conceptOfTarget(model, document, reference, concepts);
  const expected = found && concepts.byId(STRUCTURE_LANGUAGE, takes, model.module, () => "");
  if (expected?.isKnown && found!.isNever(expected) && !(declared && found!.isNever(declared.target()))) {
    const data = { role, expected: expected.name, found: found!.name };
    report({ code: "incompatible-target", ...place, data }, [holder]);
  }
  if (!aspect || node.parent || node.childrenIn(CONTEXT_HINTS).length > 0) return;
  const key = `${aspect} ${targetKey(document, reference)}`, first = taken.get(key);
  if (first) report({ code: "duplicate-aspect", ...place, data: { aspect }, related: first.place() });
  else taken.set(key, node);
}

function targetKey(document: Document, reference: number): string {
  return `${document.referenceImport(reference)?.modelId}/${document.targetIdOf(reference)}`;
}
