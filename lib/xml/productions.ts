// The productions of XML 1.0 other than tags. Each takes an offset and returns the offset after its match.
import { clip, quote } from "../text.ts";
import { Source, XmlError } from "./source.ts";

const NAME_START = ":A-Z_a-z\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u02ff\\u0370-\\u037d\\u037f-\\u1fff\\u200c-\\u200d" +
  "\\u2070-\\u218f\\u2c00-\\u2fef\\u3001-\\ud7ff\\uf900-\\ufdcf\\ufdf0-\\ufffd\\u{10000}-\\u{effff}";
const NAME_REST = "\\-.0-9\\xb7\\u0300-\\u036f\\u203f-\\u2040";
const encoder = new TextEncoder();
/** Half as fast as the decoder of `Source.text`, so only for bytes that may not be UTF-8. */
const strictDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
/** The five entities, and the one numeric reference that is as common. */
const NAMED = Object.entries({ quot: '"', lt: "<", gt: ">", amp: "&", apos: "'", "#10": "\n" });
const BYTES_BY_NAME = new Map(
  NAMED.map(([name, character]) => [keyOfName(encoder.encode(name), 0, name.length), character.charCodeAt(0)]),
);
const USUAL_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';
let namePattern: RegExp | undefined;

export function isSpace(byte: number): boolean {
  return byte === 0x0a || byte === 0x20 || byte === 0x0d || byte === 0x09;
}

export function syntaxError(message: string, at: number, openedAt?: number): XmlError {
  return new XmlError("syntax", message, at, openedAt);
}

/** The error for finding something other than `wanted`; a bad character there is the deeper cause. */
export function expected(source: Source, at: number, wanted: string): XmlError {
  if (at >= source.length) return syntaxError(`the file is truncated: it ends where ${wanted} is due`, at);
  const [found] = source.text(at, skipCharacters(source, at));
  return syntaxError(`expected ${wanted} but found ${quote(found)}`, at);
}

/** One legal ASCII character, or a whole run of legal other ones. */
export function skipCharacters(source: Source, at: number): number {
  const { bytes } = source;
  if (bytes[at] < 0x80) {
    if (bytes[at] < 0x20 && !isSpace(bytes[at])) throw illegalCharacter(bytes[at], at);
    return at + 1;
  }
  let end = at;
  while (bytes[end] >= 0x80) end++;
  const illegal = /[\ufffe\uffff]/.exec(checkedText(source, at, end));
  if (illegal) throw illegalCharacter(illegal[0].charCodeAt(0), at);
  return end;
}

function checkedText({ bytes }: Source, start: number, end: number): string {
  try {
    return strictDecoder.decode(bytes.subarray(start, end));
  } catch {
    throw new XmlError("encoding", `byte 0x${bytes[start].toString(16)} is not UTF-8`, start);
  }
}

function illegalCharacter(code: number, at: number): XmlError {
  const name = `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  return syntaxError(`character ${name} is not allowed in XML, not even as a character reference`, at);
}

function isAsciiNameStart(byte: number): boolean {
  return ((byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a) || byte === 0x5f || byte === 0x3a;
}

function isAsciiNameRest(byte: number): boolean {
  return (byte >= 0x30 && byte <= 0x39) || byte === 0x2d || byte === 0x2e;
}

export function skipName(source: Source, start: number, wanted: string): number {
  const { bytes } = source;
  let end = start;
  while (isAsciiNameStart(bytes[end]) || (end > start && isAsciiNameRest(bytes[end]))) end++;
  if (bytes[end] >= 0x80) {
    while (bytes[end] >= 0x80 || isAsciiNameStart(bytes[end]) || isAsciiNameRest(bytes[end])) end++;
    namePattern ??= new RegExp(`^[${NAME_START}][${NAME_REST}${NAME_START}]*`, "u");
    end = start + encoder.encode(namePattern.exec(checkedText(source, start, end))?.[0]).length;
  }
  if (end === start) throw expected(source, start, wanted);
  return end;
}

/** `&name;`, `&#10;` or `&#xA;`. */
export function skipReference(source: Source, at: number): number {
  const { bytes } = source;
  let end = bytes[at + 1] === 0x23 ? at + 2 : at + 1;
  while (isAsciiNameStart(bytes[end]) || isAsciiNameRest(bytes[end])) end++;
  if (end >= source.length) throw expected(source, end, 'the ";" of a reference');
  if (bytes[end] !== 0x3b) throw syntaxError('a literal "&" must be written as &amp;', at);
  resolveReference(source, at, end);
  return end + 1;
}

/** The character that the reference between "&" and ";" stands for. */
function resolveReference(source: Source, at: number, end: number): number {
  return BYTES_BY_NAME.get(keyOfName(source.bytes, at + 1, end)) ?? parseCharacterNumber(source.text(at + 1, end), at);
}

/** A name of up to four ASCII letters as one number, and a longer one as 0. */
function keyOfName(bytes: Uint8Array, start: number, end: number): number {
  let key = 0;
  if (end - start <= 4) { while (start < end) key = (key << 7) | bytes[start++]; }
  return key;
}

function parseCharacterNumber(body: string, at: number): number {
  if (!/^#(\d+|x[\da-fA-F]+)$/.test(body)) {
    const known = "&lt; &gt; &amp; &quot; &apos; and numeric references such as &#160;";
    throw syntaxError(`unknown reference &${clip(body)}; (XML has only ${known})`, at);
  }
  const code = Number(`0${body.slice(1)}`);
  if (code > 0x10ffff) throw syntaxError(`&${clip(body)}; is beyond the last Unicode character`, at);
  const legal = code < 0x20 ? isSpace(code) : code < 0xd800 || (code >= 0xe000 && code >> 1 !== 0x7fff);
  if (!legal) throw illegalCharacter(code, at);
  return code;
}

/** What a checked attribute value means: references resolved, each literal tab or line end a space. */
export function decodeValue(source: Source, start: number, end: number): string {
  const text = source.text(start, end);
  if (!/[&\t\r\n]/.test(text)) return text;
  const copy = Source.of(source.bytes.subarray(start, end));
  return copy.text(0, decodeInPlace(copy, 0, copy.length));
}

/** Overwrites a checked value with its meaning, which never needs more room. Returns the new end. */
export function decodeInPlace(source: Source, start: number, end: number): number {
  const { bytes } = source;
  let filled = start;
  for (let at = start; at < end; at++) {
    if (bytes[at] === 0x26) {
      const semicolon = bytes.indexOf(0x3b, at);
      const code = resolveReference(source, at, semicolon);
      at = semicolon;
      if (code < 0x80) bytes[filled++] = code;
      else filled += encoder.encodeInto(String.fromCodePoint(code), bytes.subarray(filled)).written;
    } else if (bytes[at] >= 0x20) bytes[filled++] = bytes[at];
    else if (bytes[at] !== 0x0d || bytes[at + 1] !== 0x0a) bytes[filled++] = 0x20;
  }
  return filled;
}

/** Legal characters up to the terminator, whose offset is returned. */
function findTerminator(source: Source, at: number, terminator: string, wanted: string): number {
  while (!source.startsWith(terminator, at)) {
    if (at >= source.length) throw expected(source, at, wanted);
    at = skipCharacters(source, at);
  }
  return at;
}

export function skipComment(source: Source, at: number): number {
  if (!source.startsWith("<!--", at)) {
    const cutShort = at + "<![CDATA[".length > source.length;
    throw expected(source, cutShort ? source.length : at + 2, 'the "--" of a comment');
  }
  const end = findTerminator(source, at + 4, "--", 'the "-->" of a comment');
  if (end + 2 >= source.length) throw expected(source, end + 2, 'the "-->" of a comment');
  if (!source.startsWith("-->", end)) throw syntaxError('"--" is not allowed inside a comment', end);
  return end + 3;
}

export function skipCdata(source: Source, at: number): number {
  return findTerminator(source, at + 9, "]]>", 'the "]]>" of a CDATA section') + 3;
}

/** A processing instruction or, at the very start, the XML declaration. */
export function skipInstruction(source: Source, at: number): number {
  const first = at === source.start;
  if (first && source.startsWith(USUAL_DECLARATION, at)) return at + USUAL_DECLARATION.length;
  const nameEnd = skipName(source, at + 2, "the name of a processing instruction");
  if (!isSpace(source.bytes[nameEnd]) && !source.startsWith("?>", nameEnd)) {
    throw expected(source, nameEnd, 'a space or "?>"');
  }
  const end = findTerminator(source, nameEnd, "?>", 'the closing "?>"') + 2;
  if (source.text(at + 2, nameEnd).toLowerCase() !== "xml") return end;
  if (!first) throw syntaxError("the XML declaration must be the very first thing in the file", at);
  if (isDeclaration(source.text(at, end))) return end;
  throw syntaxError(`the XML declaration is invalid; MPS writes ${USUAL_DECLARATION}`, at);
}

function isDeclaration(text: string): boolean {
  const space = "[ \\t\\r\\n]";
  const field = (name: string, value: string): string =>
    `(?:${space}+${name}${space}*=${space}*(?:"${value}"|'${value}'))`;
  // XML allows any 1.x, but the parser of MPS takes only these two.
  const version = field("version", "1\\.[01]");
  const optional = `${field("encoding", "[A-Za-z][\\w.-]*")}?${field("standalone", "(?:yes|no)")}?`;
  return new RegExp(`^<\\?xml${version}${optional}${space}*\\?>$`).test(text);
}

/** Character data up to the next markup. */
export function skipText(source: Source, at: number): number {
  const { bytes } = source;
  while (bytes[at] !== 0x3c && at < source.length) {
    if (source.startsWith("]]>", at)) throw syntaxError('"]]>" is not allowed in text', at);
    at = bytes[at] === 0x26 ? skipReference(source, at) : skipCharacters(source, at);
  }
  return at;
}
