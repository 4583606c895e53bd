// `render node`: a node in the notation of its language, or as an outline.
import type { Node } from "../project/model.ts";
import type { Project } from "../project/project.ts";
import { missingLanguages, outline, render } from "../render/render.ts";
import { count } from "../text.ts";
import type { Notes } from "./notes.ts";
import { QueryError } from "./query_error.ts";

/** How to show a node. */
export interface RenderOptions {
  /** One line a node, with its role, concept, ID, properties and targets. It needs no language. */
  outline?: boolean;
  /** Show the nodes of a language that is not at hand as an outline, instead of failing. */
  allowReflective?: boolean;
  /** Qualified concept names in an outline. */
  fullConcept?: boolean;
}

export function renderNode(project: Project, node: Node, options: RenderOptions, notes: Notes): string {
  const missing = options.outline || options.allowReflective ? [] : missingLanguages(project, node);
  if (missing.length > 0) {
    const message = `the node uses ${count(missing.length, "language")} that the project and its libraries lack` +
      `${notes.caveat()}; pass --allow-reflective to show such nodes as an outline, or --outline for all:`;
    throw new QueryError("LANGUAGE_NOT_LOADED", message, missing);
  }
  const { fullConcept } = options;
  const lines = options.outline ? outline(node, fullConcept) : render(project, node, fullConcept).lines;
  return `${lines.join("\n")}\n`;
}
