// Most roots of a changed file keep their text, and to find those is many times as fast as to read them.
import { parseElements, type XmlElement } from "../xml/element.ts";
import { Source, XmlError } from "../xml/source.ts";
import { type Both, mapBoth } from "./stored_versions.ts";

/** Only a root has no role. */
const ROOT_START = /\n {2}<node concept="[^"]*" id="[^"]*"(?= \/>|>)/g;
const MODEL_ID = /<model\s[^>]*?ref=["']([^("']*)/;
const SMALLEST = 20_000;

/** Both versions of a model file without the roots that are the same in both, if MPS's layout shows them. */
export function withoutUnchangedRoots(files: Both<Uint8Array>): Both<Uint8Array> | undefined {
  if (files.before.length < SMALLEST) return undefined;
  const { before, after } = mapBoth(files, split);
  // The same text in another model has other local targets.
  if (!before || !after || MODEL_ID.exec(before.head)?.[1] !== MODEL_ID.exec(after.head)?.[1]) return undefined;
  const differing = [...new Set([...before.meanings.keys(), ...after.meanings.keys()])]
    .filter((index) => before.meanings.get(index) !== after.meanings.get(index));
  if (differing.some((index) => !/^[\w$]+$/.test(index))) return undefined;
  const usesOne = differing.length > 0 && new RegExp(`="(?:${differing.join("|").replaceAll("$", "\\$")})[":]`);
  for (const [start, root] of after.roots) {
    if (before.roots.get(start) !== root || (usesOne && usesOne.test(root))) continue;
    before.roots.delete(start);
    after.roots.delete(start);
  }
  return mapBoth(
    { before, after },
    ({ head, roots, tail }) => new TextEncoder().encode(head + [...roots.values()].join("") + tail),
  );
}

interface Parts {
  head: string;
  /** By their start tags. */
  roots: Map<string, string>;
  tail: string;
  /** The IDs behind each index. */
  meanings: Map<string, string>;
}

function split(bytes: Uint8Array): Parts | undefined {
  const text = new TextDecoder().decode(bytes), starts = [...text.matchAll(ROOT_START)];
  const end = text.lastIndexOf("\n</model>"), head = text.slice(0, starts[0]?.index);
  // A comment could hold what looks like a root, and bytes that are not UTF-8 are for the reader to refuse.
  if (starts.length === 0 || end < starts.at(-1)!.index! || text.includes("<!") || text.includes("\ufffd")) {
    return undefined;
  }
  const roots = new Map(starts.map(({ 0: tag, index }, at) => [tag, text.slice(index, starts[at + 1]?.index ?? end)]));
  const meanings = new Map<string, string>();
  const collect = (
    { name, attributes: { id, ref, index }, children }: XmlElement,
    above: string,
    depth: number,
  ): void => {
    const meaning = `${above} ${name} ${id ?? (index && ref)}`;
    if (index !== undefined) meanings.set(index, (meanings.get(index) ?? "") + meaning);
    if (depth < 4) { for (const child of children) collect(child, meaning, depth + 1); }
  };
  try {
    collect(parseElements(Source.of(new TextEncoder().encode(`${head}</model>`))), "", 0);
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
  }
  return roots.size === starts.length && meanings.size > 0
    ? { head, roots, tail: text.slice(end), meanings }
    : undefined;
}
