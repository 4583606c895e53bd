// What `mops explain` says of the codes with which a query or an edit fails.
import type { EditErrorCode } from "../edit/edit_error.ts";

export const ERRORS: Record<EditErrorCode | "unchecked", string> = {
  NODE_NOT_FOUND: 'The model has no such node, or the batch no such alias. See "mops explain node-reference".',
  MODEL_NOT_FOUND: 'No model has that name, reference or path. "mops list --depth 2" shows them.',
  TARGET_NOT_FOUND: 'A module, or a segment of a scope, names nothing. See "mops explain scope".',
  CONCEPT_NOT_FOUND: "No concept that is declared or used has that name. Its language may be in a library.",
  ROLE_NOT_FOUND: 'The concept has no such property, reference or child role. "mops get concept" lists them.',
  AMBIGUOUS_TARGET: "A name fits several things. Use one of the references that follow the message.",
  LANGUAGE_NOT_LOADED: "A language of the node is not at hand. Pass --mps-home or --library, or else --outline.",
  INVALID_REQUEST: "The operation is well-formed, but cannot be done to these nodes. The message says why.",
  MODEL_READ_ONLY: "The model is none of the project's own, but lies in a library or another project.",
  MODEL_REFUSED: 'To save the model or descriptor would lose something. Mend what "mops check" reports for it.',
  unchecked: "With --constraints strict: an edit could not be checked, since its language is not at hand.",
};
