// Which faults `fix` would repair. A repair that saves its model anew works only if nothing else stands in the way.
import type { Fault } from "../findings/fault.ts";
import { baseName } from "../paths.ts";
import type { Model } from "../project/model.ts";
import type { Project } from "../project/project.ts";
import { conceptEntry, featureEntry } from "../tree/entries.ts";
import { readModel } from "../tree/read.ts";
import type { Undeclared } from "../tree/read_indices.ts";
import { TreeError } from "../tree/tree.ts";
import { planRepair } from "./plan.ts";
import type { Repair } from "./repair.ts";

export function repairable(project: Project, faults: readonly Fault[]): Set<Fault> {
  const planned = faults.flatMap((fault) => {
    const repair = planRepair(project, fault);
    return typeof repair === "object" ? { fault, repair } : [];
  });
  const result = new Set<Fault>();
  for (const [model, own] of Map.groupBy(planned, ({ fault }) => project.modelHolding(fault.file))) {
    const isFree = !own.some(({ repair }) => savesAnew(repair)) || canBeSaved(model!, own.map(({ fault }) => fault));
    for (const { fault, repair } of own) if (isFree || !savesAnew(repair)) result.add(fault);
  }
  return result;
}

function savesAnew({ declare, resave, need }: Repair): boolean {
  return Boolean(declare ?? resave) || need?.kind === "language";
}

/** Once these faults are repaired. For that question, any meaning will do for an index that they concern. */
function canBeSaved(model: Model, faults: Fault[]): boolean {
  const documents = new Map(model.load().map((document) => [document.path, document]));
  const mended = new Set(
    faults.filter(({ code }) => /^unknown-\w+-index$/.test(code)).map(({ file, at, attribute }) =>
      `${baseName(file)}/${documents.get(file)!.attribute(at!, attribute!)!.split(":")[0]}`
    ),
  );
  const concept = conceptEntry({ id: "", name: "" }, "", "");
  const standIn = <Meaning>(make: (index: string) => Meaning) => (index: string, file: string): Meaning | undefined =>
    mended.has(`${file}/${index}`) ? make(index) : undefined;
  const undeclared: Undeclared = { concept: standIn(() => concept), import: standIn(() => model.identity!) };
  for (const kind of ["property", "reference", "child"] as const) {
    undeclared[kind] = standIn((index) => featureEntry(kind, concept, index, index));
  }
  try {
    readModel(new Map(model.load().map(({ path, source }) => [baseName(path), source.content])), undeclared);
    return true;
  } catch (error) {
    if (error instanceof TreeError) return false;
    throw error;
  }
}
