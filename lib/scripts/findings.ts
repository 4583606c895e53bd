// From what a script reported, or how it failed, to findings.
import { CATALOGUE } from "../findings/catalogue.ts";
import type { Site } from "../findings/code.ts";
import { fingerprintOf } from "../findings/fingerprint.ts";
import type { Finding } from "../findings/report.ts";
import { MAX_FINDINGS, NodeRow } from "../read/file_index.ts";
import { ReadError } from "../files/model_file.ts";
import type { LocatedScript } from "../spec/spec.ts";
import { clip, printable, quote } from "../text.ts";
import { findingNode, modelIdentityOf, SUBJECT_LIMIT } from "../validate/findings.ts";
import type { StoredModel } from "../view/workspace.ts";
import { MESSAGE_LIMIT, type Remark } from "./api.ts";
import type { Failure } from "./job.ts";
import type { Outcome } from "./sandbox.ts";

type Placed = Pick<Finding, "target" | "file" | "location" | "node">;

export function findingsOfScript(
  script: LocatedScript,
  { remarks, failure }: Outcome,
  models: StoredModel[],
): Finding[] {
  if (failure && remarks.length >= MAX_FINDINGS) return [fromFailure(script, failure)];
  try {
    const findings = remarks.map((remark) => fromRemark(script, remark, models));
    return failure ? [...findings, fromFailure(script, failure)] : findings;
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    return [fromFailure(script, { message: `cannot read ${quote(error.path, Infinity)}: ${error.message}` })];
  }
}

function fromRemark(script: LocatedScript, { code, message, place }: Remark, models: StoredModel[]): Finding {
  if (!place) return toFinding(script, code, message, placeInSpec(script), ["", message]);
  const model = models[place.model];
  const view = place.file === undefined ? model.head ?? model.views[0] : model.views[place.file];
  const node = place.row === undefined ? undefined : findingNode(view, place.row);
  const { state, modelTag, nodes } = view.index;
  const tag = place.row === undefined ? modelTag : nodes[place.row + NodeRow.tag];
  const placed = {
    target: model.target.name,
    file: view.file.path,
    ...(state === "read" && { location: view.locate(tag) }),
    ...(node && { node }),
  };
  return toFinding(script, code, message, placed, [modelIdentityOf(view.file), node?.id ?? ""]);
}

function fromFailure(script: LocatedScript, { message, line }: Failure): Finding {
  const detail = `${quote(script.name)} failed${line ? ` on its line ${line}` : ""}: ${clip(message, MESSAGE_LIMIT)}`;
  const text = CATALOGUE.get("script-failed")!.message({ detail } as Site);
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
