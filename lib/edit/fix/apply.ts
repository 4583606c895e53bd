// From planned repairs to the new contents of files.
import { concatBytes } from "../../bytes.ts";
import type { Fault } from "../../findings/fault.ts";
import type { IndexKind } from "../../findings/code.ts";
import { baseName, folderOf, joinPath } from "../../paths.ts";
import type { Model } from "../../project/model.ts";
import type { Project } from "../../project/project.ts";
import type { Meaning, Repair } from "../../repairs/repair.ts";
import { DescriptorEditor } from "../../tree/descriptor_edit.ts";
import { escapeText } from "../../tree/output.ts";
import { readModel } from "../../tree/read.ts";
import type { Meanings, Undeclared } from "../../tree/read_indices.ts";
import { type ModelBytes, TreeError } from "../../tree/tree.ts";
import { writeModel } from "../../tree/write.ts";
import type { XmlFile } from "../../xml/file.ts";
import { Draft } from "../draft/draft.ts";
import { Needs } from "../draft/needs.ts";
import { Registries, toConceptEntry, toFeatureEntry } from "../draft/registries.ts";
import { EditError } from "../edit_error.ts";

export interface PlannedRepair extends Repair {
  fault: Fault;
}

/** `refuse` hears of each step that cannot be taken. Steps that must wait for others are left for another round. */
export function applySteps(
  project: Project,
  steps: PlannedRepair[],
  refuse: (step: PlannedRepair, reason: string) => void,
): { changes: Map<string, Uint8Array | undefined>; taken: PlannedRepair[] } {
  const inText = oneForEachAttribute(steps.filter(({ need }) => !need));
  const changes = new Map<string, Uint8Array | undefined>(), taken: PlannedRepair[] = [];
  if (inText.length === 0) return meetNeeds(project, steps, refuse);
  for (const [model, own] of Map.groupBy(inText, ({ fault }) => project.modelHolding(fault.file))) {
    const [files, done] = model ? mendModel(project, model, own, refuse) : [unlist(project, own), own];
    for (const [path, bytes] of files) changes.set(path, bytes);
    for (const step of done) taken.push(step);
  }
  return { changes, taken };
}

/** The others are planned anew in the next round. One that works without saving the model anew goes first. */
function oneForEachAttribute(steps: PlannedRepair[]): PlannedRepair[] {
  return [...Map.groupBy(steps, ({ fault: { file, at, attribute } }) => `${at} ${attribute} ${file}`).values()]
    .map((rivals) => rivals.find(({ declare, resave }) => !declare && !resave) ?? rivals[0]);
}

type Files = [path: string, bytes: Uint8Array | undefined][];

function mendModel(
  project: Project,
  model: Model,
  steps: PlannedRepair[],
  refuse: (step: PlannedRepair, reason: string) => void,
): [Files, PlannedRepair[]] {
  const respelt = (steps: PlannedRepair[]): [string, Uint8Array][] => {
    const byFile = Map.groupBy(steps, ({ fault }) => fault.file);
    return model.load().map((document) => [document.path, respell(document, byFile.get(document.path) ?? [])]);
  };
  const plain = steps.filter(({ declare, resave }) => !declare && !resave);
  if (plain.length < steps.length) {
    const folder = folderOf(model.load()[0].path);
    const before: ModelBytes = new Map(respelt(steps).map(([path, bytes]) => [baseName(path), bytes]));
    try {
      const tree = readModel(before, undeclaredIn(new Registries(project), model, steps));
      tree.imports = tree.imports.filter(({ model }) => model.id !== tree.reference.id);
      const after = writeModel(tree);
      return [
        [...new Set([...before.keys(), ...after.keys()])].map((name) => [joinPath(folder, name), after.get(name)]),
        steps,
      ];
    } catch (error) {
      if (!(error instanceof TreeError)) throw error;
      const reason = `the model cannot be saved anew, since ${error.message}`;
      if (plain.length === 0) { for (const step of steps) refuse(step, reason); }
    }
  }
  return [plain.length > 0 ? respelt(plain) : [], plain];
}

function respell(file: XmlFile, steps: PlannedRepair[]): Uint8Array {
  const { content } = file.source, parts: Uint8Array[] = [];
  const edits = steps.flatMap(({ fault: { at, attribute }, respell }) =>
    respell
      ? {
        span: file.spanOf(at!, attribute!)!,
        text: `${respell.attribute ?? attribute}="${escapeText(respell.value)}"`,
      }
      : []
  );
  let done = 0;
  for (const { span: [start, end], text } of edits.sort((a, b) => a.span[0] - b.span[0])) {
    parts.push(content.subarray(done, start), new TextEncoder().encode(text));
    done = end;
  }
  return concatBytes([...parts, content.subarray(done)]);
}

function undeclaredIn(registries: Registries, model: Model, steps: PlannedRepair[]): Undeclared {
  const meanings = new Map(steps.flatMap(({ declare }) => declare ? [[declare.index, declare.meaning]] : []));
  const toEntry = (meaning: Meaning): Meanings[IndexKind] | undefined => {
    if ("model" in meaning) return meaning.model;
    if ("concept" in meaning) return registries.conceptEntry(meaning.concept, model);
    if ("feature" in meaning) return registries.featureEntry(meaning.feature, model);
    return (meaning.entry.kind === "concept" ? toConceptEntry : toFeatureEntry)(meaning.entry, meaning.document);
  };
  const ask = (index: string): never => (meanings.has(index) ? toEntry(meanings.get(index)!) : undefined) as never;
  return { concept: ask, property: ask, reference: ask, child: ask, import: ask };
}

function unlist(project: Project, steps: PlannedRepair[]): Files {
  return Array.from(Map.groupBy(steps, ({ fault }) => fault.file), ([path, own]) => {
    const editor = new DescriptorEditor(project.store.peek(path)!.source.content);
    for (const element of own.map(({ fault }) => editor.elementAt(fault.at!))) editor.removeElement(element);
    return [path, editor.bytes];
  });
}

function meetNeeds(
  project: Project,
  steps: PlannedRepair[],
  refuse: (step: PlannedRepair, reason: string) => void,
): ReturnType<typeof applySteps> {
  const draft = new Draft(project, new Set(steps.map(({ fault }) => project.modelHolding(fault.file))));
  const needs = new Needs(draft);
  const taken = steps.filter((step) => {
    const model = project.modelHolding(step.fault.file)!, { kind, needed } = step.need!;
    try {
      if (kind === "language") needs.language(model, needed);
      else needs[kind](model.module!, needed);
      return true;
    } catch (error) {
      if (!(error instanceof EditError)) throw error;
      return void refuse(step, error.message);
    }
  });
  return { changes: new Map(draft.changes().map(({ path, after }) => [path, after])), taken };
}
