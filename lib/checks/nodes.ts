// Nodes against the declarations of their concepts. No node object is made for them.
import type { Claim, Place } from "../findings/fault.ts";
import { STRUCTURE_LANGUAGE } from "../mps/known_ids.ts";
import type { Concept, Feature } from "../project/concept.ts";
import type { Concepts } from "../project/concepts.ts";
import type { Model } from "../project/model.ts";
import type { Document } from "../read/document.ts";
import type { Entry } from "../read/entries.ts";
import {
  childrenOfNodes,
  markConcepts,
  nodesOfConcepts,
  propertiesOfNodes,
  referencesOfNodes,
} from "../read/passes.ts";
import type { Cause, Check, Context } from "./check.ts";
import { findExempt } from "./exemptions.ts";
import { judgeRole } from "./roles.ts";
import { hasMemberIds, judgeValue } from "./values.ts";

/** What a concept means for its nodes. */
interface Rules {
  concept: Concept;
  /** Whether all that it inherits is known, in the right version. */
  isComplete: boolean;
  /** The links whose uses are counted, since they are required or single. */
  counted: Feature[];
  roles: Map<Entry, Role>;
}

/** `slot` is a position in `counted`, or -1. */
interface Role {
  feature?: Feature;
  slot: number;
  objection?: Claim;
}

export const checkNodes: Check<Model> = (model, context) => {
  const { project: { concepts }, coverage } = context;
  for (const document of model.load()) {
    const { index, nodeCount } = document, exempt = findExempt(document);
    coverage.exemptNodes += exempt.count;
    if (exempt.count === nodeCount) continue;
    const present = document.languagesOfNodes();
    const entries = markConcepts(index, (language) => present.has(language) && concepts.knows(language, model.module));
    const nodes = nodesOfConcepts(index, entries).filter((node) => exempt.marks[node] === 0);
    coverage.unknownNodes += nodeCount - exempt.count - nodes.length;
    if (nodes.length > 0) new NodeCheck(model, document, context).run(nodes);
  }
};

/** The structure models that tell what a concept allows. */
export function declarersOf(...concepts: Concept[]): Cause[] {
  return concepts.flatMap((concept) => concept.lineage()).map(({ declaration }) => declaration?.model);
}

/** The concept of a reference's target, and the model that holds it, as far as they are known. */
export function conceptOfTarget(
  model: Model,
  document: Document,
  reference: number,
  concepts: Concepts,
): { found?: Concept; holder?: Model } {
  const target = model.resolve(document, reference);
  if (typeof target === "object") {
    return { found: target.conceptEntry && concepts.of(target.conceptEntry, target.model), holder: target.model };
  }
  const modelId = document.referenceImport(reference)?.modelId;
  return { found: concepts.builtInKindOf(modelId, () => document.targetIdOf(reference)) };
}

const rulesByConcept = new WeakMap<Concept, Rules>();

function rulesFor(concept: Concept): Rules {
  if (rulesByConcept.has(concept)) return rulesByConcept.get(concept)!;
  const counted = concept.allFeatures.filter(({ kind, owner, isSpecialized, isRequired, isSingle }) =>
    !isSpecialized && !owner.mayDiffer && (isRequired || (isSingle && kind === "child"))
  );
  const isComplete = concept.isFullyKnown && !concept.lineage().some(({ mayDiffer }) => mayDiffer);
  const rules = { concept, isComplete, counted, roles: new Map() };
  rulesByConcept.set(concept, rules);
  return rules;
}

class NodeCheck {
  /** By the number of a concept's entry. */
  private readonly rules: (Rules | undefined)[];
  /** Marks the nodes whose concept is known. */
  private readonly checked: Uint8Array;
  /** Where each node's counts start in `uses`. */
  private readonly firstSlot: Int32Array;
  private uses = new Uint8Array(0);
  private damaged?: Set<number>;

  constructor(private readonly model: Model, private readonly document: Document, private readonly context: Context) {
    this.rules = new Array(document.entryCount);
    this.checked = new Uint8Array(document.nodeCount);
    this.firstSlot = new Int32Array(document.nodeCount);
  }

  /** `nodes` are those of the languages that are at hand. */
  run(nodes: number[]): void {
    const { document: { index }, checked } = this;
    this.uses = new Uint8Array(nodes.reduce((slots, node) => slots + this.checkConcept(node, slots), 0));
    childrenOfNodes(index, checked).forEach(this.checkChild, this);
    propertiesOfNodes(index, checked).forEach(this.checkProperty, this);
    referencesOfNodes(index, checked).forEach(this.checkReference, this);
    nodes.forEach(this.checkRequired, this);
  }

  /** Undefined for a node that is not checked. */
  private rulesOf(node: number): Rules | undefined {
    return this.checked[node] === 1 ? this.rules[this.document.conceptOf(node)!.number] : undefined;
  }

  /** Returns how many slots the node takes. */
  private checkConcept(node: number, firstSlot: number): number {
    const { document, context: { coverage, project } } = this;
    const entry = document.conceptOf(node)!;
    const { concept, isComplete, counted } = this.rules[entry.number] ??= rulesFor(
      project.concepts.of(entry, this.model),
    );
    if (concept.state === "unknown") coverage.unknownNodes++;
    else if (concept.state === "undeclared") this.rejectConcept(node, entry);
    if (!concept.isKnown) return 0;
    if (isComplete) coverage.checkedNodes++;
    else coverage.partlyCheckedNodes++;
    this.checked[node] = 1;
    this.firstSlot[node] = firstSlot;
    if (concept.isAbstract && !concept.mayDiffer) {
      const data = { concept: entry.name, choices: this.choicesFor(concept) };
      this.report({ code: "abstract-concept-instance", data }, document.nodePlace(node, "concept"), concept);
    }
    if (document.parentOf(node) < 0) this.checkRoot(node, concept);
    return counted.length;
  }

  /** Its concrete subconcepts in its own language. */
  private choicesFor(concept: Concept): string[] {
    const { concepts = [] } = this.context.project.concepts.language(concept.language, this.model.module) ?? {};
    return concepts.filter((other) => !other.isAbstract && other.isA(concept)).map(({ name }) => name);
  }

  private rejectConcept(node: number, entry: Entry): void {
    const { project, coverage, report } = this.context;
    const { concepts, structure } = project.concepts.language(entry.language, this.model.module)!;
    const data = { concept: entry.name, declaredId: concepts.find(({ name }) => name === entry.name)?.id };
    coverage.checkedNodes++;
    report({ code: "unknown-concept", ...this.document.nodePlace(node, "concept"), data }, [structure]);
  }

  private roleIn(rules: Rules, entry: Entry | undefined): Role | undefined {
    if (!entry) return undefined;
    let role = rules.roles.get(entry);
    if (!role) {
      const { feature: judged, objection } = judgeRole(
        rules.concept,
        entry,
        this.context.project.concepts.of(entry, this.model),
      );
      const feature = judged?.owner.mayDiffer ? undefined : judged;
      rules.roles.set(entry, role = { feature, objection, slot: rules.counted.indexOf(feature!) });
    }
    return role;
  }

  /** Notes the use of a role, and returns whether it had one before. */
  private use(owner: number, { slot }: Role): boolean {
    if (slot < 0) return false;
    const wasUsed = this.uses[this.firstSlot[owner] + slot] === 1;
    this.uses[this.firstSlot[owner] + slot] = 1;
    return wasUsed;
  }

  private checkRoot(root: number, concept: Concept): void {
    // A root with a role was meant as a child, and is reported as that.
    if (
      concept.isRootable || concept.isAbstract || concept.mayDiffer ||
      this.document.index.faults.some(({ node }) => node === root)
    ) return;
    this.report(
      { code: "not-rootable", data: { concept: concept.name } },
      this.document.nodePlace(root, "concept"),
      concept,
    );
  }

  private checkChild(child: number): void {
    const { document } = this;
    const parent = document.parentOf(child), rules = this.rulesOf(parent)!, { concept } = rules;
    const role = this.roleIn(rules, document.roleOf(child));
    if (!role) return;
    const { feature, objection } = role;
    if (objection) this.report(objection, document.nodePlace(child, "role"), concept);
    if (!feature) return;
    if (this.use(parent, role) && feature.isSingle) {
      const data = { role: feature.name, concept: concept.name };
      this.report({ code: "too-many-children", data }, document.nodePlace(child, "role"), concept);
    }
    const own = this.rulesOf(child)?.concept;
    if (!own?.isNever(feature.target()) || !feature.target().isKnown) return;
    const data = { role: feature.name, expected: feature.target().name, found: own.name };
    this.report({ code: "incompatible-child", data }, document.nodePlace(child, "concept"), concept, own);
  }

  private checkProperty(property: number): void {
    const { document } = this;
    const rules = this.rulesOf(document.propertyOwner(property))!, { concept } = rules;
    const role = this.roleIn(rules, document.propertyRole(property));
    if (!role) return;
    if (role.objection) this.report(role.objection, document.propertyPlace(property, "role"), concept);
    const type = role.feature?.type();
    if (!type || type.kind === "string" || type.kind === "unknown") return;
    const isMigrated = (): boolean => concept.language === STRUCTURE_LANGUAGE && hasMemberIds(this.model);
    const objection = judgeValue(type, document.propertyValue(property) ?? "", isMigrated);
    if (!objection) return;
    const declarer = type.kind === "enumeration" ? type.declaration?.model : undefined;
    // The enumerations of built-in concepts are the same in every version.
    const isForeign = declarer !== role.feature!.declaration?.model;
    if (isForeign && this.context.project.doubts.mayDiffer(declarer?.module)) return;
    const causes = [...declarersOf(concept), declarer];
    this.context.report({ ...objection, ...document.propertyPlace(property, "value") }, causes);
  }

  private checkReference(reference: number): void {
    const { document } = this;
    const owner = document.referenceOwner(reference), rules = this.rulesOf(owner)!, { concept } = rules;
    const role = this.roleIn(rules, document.referenceRole(reference));
    if (!role) return;
    if (role.objection) this.report(role.objection, document.referencePlace(reference, "role"), concept);
    this.use(owner, role);
    const expected = role.feature?.target();
    if (!expected?.isKnown) return;
    const { found, holder } = conceptOfTarget(this.model, document, reference, this.context.project.concepts);
    if (!found?.isNever(expected)) return;
    const data = { role: role.feature!.name, expected: expected.name, found: found.name };
    const place = document.targetPlace(reference);
    this.context.report({ code: "incompatible-target", ...place, data }, [holder, ...declarersOf(concept, found)]);
  }

  private checkRequired(node: number): void {
    const rules = this.rulesOf(node);
    for (let slot = 0; rules && slot < rules.counted.length; slot++) {
      const { isRequired, name: role, kind } = rules.counted[slot];
      if (!isRequired || this.uses[this.firstSlot[node] + slot] === 1 || this.isDamaged(node)) continue;
      this.report(
        { code: "missing-required-role", data: { role, kind } },
        this.document.nodePlace(node),
        rules.concept,
      );
    }
  }

  /** The roles of a node with a structural fault, and of its parent, may only seem empty. */
  private isDamaged(node: number): boolean {
    const { document } = this;
    return (this.damaged ??= new Set(
      document.index.faults.flatMap(({ node }) => node === undefined ? [] : [node, document.parentOf(node)]),
    )).has(node);
  }

  private report(claim: Claim, place: Place, ...concepts: Concept[]): void {
    this.context.report({ ...claim, ...place }, declarersOf(...concepts));
  }
}
