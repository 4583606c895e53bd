// The files that a diff compares, and their reading.
import { describeFailure } from "../files/file_system.ts";
import { lazy } from "../lazy.ts";
import { type ModelReference, parseModelReference } from "../mps/references.ts";
import { quote } from "../text.ts";
import { conceptEntry, featureEntry } from "../tree/entries.ts";
import { readLoneFile } from "../tree/read.ts";
import type { Undeclared } from "../tree/read_indices.ts";
import { type ModelTree, TreeError } from "../tree/tree.ts";
import { UsageError } from "../usage_error.ts";
import { Source } from "../xml/source.ts";
import type { PassedOver } from "./diff_report.ts";
import type { FileKind } from "./file_kinds.ts";

export type Both<Value> = Record<"before" | "after", Value>;

/** One version of a file. */
export interface StoredVersion {
  /** The same in both versions, unless the file was moved. */
  key: string;
  /** As the report shows it. */
  path: string;
  realPath: string;
  kind: FileKind;
  /** Or why there are none. */
  bytes: Uint8Array | string;
}

export type ChangedFiles = Both<StoredVersion[]> & PassedOver;

export function mapBoth<From, To>(from: Both<From>, map: (value: From, version: keyof Both<From>) => To): Both<To> {
  return { before: map(from.before, "before"), after: map(from.after, "after") };
}

export function bytesOnDisk(path: string): Uint8Array | string {
  try {
    return Deno.readFileSync(path);
  } catch (error) {
    return describeFailure(error);
  }
}

/** For a file that the user named. */
export function readOperand(path: string): Uint8Array {
  const bytes = bytesOnDisk(path);
  if (typeof bytes === "string") throw new UsageError(`cannot read ${quote(path, Infinity)}: ${bytes}`);
  return bytes;
}

const unknown = (index: string): string => `<unknown ${index}>`;
const concept = (index: string) => conceptEntry({ id: "", name: "" }, index, unknown(index));
/** A commit that loses or mends a registry entry is still worth reading. */
const STAND_INS: Undeclared = {
  concept,
  property: (index) => featureEntry("property", concept(""), index, unknown(index)),
  reference: (index) => featureEntry("reference", concept(""), index, unknown(index)),
  child: (index) => featureEntry("child", concept(""), index, unknown(index)),
  import: (index) => ({
    ...parseModelReference("r:0(unknown)") as ModelReference,
    id: index,
    name: unknown(index),
    text: unknown(index),
  }),
};

/** The tree of a model file, or why it has none. */
export async function readForComparing(bytes: Uint8Array, kind: FileKind | undefined): Promise<ModelTree | string> {
  if (kind !== "binary model") return readXml(bytes);
  const { twinOf } = await lazy<typeof import("../read/binary_model.ts")>("../read/binary_model.ts", import.meta);
  const twin = twinOf("", Source.of(bytes), "whole");
  return twin instanceof Source ? readXml(twin.content.slice()) : (twin.data as { reason: string }).reason;
}

/** Nothing is saved from the tree, so comments may go. */
function readXml(bytes: Uint8Array): ModelTree | string {
  try {
    return readLoneFile("", bytes, STAND_INS);
  } catch (error) {
    if (!(error instanceof TreeError)) throw error;
    if (error.message.endsWith("this comment")) {
      const text = new TextDecoder().decode(bytes), bare = text.replace(/<!--.*?-->/gs, (it) => it.replace(/.+/g, ""));
      if (bare !== text) return readXml(new TextEncoder().encode(bare));
    }
    const message = error.message.replace(/^saving would lose(?: this:)?/, "mops cannot compare");
    return error.location ? `line ${error.location.line}: ${message}` : message;
  }
}
