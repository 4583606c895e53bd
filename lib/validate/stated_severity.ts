// The severities in `mops.json`.
import { folderOf } from "../paths.ts";
import { findProjectRoot } from "../project/roots.ts";
import { readSettings, type Settings } from "../project/settings.ts";
import { checkSeverity, type LevelOf } from "./policy.ts";

/** The project that holds a finding's file has the say, and after it the one at `root`. */
export function statedSeverity(root: string): LevelOf {
  const own = severityIn(root);
  const byFolder = new Map<string, Settings["severity"]>();
  return ({ file, code }) => {
    const folder = folderOf(file);
    if (!byFolder.has(folder)) byFolder.set(folder, { ...own, ...severityIn(findProjectRoot(folder) ?? root) });
    return byFolder.get(folder)![code];
  };
}

function severityIn(root: string): Settings["severity"] {
  const { severity = {} } = readSettings(root);
  for (const [code, level] of Object.entries(severity)) checkSeverity(code, level);
  return severity;
}
