import type { Model, Node } from "../project/model.ts";
import type { Module } from "../project/module.ts";

/** What a query covers. The `repository` is the project with its libraries. */
export type Scope =
  | { type: "project" }
  | { type: "repository" }
  | { type: "module"; module: Module }
  | { type: "model"; model: Model }
  | { type: "node"; node: Node };
