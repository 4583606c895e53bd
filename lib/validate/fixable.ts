// Marks the findings that `mops fix` can repair. The planners are loaded only if a code has one.
import { CATALOGUE } from "../findings/catalogue.ts";
import { lazy } from "../lazy.ts";
import { isWithin } from "../paths.ts";
import type { Project } from "../project/project.ts";
import { faultOf } from "./findings.ts";
import type { Inspection } from "./outcome.ts";

export async function markFixable(inspection: Inspection, project: Project): Promise<Inspection> {
  // A check also reports what a change breaks in other projects of the checkout, and `fix` leaves those alone.
  const isInReach = (file: string): boolean => {
    if ([project.root!, ...project.options.joined ?? []].some((root) => isWithin(root, file))) return true;
    const descriptor = project.moduleAt(file)?.file ?? file;
    return project.modules.some((module) => module.file === descriptor);
  };
  const findings = inspection.outcomes.flatMap(({ findings }) => findings).filter((finding) =>
    CATALOGUE.get(finding.code)!.fix && isInReach(faultOf(finding)!.file)
  );
  if (findings.length === 0) return inspection;
  const { repairable } = await lazy<typeof import("../repairs/repairable.ts")>("../repairs/repairable.ts", import.meta);
  const faults = repairable(project, findings.map((finding) => faultOf(finding)!));
  for (const finding of findings) if (faults.has(faultOf(finding)!)) finding.fixable = true;
  return inspection;
}
