/**
 * All that the library loads on demand, out of Deno's sight. To compile a program that uses mops, pass this module to
 * `deno compile --include`.
 *
 * @module
 */
import "./lib/compare/changed_in_git.ts";
import "./lib/compare/changed_on_disk.ts";
import "./lib/compare/declared_lists.ts";
import "./lib/compare/diff_render.ts";
import "./lib/compare/diff_run.ts";
import "./lib/compare/merge_descriptor.ts";
import "./lib/compare/merge_run.ts";
import "./lib/compare/merge_text.ts";
import "./lib/edit/batch/run.ts";
import "./lib/edit/create_model_run.ts";
import "./lib/edit/fix/run.ts";
import "./lib/edit/format_run.ts";
import "./lib/files/select.ts";
import "./lib/files/zip.ts";
import "./lib/query/describe_concept.ts";
import "./lib/query/render_node.ts";
import "./lib/read/binary_model.ts";
import "./lib/repairs/repairable.ts";
import "./lib/scripts/code_run.ts";
import "./lib/scripts/run_spec.ts";
import "./lib/validate/alone.ts";
import "./lib/validate/layers.ts";
import "./lib/validate/policy.ts";
import "./lib/validate/run_check.ts";
