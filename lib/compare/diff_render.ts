// Shows changes in the notation of their languages. Editors and other models are taken from the disk as it is.
import { fileTarget } from "../files/targets.ts";
import { findUpward } from "../files/upward.ts";
import { folderOf } from "../paths.ts";
import { Model, type Surroundings } from "../project/model.ts";
import { loadProject } from "../project/open.ts";
import type { Project } from "../project/project.ts";
import { renderWithin } from "../render/render.ts";
import type { Subjects } from "./diff_models.ts";
import type { DiffOptions, NodeChange } from "./diff_report.ts";
import type { ComparedFile, Located } from "./model_pairs.ts";
import { type Both, mapBoth } from "./stored_versions.ts";

const MOST_LINES = 2;

type Render = (node: Located | undefined) => string[] | undefined;

export async function addRenderings(subjects: Subjects, options: DiffOptions): Promise<void> {
  const projects = new Map<string, Project>(), views = new Map<ComparedFile, { project: Project; model: Model }>();
  const files = new Set(
    [...subjects.values()].flatMap(({ before, after }) => [before, after, before?.parent?.twin, after?.parent?.twin])
      .map((node) => node?.file),
  );
  for (const file of files) {
    const projectRoot = file && (options.projectRoot ?? projectAround(folderOf(file.realPath)));
    if (!file || projectRoot === undefined) continue;
    if (!projects.has(projectRoot)) projects.set(projectRoot, await loadProject({ ...options, projectRoot }));
    const project = projects.get(projectRoot)!;
    views.set(file, { project, model: modelOf(project, file) });
  }
  const known = new Map<Located, string[] | undefined>();
  const render: Render = (located) => {
    if (located && !known.has(located)) {
      const view = views.get(located.file), { id, concept } = located.node;
      // Without its language, the file need not be read again.
      const node = view?.project.findModules(concept.language.id).length ? view.model.find(id) : undefined;
      known.set(located, node && renderWithin(view!.project, node, MOST_LINES));
    }
    return located && known.get(located);
  };
  for (const [change, nodes] of subjects) change.rendered = renderChange(nodes, render);
}

/** A copy of a model may lie anywhere, and then belongs to the project of the working folder. */
function projectAround(folder: string): string | undefined {
  return findUpward(folder, ".mps") ?? findUpward(".", ".mps") ?? findUpward(folder, ".git");
}

/** A version of one file, as a model that sees the project and is not seen by it. */
function modelOf(project: Project, { realPath, bytes }: ComparedFile): Model {
  const surroundings: Surroundings = Object.create(project, {
    store: { value: project.store.with(new Map([[realPath, bytes]])) },
    findModels: { value: project.findModels.bind(project) },
  });
  return new Model(surroundings, fileTarget(realPath, realPath));
}

/** A number or a name says little alone, so this widens to the largest node around it that takes one line. */
function renderChange(nodes: Both<Located | undefined>, render: Render): NodeChange["rendered"] {
  const differ = ({ before, after }: Both<string[] | undefined>): boolean => String(before) !== String(after);
  const own = mapBoth(nodes, render);
  if ((nodes.before && !own.before) || (nodes.after && !own.after)) return undefined;
  let best = differ(own) ? own : undefined;
  for (let above = (nodes.after ?? nodes.before)!.parent; above; above = above.parent) {
    if (render(above)?.length !== 1) break;
    if (!above.twin) continue;
    const lines = mapBoth(
      nodes.after ? { before: above.twin, after: above } : { before: above, after: above.twin },
      render,
    );
    if (lines.before?.length !== 1 || lines.after?.length !== 1) break;
    if (differ(lines)) best = lines;
  }
  return best;
}
