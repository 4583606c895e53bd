/** Zero bytes that follow every source. XML forbids them, so each loop stops there without a length check. */
export const PADDING = 32;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Only the pages that files have filled take memory. */
const reusedBytes = new Uint8Array(16 * 2 ** 20);
const reusedView = new DataView(reusedBytes.buffer);

/** Room for a document that is needed only until the next one is read. It may be longer than asked for. */
export function borrowBytes(length: number): Uint8Array {
  return length + PADDING <= reusedBytes.length ? reusedBytes : new Uint8Array(length + PADDING);
}

export type XmlErrorKind = "syntax" | "encoding" | "doctype" | "depth" | "attributes";

/** Why a document cannot be read. `openedAt` is the start tag that the error leaves unclosed. */
export class XmlError extends Error {
  constructor(
    readonly kind: XmlErrorKind,
    message: string,
    readonly at: number,
    readonly openedAt?: number,
  ) {
    super(message);
  }
}

/** The bytes of a document, followed by {@link PADDING} zeros. */
export class Source {
  readonly view: DataView;

  constructor(readonly bytes: Uint8Array, readonly length: number) {
    this.view = bytes === reusedBytes ? reusedView : new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  static of(content: Uint8Array | string): Source {
    const unpadded = typeof content === "string" ? new TextEncoder().encode(content) : content;
    const bytes = new Uint8Array(unpadded.length + PADDING);
    bytes.set(unpadded);
    return new Source(bytes, unpadded.length);
  }

  /** A copy that is needed only until the next document is read. */
  static borrow(content: Uint8Array): Source {
    const { length } = content, bytes = borrowBytes(length);
    bytes.set(content);
    return new Source(bytes.fill(0, length, length + PADDING), length);
  }

  /** The bytes without the padding. */
  get content(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  /** Where the document starts: after the UTF-8 byte order mark, if there is one. */
  get start(): number {
    return this.startsWith("\xef\xbb\xbf", 0) ? 3 : 0;
  }

  /** The text of a range that the tokenizer has passed. */
  text(start: number, end: number): string {
    return decoder.decode(this.bytes.subarray(start, end));
  }

  /** Each character of `literal` stands for one byte. */
  startsWith(literal: string, at: number): boolean {
    for (let i = 0; i < literal.length; i++) {
      if (this.bytes[at + i] !== literal.charCodeAt(i)) return false;
    }
    return true;
  }
}

const MASKS = new Int32Array(32).fill(-1, 4, 17);
MASKS.set([0, 0xff, 0xffff, 0xffffff]);

/** The mask that keeps the first `length` bytes of a word, for lengths from -15 to 16, without a branch. */
export function maskOfLength(length: number): number {
  return MASKS[length & 31];
}

/** A 64-bit hash of a byte range, written to two cells. Stored fingerprints depend on its exact values. */
export function hashBytes(view: DataView, start: number, end: number, cells: Int32Array, at: number): void {
  let low = end - start;
  let high = 0x5bd1e995;
  for (let i = start; i < end; i += 4) {
    low = Math.imul(low ^ (view.getInt32(i, true) & MASKS[Math.min(end - i, 4)]), 0x2c1b3c6d);
    low ^= low >>> 15;
    high = Math.imul(high ^ low, 0x297a2d39);
    high ^= high >>> 13;
    low = (low + high) | 0;
  }
  cells[at] = low;
  cells[at + 1] = high;
}
