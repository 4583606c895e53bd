const SLOT = 4;
const EMPTY = 0;
/** Random, so that no file can be written to make its keys collide. No result depends on it. */
const SEED = (Math.random() * 2 ** 31) | 0;

/** An open-addressed map from keys of three integers, the first not 0, to integers that are not negative. */
export class KeyTable {
  /** Per slot: the key, and the value plus one. */
  private cells = new Int32Array(0);
  private shift = 0;
  private mask = 0;
  private room = 0;

  constructor(expected: number = 0) {
    this.reset(expected);
  }

  /** Empties the table and sizes it for this many keys; it grows if more come. */
  reset(expected: number): void {
    const bits = Math.max(6, 33 - Math.clz32(expected));
    const length = SLOT << bits;
    if (length > this.cells.length) this.cells = new Int32Array(length);
    else this.cells.fill(EMPTY, 0, length);
    this.shift = 32 - bits;
    this.mask = length - 1;
    this.room = 1 << (bits - 1);
  }

  /** The key's value, or -1. */
  get(a: number, b: number, c: number): number {
    return this.cells[this.find(a, b, c) + 3] - 1;
  }

  /** Stores a new key and returns -1. A key that is present keeps its value, which is returned. */
  add(a: number, b: number, c: number, value: number): number {
    const cells = this.cells;
    const slot = this.find(a, b, c);
    if (cells[slot] !== EMPTY) return cells[slot + 3] - 1;
    cells[slot] = a;
    cells[slot + 1] = b;
    cells[slot + 2] = c;
    cells[slot + 3] = value + 1;
    if (--this.room === 0) this.grow();
    return -1;
  }

  private find(a: number, b: number, c: number): number {
    const { cells } = this;
    const mixed = Math.imul(a ^ SEED, 0x2c1b3c6d) ^ Math.imul(b ^ SEED, 0x297a2d39) ^ Math.imul(c ^ SEED, 0x45d9f3b);
    let slot = Math.imul(mixed ^ (mixed >>> 16), 0x5bd1e995) >>> this.shift << 2;
    while (cells[slot] !== EMPTY && ((cells[slot] ^ a) | (cells[slot + 1] ^ b) | (cells[slot + 2] ^ c)) !== 0) {
      slot = (slot + SLOT) & this.mask;
    }
    return slot;
  }

  private grow(): void {
    const old = this.cells.slice(0, this.mask + 1);
    this.reset(old.length / SLOT);
    for (let slot = 0; slot < old.length; slot += SLOT) {
      if (old[slot] !== EMPTY) this.add(old[slot], old[slot + 1], old[slot + 2], old[slot + 3] - 1);
    }
  }
}
