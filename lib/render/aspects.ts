// Finds what the editor, behavior and constraints models of a concept's languages declare for it. Each is read on first use.
import { BASE_CONCEPT } from "../mps/known_ids.ts";
import type { Concept } from "../project/concept.ts";
import { isInstance } from "../project/declarations.ts";
import type { Node } from "../project/model.ts";
import type { Module } from "../project/module.ts";
import type { Project } from "../project/project.ts";
import { EDITOR } from "./editor_ids.ts";
import { BEHAVIOR, CONSTRAINTS } from "./expression_ids.ts";
import { featureIn } from "./features.ts";

/** The declarations of the context hints that the cells around a node have added. */
export type Hints = readonly Node[];

const CONCEPT_ROLES = { editor: EDITOR.concept, behavior: BEHAVIOR.concept, constraints: CONSTRAINTS.concept };
type Aspect = keyof typeof CONCEPT_ROLES;

export class Aspects {
  private readonly byModule = perAspect<Module, Map<Concept, Node[]>>();
  private readonly byConcept = perAspect<Concept, Node[][]>();
  private readonly getters = new Map<Concept, Map<string | undefined, Node>>();
  private readonly methods = new Map<Concept, Map<Node, Node>>();

  constructor(readonly project: Project) {}

  conceptOf({ conceptEntry, model }: Node): Concept | undefined {
    return conceptEntry && this.project.concepts.of(conceptEntry, model);
  }

  /** The editors that fit a concept, the best first. */
  editorsOf(concept: Concept, hints: Hints): Node[] {
    return this.rootsFor(concept, "editor").flatMap((roots) =>
      fitting(roots.filter((root) => isInstance(root, EDITOR.editor)), EDITOR.editorHints, hints)
    );
  }

  /** The component that stands in for another in a concept, which may be that one itself. */
  componentFor(concept: Concept, component: Node, hints: Hints): Node {
    const overrides = (root: Node): boolean =>
      !isInstance(root, EDITOR.editor) &&
      root.childrenIn(EDITOR.overrides)[0]?.targetIn(EDITOR.overridden) === component;
    for (const roots of this.rootsFor(concept, "editor")) {
      const [found] = fitting(roots.filter(overrides), EDITOR.componentHints, hints);
      if (found) return found;
    }
    return component;
  }

  /** The method that a call runs in a concept. Undefined if an ancestor that is not at hand may override it. */
  methodFor(concept: Concept, called: Node): Node | undefined {
    let methods = this.methods.get(concept);
    if (!methods) {
      this.methods.set(concept, methods = new Map());
      for (const method of this.rootsFor(concept, "behavior").flat().flatMap(methodsOf)) {
        const first = firstDeclarationOf(method);
        if (!methods.has(first) && method.valueIn(BEHAVIOR.isAbstract) !== "true") methods.set(first, method);
      }
    }
    const method = methods.get(firstDeclarationOf(called));
    return concept.isFullyKnown || method?.model.module === concept.declaration?.model.module ? method : undefined;
  }

  /** The function that computes a property in a concept, if it has one. */
  getterFor(concept: Concept, property: string): Node | undefined {
    if (!this.getters.has(concept)) {
      const all = this.rootsFor(concept, "constraints").flat().flatMap((root) =>
        root.childrenIn(CONSTRAINTS.properties)
      )
        .flatMap((constraint) => constraint.childrenIn(CONSTRAINTS.getter));
      const idOf = (getter: Node): string | undefined => featureIn(getter.parent!, CONSTRAINTS.property)?.id;
      this.getters.set(concept, new Map(all.reverse().map((getter) => [idOf(getter), getter])));
    }
    return this.getters.get(concept)!.get(property);
  }

  /** For the concept and each ancestor, the nearest first, the roots that one of their languages has for it. */
  private rootsFor(concept: Concept, aspect: Aspect): Node[][] {
    let roots = this.byConcept[aspect].get(concept);
    if (roots) return roots;
    const lineage = concept.lineage();
    const indexes = [...new Set(lineage.flatMap(({ declaration }) => declaration?.model.module ?? []))]
      .map((module) => this.indexOf(module, aspect));
    // BaseConcept's methods are the last resort, and its editor is MPS's reflective one.
    const [base, others] = [true, false].map((is) => lineage.filter(({ id }) => (id === BASE_CONCEPT) === is));
    roots = [...others, ...aspect === "behavior" ? base : []]
      .map((ancestor) => indexes.flatMap((index) => index.get(ancestor) ?? []));
    this.byConcept[aspect].set(concept, roots);
    return roots;
  }

  private indexOf(module: Module, aspect: Aspect): Map<Concept, Node[]> {
    let index = this.byModule[aspect].get(module);
    if (index) return index;
    const role = CONCEPT_ROLES[aspect];
    const roots = this.project.modelsNamed(module, `${module.name}.${aspect}`)
      .flatMap(({ roots }) => roots).filter((root) => root.referenceIn(role) !== undefined);
    index = Map.groupBy(roots, (root) => this.project.concepts.follow(root, role));
    this.byModule[aspect].set(module, index);
    return index;
  }
}

function perAspect<Key, Value>(): Record<Aspect, Map<Key, Value>> {
  return { editor: new Map(), behavior: new Map(), constraints: new Map() };
}

/** Those whose hints are all in force, the one with the most first. */
function fitting(roots: Node[], role: string, hints: Hints): Node[] {
  return roots.filter((root) => root.childrenIn(role).every((use) => hints.includes(use.targetIn(EDITOR.hint)!)))
    .sort((a, b) => b.childrenIn(role).length - a.childrenIn(role).length);
}

function methodsOf(behavior: Node): Node[] {
  return behavior.childrenIn(BEHAVIOR.methods);
}

function firstDeclarationOf(method: Node): Node {
  const chain = new Set([method]);
  for (const each of chain) chain.add(each.targetIn(BEHAVIOR.overridden) ?? each);
  return [...chain].at(-1)!;
}
