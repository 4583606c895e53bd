// Nearly all lines of a model are nodes, properties, references and registry entries, as MPS spells them. This finds
// their values without the tokenizer and hands them to the rules. It judges nothing: at any other spelling, and at any
// value that is not plain ASCII, it leaves the line to the tokenizer.
import { Kind } from "../mps/grammar.ts";
import { LIMITS } from "../xml/limits.ts";
import * as tokenizer from "../xml/tokenizer.ts";
import * as rows from "./file_index.ts";
import { builder } from "./index_builder.ts";
import * as header from "./read_header.ts";
import * as rules from "./read_nodes.ts";

const { addProperty, addReference, closeNode, openNode, setExternalTarget, setLocalTarget } = rules;
const { checkFlags, declareEntry } = header;
const { skipIndent, skipPlainValue } = tokenizer;
const { xml, open, current } = builder;
const { NONE } = rows, { depth: MAX_DEPTH } = LIMITS;
const { node: NODE, concept: CONCEPT, language: LANGUAGE } = Kind;
/** A loop without an end would have V8 compile its function twice, once to enter it midway. */
const LINES_AT_A_TIME = 256;

// Text is compared as an integer of four bytes, or as a double of eight, which it never makes NaN or zero.
// A longer literal is its first eight bytes and its last four or eight.
const spelling = new Uint8Array(8),
  asDouble = new Float64Array(spelling.buffer),
  asWord = new Int32Array(spelling.buffer);
const encoder = new TextEncoder();
const eight = (text: string): number => encoder.encodeInto(text, spelling) && asDouble[0];
const four = (text: string): number => encoder.encodeInto(text, spelling) && asWord[0];
const QUOTE = 0x22, QUOTE_GREATER = 0x3e22;
const EMPTY = four('" />');
const NODE_1 = eight("<node co"), NODE_2 = eight('oncept="'), END_NODE_1 = four("</no"), END_NODE_2 = four("ode>");
const PROPERTY_1 = eight("<propert"), PROPERTY_2 = eight('y role="'), REF_1 = eight("<ref rol"), REF_2 = four('le="');
const ID_1 = four('" id'), ID_2 = four('id="'), TO_1 = four('" to'), TO_2 = four('to="');
const RESOLVE_1 = eight('" resolv'),
  RESOLVE_2 = four('ve="'),
  END_CONCEPT_1 = eight("</concep"),
  END_CONCEPT_2 = four("ept>");
const ROLE = eight('" role="'), LOCAL = eight('" node="'), NAME = eight('" name="');
const VALUE = eight('" value='), FLAGS = eight('" flags='), INDEX = eight('" index=');

function entryTag(element: string, kind: Kind, parent: Kind) {
  const text = `<${element} id="`;
  return { kind, parent, length: text.length, head: eight(text), tail: eight(text.slice(-8)) };
}
const CONCEPT_TAG = entryTag("concept", CONCEPT, LANGUAGE);
const CHILD_TAG = entryTag("child", Kind.childEntry, CONCEPT);
const PROPERTY_TAG = entryTag("property", Kind.propertyEntry, CONCEPT);
const REFERENCE_TAG = entryTag("reference", Kind.referenceEntry, CONCEPT);

/** Reads on from the tokenizer's place, as far as the lines are usual. */
export function readUsualLines(): void {
  const parent = open[xml.depth];
  if (parent === NODE) { while (readNodeLines()); }
  else if (parent === LANGUAGE || parent === CONCEPT) { while (readRegistryLines()); }
}

/** Returns false at a line that it leaves, or after the end of the root. */
function readNodeLines(): boolean {
  const { view } = current;
  let at = xml.end;
  for (let lines = 0; lines < LINES_AT_A_TIME; lines++) {
    xml.start = at = skipIndent(view, at) | 0;
    const first = view.getFloat64(at, true);
    if (view.getInt32(at, true) === END_NODE_1) {
      if (view.getInt32(at + 3, true) !== END_NODE_2) return false;
      xml.end = at += 7;
      xml.depth--;
      closeNode();
      if (current.node === NONE) return false;
    } else if (xml.depth === MAX_DEPTH) return false;
    else if (first === NODE_1) {
      if (view.getFloat64(at + 7, true) !== NODE_2) return false;
      const concept = at + 15, conceptEnd = skipPlainValue(view, concept) | 0;
      if (view.getInt32(conceptEnd, true) !== ID_1 || view.getInt32(conceptEnd + 2, true) !== ID_2) return false;
      const id = conceptEnd + 6, idEnd = skipPlainValue(view, id) | 0;
      if (view.getFloat64(idEnd, true) !== ROLE) return false;
      const role = idEnd + 8, roleEnd = skipPlainValue(view, role) | 0;
      const isOpen = view.getUint16(roleEnd, true) === QUOTE_GREATER;
      if (!isOpen && view.getInt32(roleEnd, true) !== EMPTY) return false;
      xml.end = at = roleEnd + (isOpen ? 2 : 4);
      openNode(concept, conceptEnd, id, idEnd, role, roleEnd);
      if (isOpen) open[xml.enter()] = NODE;
      else closeNode();
    } else if (first === PROPERTY_1) {
      if (view.getFloat64(at + 8, true) !== PROPERTY_2) return false;
      const role = at + 16, roleEnd = at = skipPlainValue(view, role) | 0;
      if (view.getFloat64(at, true) === VALUE && view.getUint8(at + 8) === QUOTE) {
        at = skipPlainValue(view, at + 9) | 0;
      }
      if (view.getInt32(at, true) !== EMPTY) return false;
      xml.end = at += 4;
      addProperty(role, roleEnd);
    } else {
      if (first !== REF_1 || view.getInt32(at + 7, true) !== REF_2) return false;
      const role = at + 11, roleEnd = skipPlainValue(view, role) | 0;
      const isLocal = view.getFloat64(roleEnd, true) === LOCAL;
      if (!isLocal && (view.getInt32(roleEnd, true) !== TO_1 || view.getInt32(roleEnd + 2, true) !== TO_2)) {
        return false;
      }
      const target = roleEnd + (isLocal ? 8 : 6), targetEnd = at = skipPlainValue(view, target) | 0;
      if (view.getFloat64(at, true) === RESOLVE_1 && view.getInt32(at + 7, true) === RESOLVE_2) {
        at = skipPlainValue(view, at + 11) | 0;
      }
      if (view.getInt32(at, true) !== EMPTY) return false;
      xml.end = at += 4;
      const row = addReference(role, roleEnd);
      if (isLocal) setLocalTarget(row, target, targetEnd);
      else setExternalTarget(row, target, targetEnd);
    }
  }
  return true;
}

function readRegistryLines(): boolean {
  const { view } = current;
  for (let lines = 0; lines < LINES_AT_A_TIME; lines++) {
    let at = xml.start = skipIndent(view, xml.end) | 0;
    const first = view.getFloat64(at, true), parent = open[xml.depth];
    if (first === END_CONCEPT_1) {
      if (parent !== CONCEPT || view.getInt32(at + 6, true) !== END_CONCEPT_2) return false;
      xml.end = at + 10;
      xml.depth--;
      continue;
    }
    const isConcept = first === CONCEPT_TAG.head;
    const tag = isConcept
      ? CONCEPT_TAG
      : first === CHILD_TAG.head
      ? CHILD_TAG
      : first === PROPERTY_TAG.head
      ? PROPERTY_TAG
      : REFERENCE_TAG;
    const id = at + tag.length;
    if (first !== tag.head || view.getFloat64(id - 8, true) !== tag.tail || parent !== tag.parent) return false;
    const idEnd = skipPlainValue(view, id) | 0;
    if (view.getFloat64(idEnd, true) !== NAME) return false;
    at = skipPlainValue(view, idEnd + 8) | 0;
    const flags = at + 9;
    if (isConcept) {
      if (view.getFloat64(at, true) !== FLAGS || view.getUint8(at + 8) !== QUOTE) return false;
      at = skipPlainValue(view, flags) | 0;
    }
    if (view.getFloat64(at, true) !== INDEX || view.getUint8(at + 8) !== QUOTE) return false;
    const index = at + 9, indexEnd = skipPlainValue(view, index) | 0;
    const isOpen = isConcept && view.getUint16(indexEnd, true) === QUOTE_GREATER;
    if (!isOpen && view.getInt32(indexEnd, true) !== EMPTY) return false;
    xml.end = indexEnd + (isOpen ? 2 : 4);
    declareEntry(tag.kind, id, idEnd, index, indexEnd);
    if (isConcept) checkFlags(flags, at);
    if (isOpen) open[xml.enter()] = CONCEPT;
  }
  return true;
}
