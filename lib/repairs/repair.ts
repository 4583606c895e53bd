// What a repair is: plain data, so that `check` can tell that there is one without being able to write.
import type { Code, Fault } from "../findings/fault.ts";
import type { ModelReference, ModuleReference } from "../mps/references.ts";
import type { Concept, Feature } from "../project/concept.ts";
import type { Model } from "../project/model.ts";
import type { Project } from "../project/project.ts";
import type { Document } from "../read/document.ts";
import type { Entry } from "../read/entries.ts";

/** What an index stands for, and where that is known from. Two with one `key` are the same. */
export type Meaning =
  & { key: string; name: string }
  & ({ model: ModelReference } | { entry: Entry; document: Document } | { concept: Concept } | { feature: Feature });

export interface Repair {
  /** In the imperative, for the user. */
  action: string;
  /** The new value of the faulty attribute, which may get another name too. */
  respell?: { value: string; attribute?: string };
  /** An index that the file must declare. That takes saving the model anew. */
  declare?: { index: string; meaning: Meaning };
  /** Saving the model anew does the rest. */
  resave?: true;
  /** The faulty element goes. */
  remove?: true;
  need?: { kind: "language" | "dependency" | "extension" | "version"; needed: ModuleReference & { version?: number } };
}

/** A repair, or why there is none. */
export type Plan = Repair | string;

/** A fault in a model, with what a planner may ask. */
export interface Case<Name extends Code = Code> {
  fault: Fault & { code: Name };
  project: Project;
  model: Model;
  document: Document;
  /** The faulty attribute's. */
  value: string;
  /** Other versions of the file, which only `fix` asks git for. */
  versions: readonly Document[];
}
