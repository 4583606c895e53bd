// From a node to its box: picks its editor, wraps it in its attributes, and falls back on the outline.
import { CORE_LANGUAGE } from "../mps/known_ids.ts";
import type { Node } from "../project/model.ts";
import type { Aspects, Hints } from "./aspects.ts";
import { type Box, group, hanging, placeholder, Style, text } from "./box.ts";
import { CORE, EDITOR } from "./editor_ids.ts";
import { Evaluator } from "./evaluate.ts";
import { Interpreter, type Projector } from "./interpreter.ts";
import { describe } from "./outline.ts";
import { complete, type RenderStep, View } from "./view.ts";

/** Editors that show a child twice, or follow references, could make the work grow without bound. */
const USES_PER_NODE = 100;

export class Projection implements Projector {
  /** The boxes of the nodes that are shown as an outline. */
  readonly outlines: Set<Box | undefined> = new Set();
  readonly evaluator: Evaluator;
  private readonly interpreter: Interpreter = new Interpreter(this);
  /** For each node, the editors and components that are being applied to it. */
  private readonly active = new Map<Node, Set<Node>>();
  private usesLeft = 0;

  constructor(readonly aspects: Aspects, private readonly fullConcept: boolean = false) {
    this.evaluator = new Evaluator(aspects);
  }

  boxOf(root: Node): Box {
    this.usesLeft = USES_PER_NODE * (root.document.endOf(root.number) - root.number + 100);
    return complete(this.node(root, [])) ?? text("");
  }

  *node(node: Node, hints: Hints, attributed?: Box): RenderStep {
    if (--this.usesLeft < 0) return placeholder();
    const view = new View(node, this.aspects.conceptOf(node), attributed);
    let box = yield this.content(view, hints);
    if (attributed && !view.shown.has(node)) box = group("vertical", [box, attributed]);
    for (const [feature, attributes] of view.attributes) {
      for (const attribute of attributes) {
        if (view.shown.has(attribute)) continue;
        box = feature === ""
          ? yield this.node(attribute, hints, box)
          : group("indent", [box, yield this.node(attribute, hints)]);
      }
    }
    return box;
  }

  *apply(component: Node, view: View, hints: Hints): RenderStep {
    const active = this.active.get(view.node) ?? new Set();
    if (active.has(component) || --this.usesLeft < 0) return placeholder();
    this.active.set(view.node, active.add(component));
    const box = yield this.interpreter.cell(component.childrenIn(EDITOR.cell)[0], view, hints);
    active.delete(component);
    return box;
  }

  private *content(view: View, hints: Hints): RenderStep {
    const { node, concept } = view;
    if (concept?.language === CORE_LANGUAGE && node.valueIn(CORE.childLink) !== undefined) {
      // A commented-out node or, without one, an empty line in a list.
      const [commented] = node.childrenIn(CORE.commented);
      view.shown.add(CORE.commented);
      return commented ? commentOut(yield this.node(commented, hints)) : text("");
    }
    view.editors = concept ? this.aspects.editorsOf(concept, hints) : [];
    const editor = view.editors.shift(), rest: Box[] = [];
    const notation = editor && (yield this.apply(editor, view, hints));
    if (editor && !hidesAll(editor, notation, view)) {
      // An editor of another version of the language has no cell for a link that its concept lacks.
      const isUndeclared = (link: string): boolean =>
        concept!.isFullyKnown && !concept!.allFeatures.some(({ id }) => id === link);
      yield this.remaining(view, hints, view.rest ?? rest, view.rest ? undefined : isUndeclared);
      return hanging(notation ?? text(""), rest);
    }
    yield this.remaining(view, hints, rest);
    const box = hanging(text(describe(node, this.fullConcept)), rest);
    this.outlines.add(box);
    return box;
  }

  /** Adds the children that have not been shown, each after its role. */
  private *remaining(view: View, hints: Hints, boxes: Box[], isWanted?: (link: string) => boolean): RenderStep {
    for (const [link, children] of view.children) {
      if (view.shown.has(link) || isWanted?.(link) === false) continue;
      for (const child of children) {
        const box = yield this.node(child, hints);
        const role = text(`${child.role}: `, Style.punctuationRight);
        // An outline goes on below its role, and a notation keeps its own left edge.
        boxes.push(group(this.outlines.has(box) ? "indent" : "horizontal", [role, box]));
      }
    }
    return undefined;
  }
}

/** An abstract concept's editor is often a mere prompt, which is all that a subconcept without its own would show. */
function hidesAll(editor: Node, box: Box | undefined, { node, concept, shown }: View): boolean {
  return !!box && "text" in box && !!box.isPlaceholder && shown.size === 0 &&
    node.children.length + node.references.length > 0 && editor.targetIn(EDITOR.concept) !== concept!.declaration;
}

function commentOut(box: Box | undefined): Box {
  return group("indent", [text("/*"), box && { ...box, style: box.style & ~Style.newLine }, text("*/")]);
}
