import type { Source } from "./source.ts";

/** Both start at 1, and columns count code points. */
export interface Location {
  line: number;
  column: number;
}

const STEP = 512;

/** Turns byte offsets into locations. Checkpoints keep that cheap in any order, even on one huge line. */
export class LineMap {
  private readonly checkpoints: Location[] = [{ line: 1, column: 1 }];
  private readonly start: number;

  constructor(private readonly source: Source) {
    this.start = source.start;
  }

  locate(offset: number): Location {
    const { checkpoints, start } = this;
    const step = Math.floor(Math.max(offset - start, 0) / STEP);
    while (checkpoints.length <= step) {
      checkpoints.push(this.advance(checkpoints.length - 1, start + checkpoints.length * STEP));
    }
    return this.advance(step, offset);
  }

  private advance(step: number, end: number): Location {
    const { bytes } = this.source;
    let { line, column } = this.checkpoints[step];
    for (let at = this.start + step * STEP; at < end; at++) {
      const byte = bytes[at];
      if (byte === 0x0a || (byte === 0x0d && bytes[at + 1] !== 0x0a)) {
        line++;
        column = 1;
      } else if ((byte & 0xc0) !== 0x80) column++;
    }
    return { line, column };
  }
}
