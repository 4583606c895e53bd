// Asks the languages of the checkout how many children a role takes. Few merges need this.
import { findUpward } from "../files/upward.ts";
import { resolve } from "../paths.ts";
import { realPath } from "../files/file_system.ts";
import { Project } from "../project/project.ts";
import type { FeatureEntry } from "../tree/entries.ts";

/** The path is that of the merged file, which need not exist. */
export function declaredLists(path: string): (role: FeatureEntry) => boolean {
  const file = resolve(realPath("."), path);
  const root = findUpward(file, ".mps") ?? findUpward(file, ".git");
  if (root === undefined) return () => false;
  const project = new Project({ root });
  return ({ owner, id }) => {
    const { features } = project.concepts.byId(owner.language.id, owner.id, project.moduleAt(file), () => owner.name);
    return features.some((feature) => feature.kind === "child" && feature.id === id && !feature.isSingle);
  };
}
