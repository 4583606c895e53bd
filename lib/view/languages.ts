// The concepts of the languages whose structure models are on disk.
import { EntryRow, NONE, ReferenceRow } from "../read/file_index.ts";
import { isStructure } from "../read/filter.ts";
import { KeyTable } from "../read/key_table.ts";
import type { Module } from "../files/modules.ts";
import { Kind } from "../mps/grammar.ts";
import { decodeId, encodeId } from "../mps/id_spelling.ts";
import { parseModelReference, parseUuid } from "../mps/references.ts";
import { Concept, CORE_LANGUAGE, CORE_MODEL, type Feature } from "./concept.ts";
import { childrenOf, declaredId, isA, propertyOf, referenceOf, toId } from "./declarations.ts";
import type { FileView } from "./file_view.ts";
import type { NodePlace, StoredModel, Workspace } from "./workspace.ts";

// Members of the structure language's own enumerations: by ID, and as languages that were never migrated spell them.
const AGGREGATION = ["fLJjDmT", "aggregation"];
const REQUIRED = ["fLJekj4", "1", "fLJekj6", "1..n"];
const SINGLE = ["fLJekj3", "0..1", "fLJekj4", "1"];

export class Languages {
  /** Those declared on disk. */
  readonly concepts: Concept[] = [];
  /** By UUID, the languages with one structure model that was read in full: all their concepts are known. */
  private readonly numbers = new Map<string, number>();
  private readonly byId = new KeyTable();
  private readonly byNode = new Map<FileView, Map<number, Concept>>();
  private readonly absent = new Map<string, Concept>();

  constructor(private readonly workspace: Workspace, modules: readonly Module[]) {
    const structures = Map.groupBy(workspace.models.filter(isWholeStructure), ({ reference }) => reference!.name);
    const languages = Map.groupBy(modules.filter(({ kind }) => kind === "language"), ({ name }) => `${name}.structure`);
    const uses = Map.groupBy(modules, ({ id }) => id);
    for (const [name, [model, ...copies]] of structures) {
      // Of two copies, nobody can tell which one a model was written for.
      if (copies.length > 0 || !model.complete) continue;
      const [module] = languages.get(name) ?? [];
      this.declareLanguage(model, module && uses.get(module.id)!.length === 1 ? module.id : undefined);
    }
  }

  /** The concept behind a registry entry: `undeclared` if its language is on disk and lacks it. */
  conceptOfEntry({ index }: FileView, entry: number): Concept | "undeclared" | undefined {
    if (entry === NONE) return undefined;
    const { entries } = index;
    const language = this.numbers.get(index.languages[entries[entry + EntryRow.owner]]);
    if (language === undefined) return undefined;
    return this.concepts[this.byId.get(language, entries[entry + EntryRow.id], entries[entry + EntryRow.id + 1])] ??
      "undeclared";
  }

  private declareLanguage(model: StoredModel, moduleId: string | undefined): void {
    if (moduleId !== undefined) this.numberOf(moduleId);
    for (const root of model.roots()) {
      // Other languages extend ConceptDeclaration, and their declarations have a concept ID too.
      if (!isA(root, "concept") && !isA(root, "interface") && propertyOf(root, "conceptId") === undefined) continue;
      const language = parseUuid(propertyOf(root, "languageId") ?? "") ?? moduleId;
      if (language === undefined) continue;
      const concept = this.toConcept(root, language);
      this.byId.add(this.numberOf(language), concept.id.low, concept.id.high, this.concepts.push(concept) - 1);
      if (!this.byNode.has(root.view)) this.byNode.set(root.view, new Map());
      this.byNode.get(root.view)!.set(root.row, concept);
    }
  }

  private numberOf(language: string): number {
    if (!this.numbers.has(language)) this.numbers.set(language, this.numbers.size + 1);
    return this.numbers.get(language)!;
  }

  private toConcept(root: NodePlace, language: string): Concept {
    return new Concept(language, toId(declaredId(root, "conceptId")), {
      name: () => `${root.model.reference!.name}.${root.view.nameOf(root.row) ?? ""}`,
      isAbstract: () => isA(root, "interface") || propertyOf(root, "abstract") === "true",
      parents: () => this.readParents(root),
      features: () => [
        ...childrenOf(root, "properties").map((property) => this.readProperty(property)),
        ...childrenOf(root, "links").map((link) => this.readLink(link)),
      ],
    });
  }

  private readParents(root: NodePlace): Concept[] {
    const interfaces = [...childrenOf(root, "implements"), ...childrenOf(root, "extendsInterfaces")];
    const parents = interfaces.map((node) => this.conceptAt(node, referenceOf(node, "intfc")));
    const superconcept = referenceOf(root, "extends");
    return superconcept === undefined ? parents : [this.conceptAt(root, superconcept), ...parents];
  }

  /** The concept that a reference points to, or a stand-in with what the reference tells of it. */
  private conceptAt({ model, view }: NodePlace, reference: number | undefined): Concept {
    const target = reference === undefined ? "missing" : this.workspace.resolve(model, view, reference);
    const known = typeof target === "object" && this.byNode.get(target.view)?.get(target.row);
    if (known) return known;
    const entry = reference === undefined ? NONE : view.index.references[reference + ReferenceRow.model];
    const imported = entry < 0 ? "" : parseModelReference(view.entryName(entry)!);
    if (typeof imported === "string") return new Concept("", toId(0n), { name: () => "" });
    const tag = view.index.references[reference! + ReferenceRow.tag];
    const nodeId = view.targetIdOf(reference!);
    const key = `${imported.id}/${nodeId}`;
    const name = `${imported.name}.${view.attribute(tag, "resolve") ?? ""}`;
    const language = imported.id === CORE_MODEL ? CORE_LANGUAGE : "";
    if (!this.absent.has(key)) {
      this.absent.set(
        key,
        new Concept(language, toId(decodeId(nodeId)), { name: () => name }),
      );
    }
    return this.absent.get(key)!;
  }

  private readProperty(node: NodePlace): Feature {
    const dataType = referenceOf(node, "dataType");
    const type = dataType === undefined ? "missing" : this.workspace.resolve(node.model, node.view, dataType);
    const isEnum = typeof type === "object" && type.model.complete && isA(type, "enumeration") &&
      this.workspace.copiesOf(type.model.reference?.id).length === 1;
    return {
      kind: Kind.propertyEntry,
      id: toId(declaredId(node, "propertyId")),
      name: node.view.nameOf(node.row) ?? "",
      required: false,
      single: true,
      members: isEnum ? new Map(childrenOf(type, "members").map(readMember)) : undefined,
      hasOldValues: isEnum && childrenOf(type, "attributes").length > 0,
    };
  }

  private readLink(node: NodePlace): Feature {
    const isChild = AGGREGATION.includes(memberIn(node, "metaClass") ?? "");
    // Nodes store a specialised link under the link that it specialises, so only that one's rules apply.
    const cardinality = referenceOf(node, "specializedLink") === undefined
      ? memberIn(node, "cardinality") ?? "0..1"
      : "0..n";
    return {
      kind: isChild ? Kind.childEntry : Kind.referenceEntry,
      id: toId(declaredId(node, "linkId")),
      name: propertyOf(node, "role") ?? "",
      required: REQUIRED.includes(cardinality),
      single: SINGLE.includes(cardinality),
      target: isChild ? this.conceptAt(node, referenceOf(node, "target")) : undefined,
    };
  }
}

function isWholeStructure({ reference, target }: StoredModel): boolean {
  return reference !== undefined && isStructure(reference.name) && target.kind !== "root-file";
}

function readMember(member: NodePlace): [id: string, name: string] {
  return [encodeId(declaredId(member, "memberId")), member.view.nameOf(member.row) ?? ""];
}

function memberIn(node: NodePlace, property: "metaClass" | "cardinality"): string | undefined {
  return propertyOf(node, property)?.split("/")[0];
}
