// Nodes as text, in the notation of their languages.
import { CORE_LANGUAGE } from "../mps/known_ids.ts";
import type { Node } from "../project/model.ts";
import type { Project } from "../project/project.ts";
import { Aspects } from "./aspects.ts";
import { layOut, type Lines } from "./layout.ts";
import { descendantsOf, outline } from "./outline.ts";
import { Projection } from "./projection.ts";

export { outline };

/** Printable lines without their ends, and how much of them is not in the language's notation. */
export interface Rendering extends Lines {
  /** The nodes that are shown as an outline. */
  outlined: number;
}

/** No line or two can show more nodes than this for each line, so a larger subtree is not even tried. */
const NODES_PER_LINE = 100;

const aspectsByProject = new WeakMap<Project, Aspects>();

function aspectsOf(project: Project): Aspects {
  return aspectsByProject.get(project) ?? aspectsByProject.set(project, new Aspects(project)).get(project)!;
}

/** A node whose concept has no editor at hand is shown as an outline. */
export function render(project: Project, node: Node, fullConcept: boolean = false): Rendering {
  const projection = new Projection(aspectsOf(project), fullConcept);
  return { ...layOut(projection.boxOf(node)), outlined: projection.outlines.size };
}

/** The node's notation, if all of it has one that takes at most so many lines. */
export function renderWithin(project: Project, node: Node, maxLines: number): string[] | undefined {
  if (node.document.endOf(node.number) - node.number > maxLines * NODES_PER_LINE) return undefined;
  if (missingLanguages(project, node).length > 0) return undefined;
  const { lines, outlined, cells, placeholders } = render(project, node);
  return outlined === 0 && cells > placeholders && lines.length <= maxLines ? lines : undefined;
}

/** The names of the languages in a subtree that are not at hand. mops knows enough of the core language itself. */
export function missingLanguages(project: Project, root: Node): string[] {
  const entries = new Set(descendantsOf(root).flatMap(({ conceptEntry }) => conceptEntry ?? []));
  const concepts = [...entries].map((entry) => project.concepts.of(entry, root.model))
    .filter(({ state, language }) => state === "unknown" && language !== CORE_LANGUAGE);
  return [...new Set(concepts.map(({ languageName }) => languageName))].sort();
}
