// Every finding code, declared once. Messages, `mops explain`, SARIF rules and the docs' table come from here.
import type { CodeEntry } from "./code.ts";
import { GRAMMAR_CODES } from "./codes/grammar.ts";
import { IMPORT_CODES, REGISTRY_CODES } from "./codes/indices.ts";
import { NODE_ID_CODES, REFERENCE_CODES } from "./codes/node_ids.ts";
import { PERSISTENCE_CODES } from "./codes/persistence.ts";
import { PROJECT_CODES } from "./codes/project.ts";
import { SCRIPT_CODES } from "./codes/script.ts";
import { SEMANTIC_CODES } from "./codes/semantic.ts";
import { FILESYSTEM_CODES, TARGET_CODES } from "./codes/targets.ts";
import { XML_CODES } from "./codes/xml.ts";

const CODES = {
  ...FILESYSTEM_CODES,
  ...TARGET_CODES,
  ...XML_CODES,
  ...PERSISTENCE_CODES,
  ...GRAMMAR_CODES,
  ...NODE_ID_CODES,
  ...REFERENCE_CODES,
  ...IMPORT_CODES,
  ...REGISTRY_CODES,
  ...PROJECT_CODES,
  ...SEMANTIC_CODES,
  ...SCRIPT_CODES,
};

export type Code = keyof typeof CODES;

export const CATALOGUE: ReadonlyMap<string, CodeEntry> = new Map(Object.entries(CODES));
