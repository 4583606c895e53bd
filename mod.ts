/**
 * Validates, reads and formats JetBrains MPS models, without MPS or a JVM. Only saving needs more than read permission.
 *
 * @module
 */
export type * from "./lib/findings/report.ts";
export { UsageError } from "./lib/usage_error.ts";
export { validateSpec } from "./lib/scripts/validate_spec.ts";
export { check } from "./lib/validate/check.ts";
export type { CheckOptions, SpecOptions, ValidateOptions } from "./lib/validate/options.ts";
export { validate } from "./lib/validate/validate.ts";
export { format } from "./lib/edit/format.ts";
export type { FormatOptions, FormatReport, RefusedModel } from "./lib/edit/format_report.ts";
export { runCode } from "./lib/scripts/code.ts";
export type * from "./lib/scripts/code_types.ts";
export { editModel } from "./lib/edit/edit_model.ts";
export type * from "./lib/edit/batch/types.ts";
export { EditError, type EditErrorCode } from "./lib/edit/edit_error.ts";
export { diff } from "./lib/compare/diff.ts";
export type * from "./lib/compare/diff_report.ts";
export { fix } from "./lib/edit/fix.ts";
export type * from "./lib/edit/fix/types.ts";
export { type CreatedModel, createModel, type CreateModelOptions } from "./lib/edit/create_model.ts";
export { merge } from "./lib/compare/merge.ts";
export type { ConflictKind, MergeConflict, MergeOptions, MergeReport } from "./lib/compare/merge_report.ts";
export { SaveError } from "./lib/files/save_error.ts";
export type { NodeAddress } from "./lib/query/address.ts";
export type { LoadReason, ModuleDiagnosis, ProjectDiagnosis } from "./lib/query/diagnose.ts";
export type { ConceptInfo, FeatureInfo } from "./lib/query/describe_concept.ts";
export { convertId, type NodeId } from "./lib/query/ids.ts";
export type { ListEntry, ListOptions, ListSummary } from "./lib/query/list.ts";
export type { FindOptions, Found, Usage } from "./lib/query/find.ts";
export type { RenderOptions } from "./lib/query/render_node.ts";
export { openProject, type Queries as Project } from "./lib/query/queries.ts";
export { QueryError, type QueryErrorCode } from "./lib/query/query_error.ts";
export type { LibraryOptions } from "./lib/project/open.ts";
export type { Model, Node, Reference } from "./lib/project/model.ts";
