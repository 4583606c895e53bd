import { hashBytes, Source } from "../xml/source.ts";

/** Baselines store these, so neither the parts nor the hash may change without a migration. */
export function fingerprintOf(code: string, model: string, nodeId: string, subject: string): string {
  return hashOf([code, model, nodeId, subject].join("\0"));
}

export function hashOf(content: string | Uint8Array): string {
  const { view, length } = Source.of(content);
  const halves = new Int32Array(2);
  hashBytes(view, 0, length, halves, 0);
  return Array.from(halves, (half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
