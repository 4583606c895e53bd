// Indices that a file does not declare, or declares twice.
import { type IndexKind, ROLE_KINDS } from "../findings/code.ts";
import type { Concept } from "../project/concept.ts";
import type { Document } from "../read/document.ts";
import { listOf, quote } from "../text.ts";
import { type Candidate, declaredIn, inCheckout, indicesOf, inLibraries, isCalled, ofFeature } from "./meanings.ts";
import type { Case, Plan } from "./repair.ts";

/** A text in the place of an index, and what the place demands of its meaning. */
interface Question {
  kind: IndexKind;
  text: string;
  /** Questions of one file with the same context have the same answer. */
  context: string;
  fits(candidate: Candidate): boolean;
  /** Those to try first for a name. */
  nearest?: Candidate[];
}

export function planConcept(at: Case): Plan {
  return toPlan(at, conceptQuestion(at, at.value), (index) => index);
}

export function planRole(at: Case): Plan {
  const { document, fault, value: text } = at;
  const kind = ROLE_KINDS[document.element(fault.at!)];
  const holder = conceptAt(at, kind === "child" ? document.parentOf(fault.node!) : fault.node!);
  const fits = (candidate: Candidate): boolean => holder?.isA(conceptOf(at, candidate)) !== false;
  const nearest = holder?.allFeatures.filter(({ isSpecialized }) => !isSpecialized).map(ofFeature);
  return toPlan(at, { kind, text, context: `${holder?.language}/${holder?.id}`, fits, nearest }, (index) => index);
}

export function planImport(at: Case): Plan {
  const [text, id] = at.value.split(/:(.*)/s);
  // An index has only four letters, so it may fit by chance.
  const fits = ({ key }: Candidate): boolean => {
    const copies = at.project.findModels(key, at.model.module);
    return copies.length === 0 || copies.some((copy) => copy.find(id));
  };
  return toPlan(at, { kind: "import", text, context: id, fits }, (index) => `${index}:${id}`);
}

export function planRepeat({ document, fault }: Case): Plan {
  const [repeat, first] = [fault.at, fault.related!.at].map((at) => {
    const position = [...document.entries, ...document.imports.filter(({ reference }) => reference)]
      .findIndex((entry) => entry.at === at);
    return declaredIn(document)[position];
  });
  return repeat && repeat.key === first?.key
    ? { action: `declare ${quote(repeat.name, 160)} once`, resave: true }
    : "the two entries differ, and the file does not show which of them each use means";
}

function conceptQuestion({ project, model }: Case, text: string): Question {
  const fits = ({ key, name }: Candidate): boolean => {
    const language = { id: key.split("/")[0], name: name.replace(/\.structure\.[^.]*$/, "") };
    return project.visibility.usesLanguage(model, language) !== false;
  };
  return { kind: "concept", text, context: "", fits };
}

/** That of a node, even if its index is itself in need of a repair. */
function conceptAt(at: Case, node: number): Concept | undefined {
  const { document, project, model } = at;
  const entry = document.conceptOf(node);
  if (entry) return project.concepts.of(entry, model);
  const [found, other] = answer(
    at,
    conceptQuestion(at, document.attribute(document.nodePlace(node).at!, "concept") ?? ""),
  );
  return found && !other ? conceptOf(at, found) : undefined;
}

/** For a feature, the concept that declares it. */
function conceptOf({ project, model }: Case, candidate: Candidate): Concept {
  const [language, id] = candidate.key.split("/");
  const name = (): string => "entry" in candidate ? candidate.entry.owner.name : "";
  return project.concepts.byId(language, id, model.module, name);
}

function toPlan(at: Case, question: Question, spell: (index: string) => string): Plan {
  const { kind, text } = question, found = answer(at, question);
  if (found.length === 0) return `no ${kind} that is at hand has that index or name and fits here`;
  if (found.length > 1) return `it may mean ${listOf(found.map(({ name, key }) => `${name} (${key})`), "or")}`;
  const [meaning] = found, name = quote(meaning.name, 160);
  const index = declaredIn(at.document).find(({ key }) => key === meaning.key)?.index;
  if (index !== undefined && index !== text) {
    return { action: `write ${quote(index)}, the index of ${name}`, respell: { value: spell(index) } };
  }
  if (index !== undefined) return "the file declares it, but only after its use";
  // One name may stand for several features, so each gets an index of its own until the model is saved.
  const unique = meaning.key.replaceAll(":", "/");
  return {
    action: `declare the ${kind} ${name}`,
    respell: { value: spell(unique) },
    declare: { index: unique, meaning },
  };
}

const answers = new WeakMap<Document, Map<string, Candidate[]>>();

/** From the first source that has any. */
function answer(
  { project, document, versions }: Case,
  { kind, text, context, fits, nearest = [] }: Question,
): Candidate[] {
  const known = answers.get(document) ?? answers.set(document, new Map()).get(document)!;
  const cacheKey = [kind, text, context, versions.length].join("\0");
  if (known.has(cacheKey)) return known.get(cacheKey)!;
  const own = declaredIn(document).filter((candidate) => candidate.kind === kind);
  const [taken, ownKeys] = [new Set(own.map(({ index }) => index)), new Set(own.map(({ key }) => key))];
  const hasIndex = (candidate: Candidate): boolean => {
    if (ownKeys.has(candidate.key)) return candidate.index === text && own.includes(candidate);
    const first = candidate.indexAfter(0);
    if (first === text || (!taken.has(first) && candidate.index !== text)) return first === text;
    // What another file had to move aside says nothing of this one. An index that MPS did not derive is taken as it is.
    const indices = indicesOf(candidate);
    return indices.includes(text) ? indices.find((index) => !taken.has(index)) === text : candidate.index === text;
  };
  const hasName = (candidate: Candidate): boolean => isCalled(candidate, text);
  const sources: [() => Candidate[], (candidate: Candidate) => boolean][] = [
    [() => versions.flatMap(declaredIn), ({ index }) => index === text],
    [() => own, hasIndex],
    [() => inCheckout(project), hasIndex],
    [() => nearest, hasName],
    [() => own, hasName],
    [() => inCheckout(project), hasName],
    [() => inLibraries(project), (candidate) => hasIndex(candidate) || hasName(candidate)],
  ];
  let found: Candidate[] = [];
  for (const [candidates, matches] of sources) {
    const matching = candidates().filter((candidate) => candidate.kind === kind && matches(candidate));
    const distinct = [...Map.groupBy(matching, ({ key }) => key).values()].map(([first]) => first);
    // A concept needs no used language to be meant, so that only decides between several.
    found = distinct.filter(fits);
    if (kind === "concept" && found.length === 0) found = distinct;
    if (found.length > 0) break;
  }
  known.set(cacheKey, found);
  return found;
}
