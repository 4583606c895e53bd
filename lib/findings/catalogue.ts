// Every finding code, declared once. Messages, `mops explain`, SARIF rules and the docs' table come from here.
import type { CodeEntry, Codes, Site } from "./code.ts";
import { DEPENDENCY_CODES, type DependencyData } from "./codes/dependencies.ts";
import { GRAMMAR_CODES, type GrammarData } from "./codes/grammar.ts";
import { IMPORT_CODES, type ImportData, REGISTRY_CODES, type RegistryData } from "./codes/indices.ts";
import { MODULE_CODES, type ModuleData } from "./codes/modules.ts";
import { NODE_ID_CODES, type NodeIdData, REFERENCE_CODES, type ReferenceData } from "./codes/node_ids.ts";
import { PERSISTENCE_CODES, type PersistenceData } from "./codes/persistence.ts";
import { PROJECT_CODES, type ProjectData } from "./codes/project.ts";
import { SCRIPT_CODES, type ScriptData } from "./codes/script.ts";
import { SEMANTIC_CODES, type SemanticData } from "./codes/semantic.ts";
import { STRUCTURE_CODES, type StructureData } from "./codes/structure.ts";
import { FILESYSTEM_CODES, type FileSystemData, TARGET_CODES, type TargetData } from "./codes/targets.ts";
import { XML_CODES, type XmlData } from "./codes/xml.ts";

/** For each code, the type of its faults' data, or null. */
export type FaultData =
  & FileSystemData
  & TargetData
  & XmlData
  & PersistenceData
  & GrammarData
  & NodeIdData
  & ReferenceData
  & ImportData
  & RegistryData
  & ProjectData
  & ModuleData
  & DependencyData
  & SemanticData
  & StructureData
  & ScriptData;

const CODES: Codes<FaultData> = {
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
  ...MODULE_CODES,
  ...DEPENDENCY_CODES,
  ...SEMANTIC_CODES,
  ...STRUCTURE_CODES,
  ...SCRIPT_CODES,
};

export const CATALOGUE: ReadonlyMap<string, CodeEntry> = new Map(Object.entries(CODES));

/** The message of a fault that leaves its file unread, as far as that needs no look at the place. */
export function plainMessage({ code, data }: { code: keyof FaultData; data?: unknown }): string {
  return CATALOGUE.get(code)!.message({} as Site, data);
}
