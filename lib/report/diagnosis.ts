// The rows of `diagnose`.
import type { ModuleDiagnosis, ProjectDiagnosis } from "../query/diagnose.ts";
import { noteRows, row } from "./nodes.ts";

export function projectRows(
  { total, loaded, failed, unknown, modules, notes }: ProjectDiagnosis,
  all: boolean,
): string[] {
  return [
    row("modules", `${loaded}/${total} loaded`, `${failed} failed`, ...unknown > 0 ? [`${unknown} unknown`] : []),
    ...modules.filter(({ loaded }) => all || loaded === false).flatMap((module) => treeRows(module, 0)),
    ...noteRows(notes),
  ];
}

export function moduleRows(diagnosis: ModuleDiagnosis): string[] {
  const { module, kind = "unknown", present, loaded, reason, notes } = diagnosis;
  return [
    row(module, kind, `present=${present ?? "unknown"}`, `loaded=${loaded ?? "unknown"}`),
    ...reason ? treeRows(diagnosis, 1) : [],
    ...noteRows(notes),
  ];
}

function treeRows({ module, kind, loaded, reason, causes = [] }: ModuleDiagnosis, depth: number): string[] {
  return [
    "  ".repeat(depth) + row(module, kind ?? "unknown", reason ?? (loaded ? "loaded" : "unknown")),
    ...causes.flatMap((cause) => treeRows(cause, depth + 1)),
  ];
}
