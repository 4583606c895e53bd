const ROW = 4;
const EMPTY = 0;
/** Random, so that no file can be written to make its keys collide. No result depends on it. */
const SEED = (Math.random() * 2 ** 31) | 0;

/** Its high bits are the best. */
export function hashKey(a: number, b: number, c: number): number {
  const mixed = Math.imul(a ^ SEED, 0x2c1b3c6d) ^ Math.imul(b ^ SEED, 0x297a2d39) ^ Math.imul(c ^ SEED, 0x45d9f3b);
  return Math.imul(mixed ^ (mixed >> 16), 0x5bd1e995);
}

/** An open-addressed map from keys of three integers to integers that are not negative. */
export class KeyTable {
  /** Offsets into `rows`. Kept apart from them, they take little of the processor's cache. */
  private slots = new Int32Array(0);
  /** Each key and its value, in the order of their coming. The first row gives an empty slot the value -1. */
  private rows = new Int32Array(0);
  private filled = 0;
  private shift = 0;
  private mask = 0;

  constructor(expected: number = 0) {
    this.reset(expected);
  }

  /** Empties the table and sizes it for this many keys; it grows if more come. */
  reset(expected: number): void {
    // There are as many slots as cells of rows, so at most a quarter of them is taken.
    const bits = Math.max(6, 32 - Math.clz32(ROW * (expected + 1)));
    const length = 1 << bits;
    if (length > this.slots.length) {
      this.slots = new Int32Array(length);
      this.rows = new Int32Array(length).fill(-1, 0, ROW);
    } else this.slots.fill(EMPTY, 0, length);
    this.filled = ROW;
    this.shift = 32 - bits;
    this.mask = length - 1;
  }

  /** The key's value, or -1. */
  get(a: number, b: number, c: number): number {
    return this.rows[this.slots[this.find(a, b, c)] | 3];
  }

  /** Stores a new key and returns -1. A key that is present keeps its value, which is returned. */
  add(a: number, b: number, c: number, value: number): number {
    const { slots, rows, filled } = this;
    const slot = this.find(a, b, c);
    if (slots[slot] !== EMPTY) return rows[slots[slot] | 3];
    slots[slot] = filled;
    rows[filled] = a;
    rows[filled | 1] = b;
    rows[filled | 2] = c;
    rows[filled | 3] = value;
    if ((this.filled = filled + ROW) > this.mask) this.grow();
    return -1;
  }

  /** The key's slot, or the empty one that it would take. */
  private find(a: number, b: number, c: number): number {
    const { slots, rows, mask } = this;
    let slot = (hashKey(a, b, c) >> this.shift) & mask;
    for (let row; (row = slots[slot]) !== EMPTY; slot = (slot + 1) & mask) {
      if (((rows[row] ^ a) | (rows[row | 1] ^ b) | (rows[row | 2] ^ c)) === 0) break;
    }
    return slot;
  }

  private grow(): void {
    const old = this.rows.slice(0, this.filled);
    this.reset(old.length / ROW);
    for (let row = ROW; row < old.length; row += ROW) this.add(old[row], old[row + 1], old[row + 2], old[row + 3]);
  }
}
