// What the catalogue holds for each finding code.

export type Severity = "error" | "warning" | "info";
export type Layer = "structural" | "project" | "semantic" | "script";
export type IndexKind = "concept" | "property" | "reference" | "child" | "import";

/** The kind of index in the `role` of each element. */
export const ROLE_KINDS: Record<string, IndexKind> = { node: "child", property: "property", ref: "reference" };

/** An entry of a registry or import list in some file of the model. */
export interface Declaration {
  kind: IndexKind;
  index: string;
  name: string;
  /** The name of its file, if that is not the finding's. */
  file?: string;
}

/** The node that a faulty reference seems to mean: one with its `id` in another model, or one with its `name`. */
export interface MeantTarget {
  by: "id" | "name";
  id: string;
  /** The import that leads there, unless the node is in the same model. */
  from?: { index: string; model: string; isInHeader: boolean };
}

/** The place of a fault, as a message may ask about it. */
export interface Site {
  /** Its path as the report shows it. */
  readonly file: string;
  readonly element: string;
  readonly attribute: string;
  /** The value of `attribute`, or "". */
  readonly value: string;
  /** The node around the place, such as `Book "Emma"`. */
  readonly node: string;
  /** The quoted name behind the element's `role` index, or else the index. */
  readonly role: string;
  readonly related: Site;
  /** Another attribute of the element. */
  get(attribute: string): string | undefined;
  /** The entries that have this index, or this name. */
  declarationsOf(text: string): Declaration[];
  /** For a `<ref>`. */
  meantTarget(): MeantTarget | undefined;
  /** Another path as the report shows it. */
  show(path: string): string;
}

/** `Data` is what the check knew and the place does not show. */
export interface CodeDefinition<Data> {
  /** Unless given, an error. */
  severity?: Severity;
  /** The code means that a file went unread, so its severity cannot be changed. */
  unread?: true;
  /** One sentence on what is wrong. */
  summary: string;
  /** What MPS does with such a file. */
  inMps: string;
  repair: string;
  /** What `mops fix` does about it, for the codes that have a planner in `lib/repairs`. */
  fix?: string;
  /** A command, or part of a file, in which `…` stands for more text and `\xNN` for a byte. */
  example?: { broken: string; mended: string };
  message(site: Site, data: Data): string;
  /** What the related place is. */
  related?: string;
  /** What repeats have in common, where that is not the offending value. Stored fingerprints depend on it. */
  subject?(site: Site, data: Data): string;
}

export interface CodeEntry<Data = unknown> extends CodeDefinition<Data> {
  severity: Severity;
  layer: Layer;
  source: string;
}

/** The entries of some codes, given the type of each one's data. */
export type Codes<Data> = { [Name in keyof Data]: CodeEntry<Data[Name]> };

/** The codes of one checker. */
export function defineCodes<Data>(
  layer: Layer,
  source: string,
  codes: { [Name in keyof Data]: CodeDefinition<Data[Name]> },
): Codes<Data> {
  const entries = Object.entries<CodeDefinition<never>>(codes)
    .map(([name, definition]) => [name, { severity: "error", ...definition, layer, source }]);
  return Object.fromEntries(entries);
}
