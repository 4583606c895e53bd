// A cell of an editor model, with what every use of it asks for.
import type { Node } from "../project/model.ts";
import type { BoxLayout } from "./box.ts";
import { CELL_FORMS, type CellForm } from "./cell_kinds.ts";
import * as ids from "./editor_ids.ts";
import { featureIn, type FeatureUse } from "./features.ts";
import { descendantsOf } from "./outline.ts";
import { type StyleRule, styleRulesOf } from "./styles.ts";

const { EDITOR, EXTENSION } = ids;
const FEATURE_ROLES = [EDITOR.feature, EDITOR.transactionalProperty, EXTENSION.tableLink];

export class Cell {
  private static readonly known = new WeakMap<Node, Cell>();

  /** Undefined for a cell that only its own code can draw. */
  readonly form: CellForm | undefined;
  readonly feature: FeatureUse | undefined;
  readonly layout: BoxLayout;
  readonly condition: Node | undefined;
  readonly style: StyleRule[];
  readonly separatorStyle: StyleRule[];
  readonly addedHints: Node[];
  readonly removedHints: Node[];
  private readonly parts: Map<string | undefined, Node[]>;
  private knownBranches?: (Node | undefined)[];

  static of(node: Node): Cell {
    return Cell.known.get(node) ?? Cell.known.set(node, new Cell(node)).get(node)!;
  }

  private constructor(readonly node: Node) {
    this.parts = Map.groupBy(node.children, ({ roleEntry }) => roleEntry?.id);
    const inAny = (roles: string[]): Node[] => roles.flatMap((role) => this.all(role));
    const hintsIn = (roles: string[]): Node[] =>
      inAny(roles).flatMap((list) => list.childrenIn(EDITOR.hints)).flatMap((use) => use.targetIn(EDITOR.hint) ?? []);
    const role = FEATURE_ROLES.find((role) => node.referenceIn(role) !== undefined);
    this.feature = role === undefined ? undefined : featureIn(node, role);
    // Many languages extend the property cell, to edit its text in their own way.
    this.form = CELL_FORMS[node.conceptEntry?.id ?? ""] ?? (this.feature && "property");
    const isVertical = ids.VERTICAL_FLAGS.some((flag) => node.valueIn(flag) === "true");
    this.layout = ids.LAYOUTS[inAny(ids.LAYOUT_ROLES)[0]?.conceptEntry?.id ?? ""] ??
      (isVertical ? "vertical" : "horizontal");
    [this.condition] = inAny([EDITOR.showIf, EXTENSION.tableShowIf]);
    this.style = styleRulesOf(node);
    this.separatorStyle = styleRulesOf(this.one(EDITOR.separatorStyle));
    this.addedHints = hintsIn(ids.ADDED_HINTS);
    this.removedHints = hintsIn(ids.REMOVED_HINTS);
  }

  all(role: string): Node[] {
    return this.parts.get(role) ?? [];
  }

  one(role: string): Node | undefined {
    return this.parts.get(role)?.[0];
  }

  /** Of an alternation, the likelier first. A condition mostly asks for the special case, so that leads only if it has more to show. */
  get branches(): (Node | undefined)[] {
    if (this.knownBranches) return this.knownBranches;
    const branches = [this.one(EDITOR.ifTrue), this.one(EDITOR.ifFalse)];
    const [special, usual] = branches.map(contentsOf);
    return this.knownBranches = special.every((each) => usual.includes(each)) ? branches.reverse() : branches;
  }

  /** What stands for a property, child or reference that is not set. */
  get emptyText(): string {
    if (this.node.valueIn(EDITOR.emptyNoTargetText) === "true") return "";
    return this.node.valueIn(EDITOR.noTargetText) ?? `<no ${this.feature?.name ?? "value"}>`;
  }
}

/** The features and components that a cell and those within it show. */
function contentsOf(cell: Node | undefined): (string | Node)[] {
  return (cell ? descendantsOf(cell) : [])
    .flatMap((node) => featureIn(node, EDITOR.feature)?.id ?? node.targetIn(EDITOR.usedComponent) ?? []);
}
