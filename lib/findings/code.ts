// What the catalogue holds for each finding code.
import type { Rule } from "../mps/grammar.ts";

export type Severity = "error" | "warning" | "info";
export type Layer = "structural" | "project" | "semantic" | "script";
export type IndexKind = "concept" | "property" | "reference" | "child" | "import";

/** The kind of index in the `role` of each element. */
export const ROLE_KINDS: Record<string, IndexKind> = { node: "child", property: "property", ref: "reference" };

/** An entry of a registry or import list in some file of the target. */
export interface Declaration {
  kind: IndexKind;
  name: string;
  /** The name of its file, if that is not the finding's. */
  file?: string;
}

/** The place of a fault, as a message may ask about it. */
export interface Site {
  readonly element: string;
  readonly attribute: string;
  /** The value of `attribute`, or "". */
  readonly value: string;
  readonly detail: string;
  /** The grammar rule that the place breaks. */
  readonly rule: Rule;
  /** The node around the place, such as `Book "Emma"`. */
  readonly node: string;
  /** The quoted name behind the element's `role` index, or else the index. */
  readonly role: string;
  readonly related: Site;
  /** Another attribute of the element. */
  get(attribute: string): string | undefined;
  declarationsOf(index: string): Declaration[];
}

export interface CodeDefinition {
  /** Unless given, an error. */
  severity?: Severity;
  /** The code means that a file went unread, so its severity cannot be changed. */
  unread?: true;
  /** One sentence on what is wrong. */
  summary: string;
  /** What MPS does with such a file. */
  inMps: string;
  repair: string;
  /** A command, or part of a file, in which `…` stands for more text and `\xNN` for a byte. */
  example?: { broken: string; mended: string };
  message(site: Site): string;
  /** What the related place is. */
  related?: string;
  /** What repeats have in common, where that is not the offending value. */
  subject?(site: Site): string;
}

/** The codes of one checker. */
export function defineCodes<Name extends string>(
  layer: Layer,
  source: string,
  codes: Record<Name, CodeDefinition>,
): Record<Name, CodeEntry> {
  const entries = Object.entries<CodeDefinition>(codes)
    .map(([name, definition]) => [name, { severity: "error", ...definition, layer, source }]);
  return Object.fromEntries(entries);
}

export interface CodeEntry extends CodeDefinition {
  severity: Severity;
  layer: Layer;
  source: string;
}
