// The cells that hold no other cell and no node.
import { isInstance } from "../project/declarations.ts";
import { type Box, GLUED, group, placeholder, Style, text } from "./box.ts";
import type { Cell } from "./cell.ts";
import { EDITOR, EXTENSION } from "./editor_ids.ts";
import type { Evaluator } from "./evaluate.ts";
import { aliasOf, presentValue, typeOf } from "./features.ts";
import type { View } from "./view.ts";

/** Undefined for a cell of another kind. */
export function leafBox(cell: Cell, view: View, evaluator: Evaluator): Box | undefined {
  const { form, node } = cell;
  if (typeof form === "object") {
    if ("picture" in form && form.picture !== "diagram") return placeholder(form.picture);
    return "computed" in form ? computed(form.computed, cell, view, evaluator) : undefined;
  }
  switch (form) {
    case "constant":
      return text(node.valueIn(EDITOR.text) || (node.valueIn(EDITOR.nullText) ?? ""));
    case "error":
      return text(node.valueIn(EDITOR.errorText) ?? "");
    case "tableHeader":
      return text(node.valueIn(EXTENSION.tableHeader) ?? "");
    case "indent":
      return text("  ", GLUED);
    case "attributed":
      view.shown.add(view.node);
      return view.attributed ?? text("");
    case "property":
      return property(cell, view, evaluator);
    case "flag": {
      const isShown = isTrue(cell, view) !== (node.valueIn(EXTENSION.flagInverted) === "true");
      return isShown ? text(node.valueIn(EXTENSION.flagText) ?? cell.feature?.name ?? "") : group("indent", []);
    }
    case "checkbox":
      return text(
        isTrue(cell, view) ? node.valueIn(EXTENSION.trueText) ?? "[x]" : node.valueIn(EXTENSION.falseText) ?? "[ ]",
      );
  }
}

function computed(path: string[], cell: Cell, { node, concept }: View, evaluator: Evaluator): Box {
  const fn = path.reduce((owner, role) => owner?.childrenIn(role)[0], cell.node as typeof node | undefined);
  // A grammar cell's constant is what one types to get the concept, which is its alias unless a function tells.
  const isAlias = concept && isInstance(cell.node, EXTENSION.constant);
  const value = evaluator.text(fn, node) ?? (isAlias ? aliasOf(concept) : undefined);
  return value === undefined ? placeholder() : text(value);
}

function isTrue({ feature }: Cell, { node, shown }: View): boolean {
  const isSet = !!feature && node.valueIn(feature.id) === "true";
  if (isSet) shown.add(feature.id);
  return isSet;
}

function property(cell: Cell, { node, concept, shown }: View, evaluator: Evaluator): Box {
  if (!cell.feature) return placeholder();
  const { id } = cell.feature, stored = node.valueIn(id);
  if (stored) shown.add(id);
  if (id === EXTENSION.escapedValue) return words(stored ?? "");
  const getter = concept && evaluator.aspects.getterFor(concept, id);
  const value = (getter && evaluator.text(getter, node)) ?? stored;
  if (getter && value === undefined) return placeholder();
  return text(presentValue(typeOf(concept, id), value) || cell.emptyText);
}

/** Rich text holds its own spaces and line breaks. */
function words(escaped: string): Box {
  const lines = escaped.replace(/\\([n\\])/g, (_, letter) => letter === "n" ? "\n" : letter).split("\n");
  return group("indent", lines.map((line, at) => text(line, at < lines.length - 1 ? Style.newLine : 0)), GLUED);
}
