// What `format` takes and gives.
import type { Location } from "../xml/line_map.ts";

export interface FormatOptions {
  /** Writes nothing, and fails if a file differs. */
  check?: boolean;
  /** Writes nothing. */
  dryRun?: boolean;
  /** Nothing outside it is written. By default the project of each path, or else the path's own folder. */
  projectRoot?: string;
}

/** Why a model was left as it is. */
export interface RefusedModel {
  file: string;
  location?: Location;
  message: string;
}

export interface FormatReport {
  /** `failed` if a model was refused or, under `check`, a file differs. */
  status: "ok" | "failed";
  /** Whether `files` were saved, rather than only found to differ. */
  saved: boolean;
  files: string[];
  refused: RefusedModel[];
  /** `models` and `files` leave out the refused ones. `binaryModels` were met in a search, and passed over. */
  totals: { models: number; files: number; binaryModels: number };
}
