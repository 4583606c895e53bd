// The node that a faulty reference most likely means, going by its ID and its name.
import type { MeantTarget } from "../findings/code.ts";
import { CORE_MODEL } from "../mps/known_ids.ts";
import { coreDeclarations } from "../project/built_in.ts";
import type { Model, Node } from "../project/model.ts";
import type { Document } from "../read/document.ts";
import type { Import } from "../read/entries.ts";
import { lookUpHints } from "../project/hints.ts";

/** A model that a reference in some file could lead to. Without an import, it is the file's own. */
interface Scope {
  entry?: Import;
  has(id: string): boolean;
  idsNamed(name: string): string[];
}

const tables = new WeakMap<Model, (hint: string) => Node[]>();

function scopeOf(model: Model, entry?: Import): Scope {
  const named = (name: string): Node[] =>
    (tables.get(model) ?? tables.set(model, lookUpHints(model)).get(model)!)(name);
  return {
    entry,
    has: (id) => model.find(id) !== undefined,
    // Two are enough to tell that there is no single one.
    idsNamed: (name) => named(name).slice(0, 2).map(({ fileId }) => fileId),
  };
}

function scopesOf(model: Model, entry: Import): Scope[] {
  const copies = entry.modelId ? model.surroundings.findModels(entry.modelId, model.module) : [];
  if (copies.length > 0) return [scopeOf(copies[0], entry)];
  if (entry.modelId !== CORE_MODEL) return [];
  const known = coreDeclarations();
  const idsNamed = (name: string): string[] => [...known.keys()].filter((id) => known.get(id)!.name === name);
  return [{ entry, has: (id) => known.has(id), idsNamed }];
}

/** `index` is that of the reference's import, if it has one. Only a single candidate counts. */
export function findMeantTarget(
  model: Model,
  document: Document,
  { index, id, hint }: { index?: string; id: string; hint?: string },
): MeantTarget | undefined {
  const inHeader = (model.header?.imports ?? [])
    .filter(({ modelId }) => !document.imports.some((entry) => entry.modelId === modelId));
  const describe = ({ entry }: Scope, id: string, by: MeantTarget["by"]): MeantTarget => ({
    by,
    id,
    from: entry &&
      { index: entry.get("index") ?? "", model: entry.reference?.name ?? "", isInHeader: inHeader.includes(entry) },
  });
  const written = index === undefined
    ? scopeOf(model)
    : document.imports.filter((entry) => entry.get("index") === index).flatMap((entry) => scopesOf(model, entry))[0];
  if (!written?.has(id)) {
    const imported = [...document.imports, ...inHeader].flatMap((entry) => scopesOf(model, entry));
    const holders = [scopeOf(model), ...imported].filter((scope) => scope.has(id));
    if (holders.length === 1) return describe(holders[0], id, "id");
  }
  // A name may stand in place of the ID.
  const namesakes = written?.idsNamed(hint ?? id) ?? [];
  return namesakes.length === 1 && namesakes[0] !== id ? describe(written, namesakes[0], "name") : undefined;
}
