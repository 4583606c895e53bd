// From what a script reported, or how it failed, to findings.
import { plainMessage } from "../findings/catalogue.ts";
import { fingerprintOf } from "../findings/fingerprint.ts";
import type { Finding } from "../findings/report.ts";
import type { LocatedScript } from "../spec/spec.ts";
import { clip, printable } from "../text.ts";
import { SUBJECT_LIMIT } from "../validate/findings.ts";
import { LIMITS } from "../xml/limits.ts";
import { MESSAGE_LIMIT, type Placed, type Remark } from "./api.ts";
import type { Failure } from "./job.ts";
import type { ScriptResult } from "./sandbox.ts";

export function findingsOfScript(script: LocatedScript, { remarks, failure }: ScriptResult): Finding[] {
  const failures = failure ? [fromFailure(script, failure)] : [];
  if (failure && remarks.length >= LIMITS.findings) return failures;
  return [...remarks.map((remark) => fromRemark(script, remark)), ...failures];
}

function fromRemark(script: LocatedScript, { code, message, place }: Remark): Finding {
  if (!place) return toFinding(script, code, message, placeInSpec(script), ["", message]);
  const { model, ...placed } = place;
  return toFinding(script, code, message, placed, [model, place.node?.id ?? ""]);
}

function fromFailure(script: LocatedScript, { message, line }: Failure): Finding {
  const data = { script: script.name, line, reason: clip(message, MESSAGE_LIMIT) };
  const text = plainMessage({ code: "script-failed", data });
  return toFinding(script, "script-failed", text, placeInSpec(script, line), ["", message]);
}

function placeInSpec({ file, locate }: LocatedScript, line?: number): Placed {
  return { target: file, file, location: locate(line) };
}

/** A finding at a node keeps its identity when its wording changes. */
function toFinding(
  script: LocatedScript,
  code: string,
  text: string,
  placed: Placed,
  identity: [string, string],
): Finding {
  const { node, ...place } = placed;
  return {
    severity: script.required ? "error" : "warning",
    code,
    message: printable(text),
    ...place,
    layer: "script",
    source: script.name,
    subject: clip(text, SUBJECT_LIMIT),
    fingerprint: fingerprintOf(code, ...identity, script.name),
    ...(node && { node }),
  };
}
