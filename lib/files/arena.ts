// Lasting memory for the bytes and rows of many files. One buffer for each would have V8 collect garbage far more often.
import { PADDING } from "../xml/source.ts";

/** Only the pages that are used take memory. */
const MAX_BLOCK = 32 * 2 ** 20;

export class Arena {
  private block = new Uint8Array(0);
  private used = 0;

  cells(count: number): Int32Array {
    const at = this.reserve(4 * count);
    return new Int32Array(this.block.buffer, at, count);
  }

  /** Zeros for the caller to fill, and a source's padding. */
  bytes(length: number): Uint8Array {
    const at = this.reserve(length + PADDING);
    return this.block.subarray(at, at + length + PADDING);
  }

  copy(content: Uint8Array): Uint8Array {
    const bytes = this.bytes(content.length);
    bytes.set(content);
    return bytes;
  }

  /** Cuts padded bytes short. If nothing was taken after them, the rest is used again. */
  shorten(bytes: Uint8Array, length: number): Uint8Array {
    const { buffer, byteOffset: at } = bytes;
    if (buffer !== this.block.buffer || this.used !== aligned(at + bytes.length)) {
      return this.copy(bytes.subarray(0, length));
    }
    this.used = aligned(at + length + PADDING);
    return bytes.fill(0, length).subarray(0, length + PADDING);
  }

  private reserve(length: number): number {
    if (this.used + length > this.block.length) {
      this.block = new Uint8Array(Math.max(length, Math.min(4 * this.block.length, MAX_BLOCK)));
      this.used = 0;
    }
    const at = this.used;
    this.used = aligned(at + length);
    return at;
  }
}

function aligned(offset: number): number {
  return (offset + 7) & ~7;
}
