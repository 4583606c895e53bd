// Passes over the files of a scope. They make objects only of the nodes that they find.
import { keyOfId } from "../mps/id_spelling.ts";
import { STRUCTURE } from "../mps/known_ids.ts";
import type { Concept } from "../project/concept.ts";
import { isInstance, readMember } from "../project/declarations.ts";
import type { Model, Node } from "../project/model.ts";
import type { Project } from "../project/project.ts";
import type { Document } from "../read/document.ts";
import type { Entry } from "../read/entries.ts";
import type { ModelFile } from "../read/file_index.ts";

/** A use of a node, and the node that makes it. */
export interface Usage {
  /** That of a reference. For the use of a declaration: `<instance>`, `<property>`, `<link>` or `<value>`. */
  role: string;
  owner: Node;
}

/** A range of a file's nodes: all of them, or one subtree. */
export interface Area {
  model: Model;
  document: Document;
  start: number;
  end: number;
}

export type FileTest = (file: ModelFile, model: Model) => boolean;

export function areasOf(models: readonly Model[], isWanted: FileTest = () => true): Area[] {
  return models.flatMap((model) =>
    model.target.files.filter((file) => isWanted(file, model)).map((file) => {
      const document = model.surroundings.store.document(file);
      return { model, document, start: 0, end: document.nodeCount };
    })
  );
}

export function subtreeOf({ model, document, number }: Node): Area {
  return { model, document, start: number, end: document.endOf(number) };
}

/** Asks about each entry of a file once. */
function onceEach(document: Document, test: (entry: Entry) => boolean): (entry: Entry | undefined) => boolean {
  const verdicts = new Uint8Array(document.entryCount);
  return (entry) => entry !== undefined && (verdicts[entry.number] ||= test(entry) ? 1 : 2) === 1;
}

export function findInstances(project: Project, areas: Area[], accepts: (concept: Concept) => boolean): Node[] {
  return areas.flatMap(({ model, document, start, end }) => {
    const concepts = project.concepts.listedIn(document, model);
    return document.nodesWhere((entry) => accepts(concepts[entry]!), start, end).map((node) =>
      model.node(document, node)
    );
  });
}

/** The references to an ID in one of some models. `own` are those of the models that are at hand. */
export function findReferences(
  areas: Area[],
  modelIds: ReadonlySet<string | undefined>,
  fileId: string,
  own: readonly Model[],
): Usage[] {
  const key = keyOfId(fileId)!;
  const found: Usage[] = [];
  for (const { model, document, start, end } of areas) {
    for (const reference of document.referencesTo(key)) {
      const [owner, imported] = [document.referenceOwner(reference), document.referenceImport(reference)];
      const inModel = imported ? modelIds.has(imported.modelId) : document.isLocal(reference) && own.includes(model);
      if (!inModel || owner < start || owner >= end) continue;
      const entry = document.referenceRole(reference);
      found.push({
        role: entry ? model.surroundings.nameOf(entry, model) : "<unknown>",
        owner: model.node(document, owner),
      });
    }
  }
  return found;
}

/** The nodes that use the declaration of a concept, a feature or an enumeration's member, which they do by ID. */
export function findUses(project: Project, areasIn: () => Area[], declaration: Node): Usage[] {
  const { concepts } = project;
  const concept = concepts.declaredBy(declaration);
  if (concept) {
    const users = areasIn().filter(({ document }) => document.index.languages.includes(concept.language));
    return findInstances(project, users, (other) => other.isSame(concept)).map((owner) => ({
      role: "<instance>",
      owner,
    }));
  }
  const member = isInstance(declaration, STRUCTURE.member) ? readMember(declaration) : undefined;
  if (!member && !(declaration.parent && concepts.declaredBy(declaration.parent))) return [];
  return areasIn().flatMap(({ model, document, start, end }) => {
    const fits = onceEach(document, (entry) => {
      const feature = concepts.featureOf(entry, model);
      const type = member && feature?.kind === "property" ? feature.type() : undefined;
      return type
        ? type.kind === "enumeration" && type.declaration === declaration.parent
        : feature?.declaration === declaration;
    });
    const found: Usage[] = [];
    const add = (role: string, node: number): void => {
      if (node >= start && node < end) found.push({ role, owner: model.node(document, node) });
    };
    for (let property = 0; property < document.propertyCount; property++) {
      if (!fits(document.propertyRole(property))) continue;
      if (!member) add("<property>", document.propertyOwner(property));
      else if (document.propertyValue(property)?.split("/")[0] === member.id) {
        add("<value>", document.propertyOwner(property));
      }
    }
    for (let reference = 0; reference < document.referenceCount; reference++) {
      if (fits(document.referenceRole(reference))) add("<link>", document.referenceOwner(reference));
    }
    for (let node = start; node < end; node++) if (fits(document.roleOf(node))) add("<link>", node);
    return found;
  });
}
