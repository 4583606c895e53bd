// The semantic layer: nodes against the structure models of their languages.
import type { Code } from "../findings/catalogue.ts";
import type { SemanticCoverage } from "../findings/report.ts";
import { EntryRow, NodeRow, NONE, type Place, PropertyRow } from "../read/file_index.ts";
import { Kind } from "../mps/grammar.ts";
import { clip, listOf, quote } from "../text.ts";
import { type Concept, CORE_LANGUAGE, type Feature, NAMED_CONCEPT } from "../view/concept.ts";
import { entryHasId } from "../view/declarations.ts";
import { type FileView, shortName } from "../view/file_view.ts";
import type { Languages } from "../view/languages.ts";
import { findExempt } from "./exemptions.ts";
import { addProblem, type CheckedTarget, placeOfFeature, placeOfNode } from "./model.ts";
import type { Targets } from "./project.ts";

/** What is wrong with using a role on a concept. */
interface Objection {
  code: Code;
  detail: string;
}

/** What a file's registry entry of a concept means for the nodes that use it. */
interface Rules {
  concept: Concept;
  isAbstract: boolean;
  /** Whether all its ancestors are on disk. */
  fullyKnown: boolean;
  /** Its own and inherited features. */
  features: Feature[];
  required: Feature[];
  byRole: Map<number, Feature | Objection | null>;
}

const MEMBERS_LISTED = 12;

export function checkSemantics(languages: Languages, targets: Targets): SemanticCoverage {
  const coverage = { checkedNodes: 0, partlyCheckedNodes: 0, unknownNodes: 0, exemptNodes: 0 };
  for (const [model, checked] of targets) {
    for (const view of model.views) new FileCheck(languages, view, checked).run(coverage);
  }
  return coverage;
}

class FileCheck {
  private readonly rules: (Rules | "undeclared" | "unknown" | undefined)[];
  /** Nodes with a structural fault, and their parents, whose roles may only seem empty. */
  private readonly damaged = new Set<number>();

  constructor(
    private readonly languages: Languages,
    private readonly view: FileView,
    private readonly checked: CheckedTarget,
  ) {
    this.rules = new Array(view.index.entries.length / EntryRow.width);
    for (const { node } of view.index.faults) {
      if (node !== undefined) this.damaged.add(node).add(view.index.nodes[node + NodeRow.parent]);
    }
  }

  run(coverage: SemanticCoverage): void {
    const exempt = findExempt(this.view);
    for (let node = 0; node < exempt.length; node++) {
      const row = node * NodeRow.width;
      const rules = exempt[node] === 1 ? undefined : this.rulesOf(row);
      if (rules === undefined) coverage.exemptNodes++;
      else if (rules === "unknown") coverage.unknownNodes++;
      else {
        coverage[rules === "undeclared" || rules.fullyKnown ? "checkedNodes" : "partlyCheckedNodes"]++;
        if (rules === "undeclared") this.rejectConcept("unknown-concept", row);
        else this.checkNode(row, rules);
      }
    }
  }

  private rulesOf(node: number): Rules | "undeclared" | "unknown" {
    const entry = this.view.index.nodes[node + NodeRow.concept];
    if (entry === NONE) return "unknown";
    return this.rules[entry / EntryRow.width] ??= toRules(this.languages.conceptOfEntry(this.view, entry));
  }

  private checkNode(node: number, rules: Rules): void {
    const { view } = this;
    const { nodes, properties, references } = view.index;
    if (rules.isAbstract) this.rejectConcept("abstract-concept-instance", node);
    const used: Feature[] = [];
    for (const row of view.propertiesOf(node)) {
      const feature = this.featureAt(rules, properties, row);
      if (feature?.members) this.checkMember(row, feature);
    }
    for (const row of view.referencesOf(node)) {
      const feature = this.featureAt(rules, references, row);
      if (feature) used.push(feature);
    }
    for (const child of view.childrenOf(node)) {
      const feature = this.featureAt(rules, nodes, child);
      if (!feature) continue;
      if (!used.includes(feature)) used.push(feature);
      else if (feature.single) {
        this.report("too-many-children", placeOfNode(view.file, child, "role"), feature.name, shortOf(rules.concept));
      }
      this.checkChild(child, feature);
    }
    for (const feature of rules.required) {
      if (used.includes(feature) || this.damaged.has(node)) continue;
      const kind = feature.kind === Kind.childEntry ? "child" : "reference";
      this.report(
        "missing-required-role",
        placeOfNode(view.file, node),
        feature.name,
        `${kind} ${quote(feature.name)}`,
      );
    }
  }

  /** The feature behind the role of a row of nodes, properties or references, if it is known and belongs there. */
  private featureAt(rules: Rules, rows: Int32Array, row: number): Feature | undefined {
    const { file, index: { nodes } } = this.view;
    const role = rows[row + (rows === nodes ? NodeRow.role : PropertyRow.role)];
    if (role === NONE) return undefined;
    let verdict = rules.byRole.get(role);
    if (verdict === undefined) rules.byRole.set(role, verdict = this.judgeRole(rules, role) ?? null);
    if (!verdict || "kind" in verdict) return verdict ?? undefined;
    const place = rows === nodes ? placeOfNode(file, row, "role") : placeOfFeature(file, rows, row, "role");
    this.report(verdict.code, place, this.view.entryName(role)!, verdict.detail);
  }

  private judgeRole({ concept, features }: Rules, role: number): Feature | Objection | undefined {
    const { view } = this;
    const { entries, languages } = view.index;
    const fits = ({ kind, id }: Feature): boolean =>
      kind === entries[role + EntryRow.kind] && entryHasId(view, role, id);
    // A feature keeps its ID when it moves to another ancestor, so the registry may name its old place.
    const inherited = features.find(fits);
    if (inherited) return inherited;
    const ownerEntry = entries[role + EntryRow.owner];
    const owner = this.languages.conceptOfEntry(view, ownerEntry);
    const ownerName = (): string => clip(shortName(view.entryName(ownerEntry)!));
    if (owner === "undeclared" || (owner && !owner.features.some(fits))) {
      return concept.lineage.every(isFullyKnown) || owner === concept
        ? { code: "unknown-feature", detail: ownerName() }
        : undefined;
    }
    const isName = languages[entries[ownerEntry + EntryRow.owner]] === CORE_LANGUAGE &&
      entryHasId(view, ownerEntry, NAMED_CONCEPT);
    const declaring = owner ?? (isName ? { language: CORE_LANGUAGE, id: NAMED_CONCEPT } : undefined);
    if (!declaring || concept.isA(declaring) !== false) return undefined;
    return { code: "role-not-in-concept", detail: `${ownerName()}, which ${shortOf(concept)} does not extend` };
  }

  private checkChild(child: number, { target, name }: Feature): void {
    const rules = this.rulesOf(child);
    if (typeof rules !== "object" || !target?.onDisk || rules.concept.isA(target) !== false) return;
    this.report("incompatible-child", placeOfNode(this.view.file, child, "concept"), name, shortOf(target));
  }

  private checkMember(property: number, { members = new Map(), hasOldValues }: Feature): void {
    const { view } = this;
    const value = view.valueOf(property);
    if (!value || members.has(value.split("/")[0]) || (hasOldValues && !value.includes("/"))) return;
    const choices = [...members].slice(0, MEMBERS_LISTED).map(([id, name]) => quote(`${id}/${name}`));
    if (members.size > MEMBERS_LISTED) choices.push("another member");
    const place = placeOfFeature(view.file, view.index.properties, property, "value");
    this.report("invalid-enum-value", place, value, listOf(choices, "or") || "none, since it has no members");
  }

  private rejectConcept(code: Code, node: number): void {
    const name = this.view.conceptOf(node)!;
    this.report(code, placeOfNode(this.view.file, node, "concept"), name, quote(name, 160));
  }

  private report(code: Code, place: Place, subject: string, detail: string): void {
    addProblem(this.checked, { code, ...place, file: this.view.file, subject, detail });
  }
}

function toRules(concept: Concept | "undeclared" | undefined): Rules | "undeclared" | "unknown" {
  if (typeof concept !== "object") return concept ?? "unknown";
  const features = concept.allFeatures;
  return {
    concept,
    isAbstract: concept.isAbstract,
    fullyKnown: concept.lineage.every(isFullyKnown),
    features,
    required: features.filter(({ required }) => required),
    byRole: new Map(),
  };
}

function isFullyKnown({ onDisk, language }: Concept): boolean {
  return onDisk || language === CORE_LANGUAGE;
}

function shortOf(concept: Concept): string {
  return clip(shortName(concept.name));
}
