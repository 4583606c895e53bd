import { validate } from "../../mod.ts";
import { Source, XmlError } from "../../lib/xml/source.ts";
import { Token, Tokenizer } from "../../lib/xml/tokenizer.ts";
import { folderWith } from "./run.ts";

export const codesOf = (report) => report.findings.map((finding) => finding.code);

/** The report for one standalone model. */
export function check(content, options) {
  return validate([`${folderWith({ "m.mps": content })}/m.mps`], options);
}

/** The report for a folder of files. */
export function checkFolder(files, options) {
  return validate([folderWith(files)], options);
}

/** The tokenizer's objection to a document, if it has one. */
export function xmlErrorOf(content, tokenizer = new Tokenizer()) {
  tokenizer.reset(Source.of(content));
  try {
    while (tokenizer.next() !== Token.done);
  } catch (error) {
    if (error instanceof XmlError) return error;
    throw error;
  }
}
