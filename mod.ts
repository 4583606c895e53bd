/**
 * Validates and reads JetBrains MPS models, without MPS or a JVM. It needs read permission only.
 *
 * @module
 */
export type * from "./lib/findings/report.ts";
export { UsageError } from "./lib/usage_error.ts";
export type { ValidateOptions } from "./lib/validate/options.ts";
export { validate } from "./lib/validate/validate.ts";
