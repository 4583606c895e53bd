import { hashBytes, Source } from "../xml/source.ts";

/** Baselines store these, so neither the parts nor the hash may change without a migration. */
export function fingerprintOf(code: string, model: string, nodeId: string, subject: string): string {
  const { view, length } = Source.of([code, model, nodeId, subject].join("\0"));
  const halves = new Int32Array(2);
  hashBytes(view, 0, length, halves, 0);
  return Array.from(halves, (half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
