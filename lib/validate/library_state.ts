// What a run must tell of the libraries that it needed: those that were corrupt, absent or of another version.
import { describeAbsentLibraries, describeVersionGaps } from "../project/library_notes.ts";
import type { Project } from "../project/project.ts";
import { findingsOf } from "./findings.ts";
import type { Inspection, Outcome } from "./outcome.ts";

export function withLibraryState(inspection: Inspection, project: Project): Inspection {
  const notes = [...inspection.notes ?? [], ...describeAbsentLibraries(project), ...describeVersionGaps(project)];
  const outcomes = project.libraries.faults.map((fault): Outcome => {
    const target = project.show(fault.file);
    const findings = findingsOf(project, target, [fault]);
    return { target, kind: "library", files: 0, nodes: 0, complete: false, isRead: false, findings };
  });
  return { ...inspection, outcomes: inspection.outcomes.concat(outcomes), notes };
}
