// Lasting memory for the bytes and rows of many files. One buffer for each would have V8 collect garbage far more often.
import { PADDING, Source } from "../xml/source.ts";

/** Only the pages that are used take memory. */
const MAX_BLOCK = 32 * 2 ** 20;

export class Arena {
  private block = new Uint8Array(0);
  private used = 0;

  cells(count: number): Int32Array {
    const at = this.reserve(4 * count);
    return new Int32Array(this.block.buffer, at, count);
  }

  /** Zeros for the caller to fill. */
  source(length: number): Source {
    const at = this.reserve(length + PADDING);
    return new Source(this.block.subarray(at, at + length + PADDING), length);
  }

  copy({ content }: Source): Source {
    const copy = this.source(content.length);
    copy.bytes.set(content);
    return copy;
  }

  private reserve(length: number): number {
    if (this.used + length > this.block.length) {
      this.block = new Uint8Array(Math.max(length, Math.min(4 * this.block.length, MAX_BLOCK)));
      this.used = 0;
    }
    const at = this.used;
    this.used = (at + length + 7) & ~7;
    return at;
  }
}
