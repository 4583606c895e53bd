// Names the real cause when a file is not the XML that it should be.
import type { Fault } from "../findings/fault.ts";
import type { Source, XmlError } from "../xml/source.ts";

const MARKER_LENGTH = 7;

export function diagnose(file: string, source: Source, tokenStart: number, error: XmlError): Fault {
  const { at, kind, message, openedAt } = error;
  const whole = (reason: string): Fault => ({ code: "malformed-xml", file, at: 0, data: { reason } });
  if (source.length === source.start) return whole("the file is empty");
  if (source.startsWith("\xff\xfe", 0) || source.startsWith("\xfe\xff", 0)) {
    return { code: "invalid-encoding", file, at: 0, data: { reason: "it starts with a UTF-16 byte order mark" } };
  }
  if (source.startsWith("<\0?", 0) || source.startsWith("<\0m", 0) || source.startsWith("\0<", 0)) {
    return {
      code: "invalid-encoding",
      file,
      at: 0,
      data: { reason: "it looks like UTF-16 without a byte order mark" },
    };
  }
  if (source.startsWith("version https://git-lfs", 0)) {
    return whole('the file is a Git LFS pointer; run "git lfs pull" to get the model');
  }
  const marker = findConflictMarker(file, source, tokenStart, at + 1);
  if (marker) return marker;
  const beforeMarkup = !source.bytes.subarray(0, at + 1).includes(0x3c) && at < source.length;
  if (kind === "encoding") {
    if (!beforeMarkup && source.bytes.subarray(at, source.length).every((byte) => byte >= 0x80)) {
      return { code: "malformed-xml", file, at, data: { reason: "the file is truncated: it ends inside a character" } };
    }
    const cause = beforeMarkup ? "it looks binary" : "it may have been saved as Latin-1 or Windows-1252";
    return { code: "invalid-encoding", file, at, data: { reason: `${message}; ${cause}` } };
  }
  if (kind === "doctype") return { code: "unsupported-doctype", file, at };
  if (kind !== "syntax") return { code: "limit-exceeded", file, at, data: { limit: kind } };
  const reason = beforeMarkup ? `${message}; this is not an MPS model, which starts with <?xml or <model` : message;
  return {
    code: "malformed-xml",
    file,
    at,
    data: { reason },
    related: openedAt === undefined ? undefined : { file, at: openedAt },
  };
}

/** The first line that starts within the range with one of git's four markers. */
export function findConflictMarker(file: string, source: Source, start: number, end: number): Fault | undefined {
  const { bytes } = source;
  for (let at = start; at < end; at++) {
    const sign = String.fromCharCode(bytes[at]);
    if (!"<=>|".includes(sign) || (at > source.start && !isLineEnd(bytes[at - 1]))) continue;
    let after = at;
    while (bytes[after] === bytes[at]) after++;
    if (after - at >= MARKER_LENGTH && bytes[after] <= 0x20) {
      return { code: "merge-conflict-marker", file, at, data: { marker: sign.repeat(MARKER_LENGTH) } };
    }
  }
}

function isLineEnd(byte: number): boolean {
  return byte === 0x0a || byte === 0x0d;
}
