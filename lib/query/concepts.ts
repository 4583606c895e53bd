// Finds a concept by name, and tells which registry entries are instances of it.
import { EntryRow } from "../read/file_index.ts";
import { KeyTable } from "../read/key_table.ts";
import { Kind } from "../mps/grammar.ts";
import { nearNames } from "../near_names.ts";
import { listOf, quote } from "../text.ts";
import { BASE_CONCEPT, Concept, CORE_LANGUAGE, NAMED_CONCEPT, sameId } from "../view/concept.ts";
import { type FileView, shortName } from "../view/file_view.ts";
import type { Languages } from "../view/languages.ts";
import type { Workspace } from "../view/workspace.ts";
import { notFound, onlyOne } from "./query_error.ts";

const LANGUAGES_NAMED = 5;
const BUNDLED = "jetbrains.mps.";
const CORE = "jetbrains.mps.lang.core";

/** Every concept that the project declares, uses or extends. */
export class Concepts {
  private readonly all: Concept[];
  private readonly positions = new KeyTable();
  private readonly languageNumbers = new Map<string, number>();

  constructor(workspace: Workspace, private readonly languages: Languages) {
    this.all = [...languages.concepts];
    this.all.forEach((concept, position) => this.register(concept.language, concept.id.low, concept.id.high, position));
    for (const [name, id] of [["BaseConcept", BASE_CONCEPT], ["INamedConcept", NAMED_CONCEPT]] as const) {
      this.addAbsent(CORE_LANGUAGE, id.low, id.high, () => `${CORE}.structure.${name}`);
    }
    for (const view of workspace.models.flatMap(({ views }) => views)) {
      const { entries } = view.index;
      for (let entry = 0; entry < entries.length; entry += EntryRow.width) {
        if (entries[entry + EntryRow.kind] === Kind.concept) this.ofEntry(view, entry);
      }
    }
  }

  ofEntry(view: FileView, entry: number): Concept {
    const { entries, languages } = view.index;
    const id = entry + EntryRow.id;
    return this.addAbsent(
      languages[entries[entry + EntryRow.owner]],
      entries[id],
      entries[id + 1],
      () => view.entryName(entry)!,
    );
  }

  private addAbsent(language: string, low: number, high: number, name: () => string): Concept {
    const known = this.register(language, low, high, this.all.length);
    if (known < 0) this.all.push(new Concept(language, { low, high }, { name }));
    return this.all.at(known)!;
  }

  private register(language: string, low: number, high: number, position: number): number {
    if (!this.languageNumbers.has(language)) this.languageNumbers.set(language, this.languageNumbers.size + 1);
    return this.positions.add(this.languageNumbers.get(language)!, low, high, position);
  }

  /** Takes a qualified name, one without `.structure`, or a short name that is unique. */
  named(name: string, caveat: string): Concept {
    const fits = (concept: Concept): boolean =>
      name.includes(".")
        ? [concept.name, concept.name.replace(/\.structure(?=\.[^.]*$)/, "")].includes(name)
        : shortName(concept.name) === name;
    const declared = name.includes(".") && this.languages.concepts.find(fits);
    if (declared) return declared;
    const candidates = [...this.all, ...this.languages.concepts.flatMap(({ lineage }) => lineage)];
    const distinct = [...Map.groupBy(candidates.filter(fits), (concept) => concept.name).values()].map(([first]) =>
      first
    );
    const concept = onlyOne(distinct, `the concept name ${quote(name)}`, (concept) => concept.name);
    if (concept) return concept;
    const near = nearNames(shortName(name), candidates.map((concept) => concept.name), shortName);
    throw notFound(
      "CONCEPT_NOT_FOUND",
      `no concept ${quote(name, 200)} is declared or used in the project${caveat}`,
      near,
    );
  }
}

/** Decides which concepts count as the wanted one, and remembers where inheritance could not be followed. */
export class InstanceTest {
  private readonly verdicts = new Map<Concept, boolean>();
  private readonly blind = new Set<Concept>();

  constructor(private readonly wanted: Concept, private readonly exact: boolean) {}

  accepts(concept: Concept): boolean {
    if (!this.verdicts.has(concept)) this.verdicts.set(concept, this.judge(concept));
    return this.verdicts.get(concept)!;
  }

  private judge(concept: Concept): boolean {
    const { wanted } = this;
    if (this.exact) return concept === wanted;
    const verdict = concept.isA(wanted);
    // An ancestor that is not on disk is known only by the reference to it.
    const isWanted = (ancestor: Concept): boolean =>
      !ancestor.language && languageOf(ancestor) === languageOf(wanted) &&
      (sameId(ancestor.id, wanted.id) || ancestor.name === wanted.name);
    if (verdict || concept.lineage.some(isWanted)) return true;
    if (verdict === undefined) {
      for (const ancestor of concept.lineage) {
        if (!ancestor.onDisk) this.blind.add(ancestor);
      }
    }
    return false;
  }

  notes(): string[] {
    // The languages that come with MPS extend no others.
    const mayExtend = (language: string): boolean =>
      !language.startsWith(BUNDLED) || this.wanted.name.startsWith(BUNDLED);
    const oneOfEach = new Map([...this.blind].map((concept) => [concept.language || languageOf(concept), concept]));
    const languages = [...new Set([...oneOfEach.values()].map(languageOf))].filter(mayExtend).sort();
    if (languages.length === 0) return [];
    const named = languages.slice(0, LANGUAGES_NAMED).map((language) => language || "one without a name");
    if (languages.length > LANGUAGES_NAMED) named.push(`${languages.length - LANGUAGES_NAMED} more`);
    return [
      `subconcepts may be missed where inheritance passes through languages that are not on disk: ${
        listOf(named, "and")
      }`,
    ];
  }
}

function languageOf({ name }: Concept): string {
  return name.replace(/(\.structure)?\.[^.]*$/, "");
}
