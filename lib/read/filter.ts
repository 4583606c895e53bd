// Lets a project-wide job index only the files that matter to it.
import type { Source } from "../xml/source.ts";
import type { FileIndex } from "./file_index.ts";

/** A file is wanted if any of these holds. Of the others, only the model's reference is read. */
export interface ModelFilter {
  /** It belongs to one of these models. */
  ids?: ReadonlySet<string>;
  /** It imports one of these models. */
  importing?: ReadonlySet<string>;
  /** It belongs to the structure of a language. */
  structure?: boolean;
}

const IMPORTS = "<imports";
const IMPORTS_WORDS = [0, 1, 2, 3].map((at) =>
  new DataView(new TextEncoder().encode(IMPORTS).buffer).getInt32(at, true)
);

/** Decides from what precedes `at`, which for `importing` is where the registry or the first node starts. */
export function isWanted(filter: ModelFilter, { model, imports }: FileIndex, source: Source, at: number): boolean {
  const { ids, importing, structure } = filter;
  if (model && (ids?.has(model.id) || (structure && isStructure(model.name)))) return true;
  return !!importing?.size && (imports.some((id) => importing.has(id)) || mayImportLater(source, at));
}

export function isStructure(modelName: string): boolean {
  return modelName.endsWith(".structure");
}

/** MPS writes imports first but reads them anywhere. Wherever the tag starts, one of its words is aligned. */
function mayImportLater(source: Source, start: number): boolean {
  const { view, length } = source;
  const [a, b, c, d] = IMPORTS_WORDS;
  for (let at = start; at < length; at += 4) {
    const word = view.getInt32(at, true);
    const found = word === a || word === b || word === c || word === d;
    if (found && source.startsWith(IMPORTS, at - IMPORTS_WORDS.indexOf(word))) return true;
  }
  return false;
}
