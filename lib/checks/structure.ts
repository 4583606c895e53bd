// The declarations in a language's structure model. What is wrong with them as nodes, the node checks find.
import type { DeclarationFlaw } from "../findings/codes/structure.ts";
import { Kind } from "../mps/grammar.ts";
import { CARDINALITIES, LINK_KINDS, STRUCTURE } from "../mps/known_ids.ts";
import type { Concept, Feature } from "../project/concept.ts";
import { declaredId, idOfNode, isInstance, memberIn, parseDeclaredId } from "../project/declarations.ts";
import type { Model, Node } from "../project/model.ts";
import { entriesWithId, halvesOf } from "../read/passes.ts";
import type { Check, Context } from "./check.ts";
import { declarersOf } from "./nodes.ts";

const NAME = /^[a-zA-Z$_][\w$]*$/;
const DECLARATIONS = [STRUCTURE.concept, STRUCTURE.interface, STRUCTURE.enumeration, STRUCTURE.constrainedType].map(
  halvesOf,
);

export const checkStructure: Check<Model> = (model, context) => {
  const language = model.module && context.project.concepts.languageOf(model.module);
  if (!language) return;
  if (language.structure !== model) return checkAspect(model, context);
  const { concepts } = language;
  const types = model.roots.filter((root) =>
    isInstance(root, STRUCTURE.enumeration) || isInstance(root, STRUCTURE.constrainedType)
  );
  // A language from before IDs were stored has none at all.
  const hasIds = concepts.some(({ declaration }) => declaration!.valueIn(STRUCTURE.conceptId));
  const check = (declarations: Node[], idProperty: string): void =>
    checkGroup(declarations, idProperty, hasIds, context);
  check(concepts.map(({ declaration }) => declaration!), STRUCTURE.conceptId);
  checkGroup(types, STRUCTURE.datatypeId, false, context);
  for (const type of types) {
    check(declaredIn(type, STRUCTURE.members, STRUCTURE.member), STRUCTURE.memberId);
    const member = type.targetIn(STRUCTURE.defaultMember);
    if (isInstance(member, STRUCTURE.member) && member!.parent !== type) flaw(type, "foreign-default", context.report);
  }
  const circular = findCircles(concepts);
  for (const concept of concepts) {
    const root = concept.declaration!;
    check(declaredIn(root, STRUCTURE.properties, STRUCTURE.property), STRUCTURE.propertyId);
    check(declaredIn(root, STRUCTURE.links, STRUCTURE.link), STRUCTURE.linkId);
    if (circular.has(concept)) context.report({ code: "circular-inheritance", ...root.place() }, declarersOf(concept));
    else checkInheritance(concept, context);
    for (const feature of concept.features) if (feature.kind !== "property") checkLink(feature, context);
  }
};

/** MPS builds a language from its structure model alone. */
function checkAspect(model: Model, { report }: Context): void {
  if (model.name.endsWith(".structure")) return;
  for (const document of model.load()) {
    const entries = DECLARATIONS.flatMap((id) => entriesWithId(document.index, Kind.concept, id));
    for (const root of entries.length > 0 ? document.roots : []) {
      if (entries.includes(document.conceptOf(root)?.number ?? -1)) {
        flaw(model.node(document, root), "misplaced", report);
      }
    }
  }
}

/** A node of another concept is out of place, and is reported as that. */
function declaredIn(parent: Node, role: string, concept: string): Node[] {
  return parent.childrenIn(role).filter((child) => isInstance(child, concept));
}

function nameOf(declaration: Node): string | undefined {
  return isInstance(declaration, STRUCTURE.link) ? declaration.valueIn(STRUCTURE.role) : declaration.name;
}

/** Declarations of one kind and scope, whose IDs and names must differ. */
function checkGroup(declarations: Node[], idProperty: string, needsIds: boolean, { report }: Context): void {
  if (declarations.length === 0) return;
  const ids = new Map<string, Node>(), names = new Map<string, Node>();
  for (const node of declarations) {
    const text = node.valueIn(idProperty), id = declaredId(node, idProperty), name = nameOf(node) ?? "";
    if (text && parseDeclaredId(text) === undefined) {
      report({ code: "invalid-declaration-id", ...node.placeOfValue(idProperty), data: { id } });
    } else if (ids.has(id)) {
      // The original usually declares its own node ID, wherever its copy was put.
      const [copy, original] = idOfNode(node) === id ? [ids.get(id)!, node] : [node, ids.get(id)!];
      report({
        code: "duplicate-declaration-id",
        ...copy.placeOfValue(idProperty),
        data: { id, ownId: idOfNode(copy) },
        related: original.placeOfValue(idProperty),
      });
      ids.set(id, original);
    } else ids.set(id, node);
    if (!NAME.test(name)) {
      flaw(node, name ? "bad-name" : isInstance(node, STRUCTURE.link) ? "no-role" : "unnamed", report);
    } else if (names.has(name)) {
      report({
        code: "duplicate-declaration-name",
        ...node.place(),
        data: { name },
        related: names.get(name)!.place(),
      });
    } else names.set(name, node);
    if (needsIds && !text) report({ code: "missing-declaration-id", ...node.place(), data: { id } });
  }
}

function flaw(node: Node, flaw: DeclarationFlaw, report: Context["report"], ...others: Concept[]): void {
  report(
    { code: "invalid-declaration", ...node.place(), data: { flaw, name: nameOf(node) ?? "" } },
    declarersOf(...others),
  );
}

/** Those among their own ancestors. Few concepts reach a circle at all, which keeps this linear. */
function findCircles(concepts: Concept[]): Set<Concept> {
  return new Set(
    concepts.filter((concept) =>
      concept.reachesCircle && concept.parents.some((parent) => parent.lineage().includes(concept))
    ),
  );
}

function checkInheritance(concept: Concept, { project, report }: Context): void {
  const root = concept.declaration!, module = root.model.module!;
  const extended = concept.isInterface ? concept.parents.slice(1) : concept.parents.slice(0, 1);
  const foreign = extended.map(({ declaration }) => declaration?.model.module).find((other) =>
    other && project.visibility.extendsLanguage(module, other.id) === false
  );
  if (foreign) {
    const data = { module: { id: module.id, name: module.name }, needed: { id: foreign.id, name: foreign.name } };
    report({ code: "language-not-extended", ...root.place(), data }, [module, foreign, ...declarersOf(concept)]);
  }
  if (!concept.isInterface && extended[0]?.declaration?.valueIn(STRUCTURE.final) === "true" && !extended[0].mayDiffer) {
    flaw(root, "extends-final", report, concept);
  }
  for (const { name, kind, declaration } of concept.features) {
    const rival = concept.allFeatures.find((other) =>
      other.owner !== concept && !other.owner.mayDiffer && other.name === name &&
      (other.kind === "property") === (kind === "property")
    );
    // A link may take the role's name of the one that it specialises.
    if (!rival || declaration!.referenceIn(STRUCTURE.specializedLink) !== undefined) continue;
    const data = { name, inheritedFrom: rival.owner.name };
    report(
      { code: "duplicate-declaration-name", ...declaration!.place(), data, related: rival.declaration?.place() },
      declarersOf(concept),
    );
  }
}

/** A kind or cardinality that is no member is reported as that. */
function isMultipleReference({ declaration }: Feature): boolean {
  const kind = memberIn(declaration!, STRUCTURE.metaClass, LINK_KINDS) ?? "reference";
  return kind === "reference" && /^[01]\.\.n$/.test(memberIn(declaration!, STRUCTURE.cardinality, CARDINALITIES) ?? "");
}

function checkLink(link: Feature, { project, report }: Context): void {
  const node = link.declaration!;
  if (link.isUnordered && (link.kind === "reference" || link.isSingle)) flaw(node, "unordered", report);
  if (isMultipleReference(link)) flaw(node, "multiple-reference", report);
  const general = node.targetIn(STRUCTURE.specializedLink);
  const base = general?.parent &&
    project.concepts.declaredBy(general.parent)?.features.find(({ declaration }) => declaration === general);
  if (!base || base.owner.mayDiffer) return;
  const widens = base.kind !== link.kind || (base.target().isKnown && link.target().isNever(base.target()));
  if (widens) flaw(node, "widens", report, base.owner, link.target());
}
