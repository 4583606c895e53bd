import { quote } from "../../text.ts";
import { type Codes, defineCodes } from "../code.ts";

export interface ScriptData {
  "script-failed": { script: string; line?: number; reason: string };
}

export const SCRIPT_CODES: Codes<ScriptData> = defineCodes<ScriptData>("script", "the script's name", {
  "script-failed": {
    unread: true,
    summary: "A validation script threw, or passed its time or memory limit. For an optional script, a warning.",
    inMps: "This says nothing about the models, but the script's rule went unchecked.",
    repair: "Mend the script at the given line, or raise its timeout_seconds or memory_limit_mb in the spec.",
    example: { broken: "node.name:upper()", mended: '(node.name or ""):upper()' },
    message: (_, { script, line, reason }) =>
      `Script ${quote(script)} failed${line ? ` on its line ${line}` : ""}: ${reason}`,
  },
});
