// Makes the box of each kind of cell.
import { Node } from "../project/model.ts";
import type { Aspects, Hints } from "./aspects.ts";
import { type Box, type BoxLayout, group, hanging, placeholder, Style, styled, text } from "./box.ts";
import { Cell } from "./cell.ts";
import type { Part } from "./cell_kinds.ts";
import { CORE, EDITOR, EXTENSION } from "./editor_ids.ts";
import type { Evaluator } from "./evaluate.ts";
import { aliasOrName } from "./features.ts";
import { leafBox } from "./leaves.ts";
import { styleOf } from "./styles.ts";
import { type RenderStep, View } from "./view.ts";

/** What cells ask for where they hold a node, or another editor. */
export interface Projector {
  readonly aspects: Aspects;
  readonly evaluator: Evaluator;
  node(node: Node, hints: Hints, attributed?: Box): RenderStep;
  apply(component: Node, view: View, hints: Hints): RenderStep;
}

const PART_STYLES = { opens: Style.punctuationRight, closes: Style.punctuationLeft };

export class Interpreter {
  constructor(private readonly projector: Projector) {}

  /** A cell whose condition cannot be decided is shown if it holds something of the node that no cell before it did. */
  *cell(source: Node | undefined, view: View, hints: Hints): RenderStep {
    if (!source) return undefined;
    const cell = Cell.of(source), { evaluator } = this.projector;
    const isShown = cell.condition ? evaluator.decide(cell.condition, view.node) : true;
    if (isShown === false) return undefined;
    if (cell.addedHints.length + cell.removedHints.length > 0) {
      hints = [...new Set([...hints, ...cell.addedHints])].filter((hint) => !cell.removedHints.includes(hint));
    }
    const { shown: { size }, rest } = view;
    let box = leafBox(cell, view, evaluator) ?? (yield this.content(cell, view, hints));
    for (const attribute of (cell.feature && view.attributes.get(cell.feature.id)) ?? []) {
      view.shown.add(attribute);
      box = yield this.projector.node(attribute, hints, box);
    }
    if ((!isShown || cell.form === "optional") && view.shown.size === size) {
      view.rest = rest;
      return undefined;
    }
    return box && styled(box, styleOf(cell.style, view.node, evaluator));
  }

  private *content(cell: Cell, view: View, hints: Hints): RenderStep {
    const { form, feature } = cell;
    if (typeof form === "object" && "parts" in form) return yield this.parts(form.parts, cell, view, hints);
    switch (form) {
      case "collection":
        return group(cell.layout, yield* this.cells(cell.all(EDITOR.children), view, hints));
      case "tableRow":
        return separated("horizontal", yield* this.cells(cell.all(EXTENSION.tableNodes), view, hints), text("|"));
      case "tableColumn":
        return group("vertical", yield* this.cells(cell.all(EXTENSION.tableNodes), view, hints));
      case "block": {
        const header = yield this.cell(cell.one(EDITOR.header), view, hints);
        const body = yield* this.cells(cell.all(EDITOR.body), view, hints);
        return group("vertical", [hanging(group("horizontal", [header, text("{")]), body), text("}")]);
      }
      case "optional":
        return yield this.cell(cell.one(EXTENSION.option), view, hints);
      case "alternation":
        return yield this.alternation(cell, view, hints);
      case "component":
        return yield this.component(cell, view, hints);
      case "next": {
        const editor = view.editors.shift();
        return editor ? yield this.projector.apply(editor, view, hints) : opaque(view);
      }
      case "child":
      case "list":
      case "tableRows":
      case "tableCells": {
        const filter = cell.one(EDITOR.filter), all = (feature && view.children.get(feature.id)) ?? [];
        const children = filter ? all.filter((child) => this.projector.evaluator.decide(filter, child) ?? true) : all;
        if (children.length > 0) view.shown.add(feature!.id);
        return yield this.nodes(children, cell, view, hints);
      }
      case "queryList": {
        const found = this.projector.evaluator.result(cell.one(EXTENSION.query), view.node);
        const nodes = found instanceof Node ? [found] : found === null ? [] : found;
        if (!Array.isArray(nodes)) return opaque(view);
        for (const node of nodes) view.shown.add(node.parent === view.node ? node.roleEntry?.id ?? "" : node);
        return yield this.nodes(nodes, cell, view, hints);
      }
      case "reference":
      case "presentation":
        return yield this.reference(cell, view, hints);
      case "nothing":
        return undefined;
    }
    return opaque(view, typeof form === "object" && "picture" in form ? form.picture : undefined);
  }

  private *cells(sources: Node[], view: View, hints: Hints): Generator<RenderStep, Box[], Box | undefined> {
    const boxes = [];
    for (const source of sources) boxes.push(yield this.cell(source, view, hints));
    return boxes.filter((box) => box !== undefined);
  }

  private *parts(parts: Part[], cell: Cell, view: View, hints: Hints): RenderStep {
    const boxes = [];
    for (const part of parts) {
      if (typeof part === "string") boxes.push(yield this.cell(cell.one(part), view, hints));
      else boxes.push(text(part.text, part.style && PART_STYLES[part.style]));
    }
    return boxes.length === 1 ? boxes[0] : group("indent", boxes);
  }

  private *alternation(cell: Cell, view: View, hints: Hints): RenderStep {
    const holds = this.projector.evaluator.decide(cell.one(EDITOR.condition), view.node);
    if (holds !== undefined) return yield this.cell(cell.one(holds ? EDITOR.ifTrue : EDITOR.ifFalse), view, hints);
    const { size } = view.shown;
    for (const branch of cell.branches) {
      const box = yield this.cell(branch, view, hints);
      if (view.shown.size > size) return box;
    }
    return placeholder();
  }

  private *component({ node }: Cell, view: View, hints: Hints): RenderStep {
    const { document } = node, { concept } = view;
    const reference = node.referenceIn(EDITOR.usedComponent);
    if (reference === undefined) return placeholder();
    const isAlias = document.targetIdOf(reference) === CORE.aliasComponent &&
      document.referenceImport(reference)?.modelId === CORE.editorModel;
    if (isAlias && concept) return text(aliasOrName(concept));
    const component = node.targetIn(EDITOR.usedComponent);
    if (!component || !concept) return opaque(view, document.hintOf(reference));
    return yield this.projector.apply(this.projector.aspects.componentFor(concept, component, hints), view, hints);
  }

  private *nodes(nodes: Node[], cell: Cell, view: View, hints: Hints): RenderStep {
    const { form } = cell, { evaluator, aspects } = this.projector;
    if (nodes.length === 0) {
      const empty = cell.one(EDITOR.emptyList) ?? cell.one(EDITOR.emptyChild);
      if (!empty) return text(form === "child" ? cell.emptyText : form === "list" ? "<< ... >>" : "");
      const box = yield this.cell(empty, view, hints);
      return form === "child" ? box : group(cell.layout, [box]);
    }
    const component = cell.one(EXTENSION.queryComponent), boxes = [];
    for (const node of nodes) {
      const step = component
        ? this.projector.apply(component, new View(node, aspects.conceptOf(node)), hints)
        : this.projector.node(node, hints);
      boxes.push((yield step) ?? text(""));
    }
    if (form === "child") return boxes.length === 1 ? boxes[0] : group("indent", boxes);
    if (form === "tableRows") return group("vertical", boxes);
    if (form === "tableCells") return separated("horizontal", boxes, text("|"));
    const separator = evaluator.text(cell.one(EDITOR.separatorQuery), view.node) ?? cell.node.valueIn(EDITOR.separator);
    if (!separator) return group(cell.layout, boxes);
    const style = styleOf(cell.separatorStyle, view.node, evaluator, Style.punctuationLeft);
    return separated(cell.layout, boxes, text(separator, style));
  }

  private *reference(cell: Cell, view: View, hints: Hints): RenderStep {
    const { node } = view, { evaluator, aspects } = this.projector;
    // Within a reference cell, a presentation is that of the node itself.
    if (!cell.feature) {
      const query = cell.one(EDITOR.presentation);
      const shown = query ? evaluator.text(query, node) : evaluator.presentationOf(node) ?? "";
      return shown === undefined ? placeholder() : text(shown);
    }
    const { id } = cell.feature, reference = node.referenceIn(id);
    // A reference cell may also show a child by an editor of its own.
    const target = node.targetIn(id) ?? node.childrenIn(id)[0];
    if (reference === undefined && !target) return text(cell.emptyText);
    view.shown.add(id);
    const hint = reference === undefined ? undefined : node.document.hintOf(reference);
    const fallback = hint === undefined ? placeholder(cell.feature.name) : text(hint);
    if (!target) return fallback;
    const component = cell.one(EDITOR.inlineComponent);
    const box = component
      ? yield this.projector.apply(component, new View(target, aspects.conceptOf(target)), hints)
      : placeholder();
    const isComputed = box && "text" in box && box.isPlaceholder;
    return isComputed ? styled(hint === undefined && target.name ? text(target.name) : fallback, box.style) : box;
  }
}

/** A placeholder for a cell that may hold children. */
function opaque(view: View, what?: string): Box {
  if (view.rest) return placeholder(what);
  const rest = group("vertical", [], Style.onNewLine | Style.indent);
  view.rest = rest.boxes;
  return group("indent", [placeholder(what), rest]);
}

function separated(layout: BoxLayout, boxes: Box[], separator: Box): Box {
  const items = boxes.map((box, at) => at < boxes.length - 1 ? group("indent", [box, separator]) : box);
  return group(layout, items);
}
