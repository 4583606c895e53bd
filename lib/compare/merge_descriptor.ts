// Merges three versions of a module descriptor or `modules.xml` element by element. What no side changed keeps its bytes.
import { compareText, printable, quote } from "../text.ts";
import { escapeText } from "../tree/output.ts";
import type { XmlElement } from "../xml/element.ts";
import { Source } from "../xml/source.ts";
import { describeClash } from "./clashes.ts";
import { contentOf, isAtomic, keyChildren, labelOf, parseDescriptor } from "./descriptor_keys.ts";
import { MARKERS } from "./markers.ts";
import { type MergeConflict, type MergedFile, Unmergeable } from "./merge_report.ts";
import { mergeByKey } from "./order.ts";
import { changedSide, mapVersions, newest, otherSide, type Side, SIDES, type Version, type Versions } from "./sides.ts";

/** An element of one version, with the blanks and comments before it. */
interface Piece {
  element: XmlElement;
  source: Source;
  lead: string;
}

/** Merged text. A conflict holds the text of both sides. */
type Part = string | (Omit<MergeConflict, "line"> & Record<Side, string>);

const SORTED_LISTS = ["languageVersions", "dependencyVersions", "projectModules"];

/** Throws `Unmergeable`. */
export function mergeDescriptor(files: Versions<Uint8Array>): MergedFile {
  const roots = mapVersions(
    files,
    (bytes, version) => bytes.length > 0 || version !== "base" ? read(bytes, version) : undefined,
  );
  if (roots.ours!.element.name !== roots.theirs!.element.name) throw new Unmergeable("the root elements differ");
  const ends = mapVersions(roots, (root) => root?.source.text(root.element.end, root.source.length));
  const parts = [...mergeElement(roots)!, mergeFiller(ends)];
  const lineEnd = newest(mapVersions(files, (bytes) => bytes[bytes.indexOf(0x0a) - 1] === 0x0d ? "\r\n" : "\n"));
  const conflicts: MergeConflict[] = [];
  let text = "", needsLine = false;
  const ownLines = (part: string): string => part === "" || part.startsWith("\n") ? part : `\n${part}`;
  for (const part of parts) {
    if (typeof part === "string") {
      text += needsLine ? ownLines(part) : part;
      needsLine &&= part === "";
      continue;
    }
    text += text && "\n";
    conflicts.push({ kind: part.kind, line: text.split("\n").length, message: part.message });
    text += `${MARKERS[0]}${ownLines(part.ours)}\n${MARKERS[1]}${ownLines(part.theirs)}\n${MARKERS[2]}`;
    needsLine = true;
  }
  return { bytes: new TextEncoder().encode(text.replaceAll("\n", lineEnd)), conflicts };
}

function read(bytes: Uint8Array, version: Version): Piece {
  const source = Source.of(bytes.filter((byte, at) => byte !== 0x0d || bytes[at + 1] !== 0x0a));
  const element = parseDescriptor(source);
  if (typeof element === "string") throw new Unmergeable(`${version}, ${element}`);
  return { element, source, lead: source.text(0, element.start) };
}

const bodyOf = ({ element, source }: Piece): string => source.text(element.start, element.end);
const wholeOf = (piece: Piece | undefined): string => piece ? piece.lead + bodyOf(piece) : "";
const tagOf = ({ element, source }: Piece): string => source.text(element.start, element.tagEnd);

/** Blanks may differ as they like, but a comment is someone's work. */
function mergeFiller(texts: Versions<string | undefined>): Part {
  const words = mapVersions(texts, (text) => text?.trim() ?? ""), side = changedSide(words);
  if (side) return (words.ours === words.theirs ? newest(texts) : texts[side]) ?? "";
  const [ours, theirs] = SIDES.map((side) => texts[side] ?? "");
  return { kind: "two-values", message: "both sides changed a comment", ours, theirs };
}

function mergeElement(pieces: Versions<Piece | undefined>): Part[] | undefined {
  const { element } = pieces.ours ?? pieces.theirs!, label = labelOf(element);
  const name = `<${printable(element.name)}>${label ? ` ${quote(label)}` : ""}`;
  const both = { ours: wholeOf(pieces.ours), theirs: wholeOf(pieces.theirs) };
  const contents = mapVersions(pieces, (piece) => piece && contentOf(piece.element));
  if (!pieces.ours || !pieces.theirs) {
    const keeper = pieces.ours ? "ours" : "theirs", kept = pieces[keeper]!;
    if (!pieces.base) return [wholeOf(kept)];
    const comments = (piece: Piece): string => String(wholeOf(piece).match(/<!--.*?-->/gs));
    if (contents[keeper] === contents.base && comments(kept) === comments(pieces.base)) return undefined;
    const message = `${name} is changed in ${keeper} and removed in ${otherSide(keeper)}`;
    return [{ kind: "changed-and-deleted", message, ...both }];
  }
  const lead = mergeFiller(mapVersions(pieces, (piece) => piece?.lead));
  const side = changedSide(mapVersions(pieces, (piece) => piece && bodyOf(piece)));
  if (side) return [lead, bodyOf(pieces[side]!)];
  const clash: Part[] = [{ kind: "two-values", message: `both sides changed ${name}`, ...both }];
  if (isAtomic(element)) return changedSide(contents) ? [lead, bodyOf(pieces[changedSide(contents)!]!)] : clash;
  const inside = mergeInside(pieces);
  if (!inside) return clash;

  const [forOurs, forTheirs] = SIDES.map((side) => mergeTag(pieces, side, name));
  const [ours, theirs] = [forOurs, forTheirs].map(({ tag }) => tag + (inside.length > 0 ? ">" : " />"));
  const endTag = inside.length > 0 ? `</${element.name}>` : "";
  if (!forOurs.clash) return [lead, ours, ...inside, endTag];
  if (typeof lead !== "string") return clash;
  // The markers go around the whole line.
  const [before, indent] = [lead.replace(/\n?[ \t]*$/, ""), /\n?[ \t]*$/.exec(lead)![0]];
  const rest = inside.length === 1 && typeof inside[0] === "string" ? inside.pop() + endTag : "";
  const marked = { ...forOurs.clash, ours: indent + ours + rest, theirs: indent + theirs + rest };
  return [before, marked, ...inside, rest ? "" : endTag];
}

/** The start tag without its end. */
function mergeTag(
  pieces: Versions<Piece | undefined>,
  preferred: Side,
  name: string,
): { tag: string; clash?: Omit<MergeConflict, "line"> } {
  const tags = mapVersions(pieces, (piece) => piece && tagOf(piece).replace(/\s*\/?>$/, ""));
  if (changedSide(tags)) return { tag: newest(tags)! };
  let clash;
  const lists = mapVersions(pieces, (piece) => Object.entries(piece?.element.attributes ?? {}));
  const attributes = mergeByKey(lists, ([key]) => key, (entries, key) => {
    const values = mapVersions(entries, (entry) => entry?.[1]), side = changedSide(values);
    if (!side) clash ??= describeClash(values, `${printable(key)} of ${name}`, (side) => quote(values[side]!));
    const value = values[side ?? preferred];
    return value === undefined ? undefined : ` ${key}="${escapeText(value)}"`;
  });
  return { tag: `<${pieces.ours!.element.name}${attributes.join("")}`, clash };
}

/** What stands between the tags; undefined if the sides have different texts there. */
function mergeInside(pieces: Versions<Piece | undefined>): Part[] | undefined {
  const tails = mapVersions(pieces, (piece) => {
    if (!piece || piece.element.tagEnd === piece.element.end) return undefined;
    const { element: { children, tagEnd, end }, source } = piece;
    return source.text(children.at(-1)?.end ?? tagEnd, source.bytes.lastIndexOf(0x3c, end - 1));
  });
  const tail = mergeFiller(tails);
  if (typeof tail !== "string" && SIDES.some((side) => pieces[side]!.element.text)) return undefined;
  const children = mapVersions(pieces, (piece) => piece?.element.children ?? []);
  const [base, ours, theirs] = keyChildren([children.base, children.ours, children.theirs]);
  const lists = mapVersions({ base, ours, theirs }, (keyed, version) =>
    [...keyed].map(([key, element], at) => {
      const { source, element: { tagEnd } } = pieces[version]!;
      return { key, element, source, lead: source.text(children[version][at - 1]?.end ?? tagEnd, element.start) };
    }));
  const merged = mergeByKey(lists, ({ key }) => key, (versions) => {
    const parts = mergeElement(versions);
    const newer = newest(mapVersions(versions, (piece) => piece && labelOf(piece.element)));
    return parts && { parts, label: newer ?? labelOf((versions.ours ?? versions.theirs)!.element) ?? "" };
  });
  const isSorted = (side: Side): boolean =>
    children[side].map((child) => labelOf(child) ?? "").every((label, at, all) => at === 0 || all[at - 1] <= label);
  if (SORTED_LISTS.includes(pieces.ours!.element.name) && SIDES.every(isSorted)) {
    merged.sort((a, b) => compareText(a.label, b.label));
  }
  if (merged.length === 0) return typeof tail === "string" && tail.trim() === "" ? [] : [tail];
  return [...merged.flatMap(({ parts }) => parts), tail || (tails.ours ?? tails.theirs ?? "")];
}
