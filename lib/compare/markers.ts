// Lays two outcomes of a merge over each other, with git's markers where they differ. Both are as the writer saves
// them, one element a line. Each side of a pair of markers is whole elements or a start tag, so any choice is XML.
import { unmoved } from "./order.ts";

export const MARKERS = ["<<<<<<< ours", "=======", ">>>>>>> theirs"] as const;

/** One pair of markers. */
export interface Hunk {
  line: number;
  /** The ID of the node that it stands in, as the file spells it, or "". */
  owner: string;
  /** The IDs of the nodes within it. None, if it holds a field. */
  nodes: string[];
}

/** The lines of one element: `end` is that of its end tag, or else its only one. */
interface Block {
  lines: string[];
  start: number;
  end: number;
  key: string;
}

const NODE_ID = /^ *<node concept="[^"]*" id="([^"]*)"/;

/** `lines` start with the `<model>` tag and end with its end tag. `line` numbers them from 1. */
export function superpose(ours: string[], theirs: string[]): { lines: string[]; hunks: Hunk[] } {
  const lines: string[] = [], hunks: Hunk[] = [];
  const linesOf = (blocks: Block[]): string[] => blocks.flatMap(({ lines, start, end }) => lines.slice(start, end + 1));
  const mark = (owner: string, a: string[], b: string[], isField: boolean): void => {
    const nodes = isField ? [] : [...a, ...b].flatMap((line) => NODE_ID.exec(line)?.[1] ?? []);
    hunks.push({ line: lines.length + 1, owner, nodes });
    for (const line of [MARKERS[0], ...a, MARKERS[1], ...b, MARKERS[2]]) lines.push(line);
  };
  const markRun = (owner: string, a: Block[], b: Block[]): void => {
    const isNode = ({ key }: Block): boolean => key.startsWith("node ");
    const [nodesA, nodesB] = [a.filter(isNode), b.filter(isNode)];
    for (const block of a) if (!isNode(block)) mark(owner, linesOf([block]), [], true);
    for (const block of b) if (!isNode(block)) mark(owner, [], linesOf([block]), true);
    if (nodesA.length + nodesB.length > 0) mark(owner, linesOf(nodesA), linesOf(nodesB), false);
  };

  // A stack of steps, since models nest deeper than calls can.
  const steps: (() => void)[] = [];
  const visit = (a: Block, b: Block, outer: string): void => {
    const owner = NODE_ID.exec(ours[a.start])?.[1] ?? outer;
    const isOpen = a.end > a.start || b.end > b.start;
    const [tagA, tagB] = [ours[a.start], theirs[b.start]].map((tag) => isOpen ? tag.replace(/ \/>$/, ">") : tag);
    if (tagA === tagB) lines.push(tagA);
    else mark(owner, [tagA], [tagB], true);
    if (!isOpen) return;
    const [inA, inB] = [childrenOf(a), childrenOf(b)];
    const shared = unmoved(inA.map(({ key }) => key), inB.map(({ key }) => key));
    const next: (() => void)[] = [];
    for (let i = 0, j = 0; i <= inA.length; i++, j++) {
      const [runA, runB]: Block[][] = [[], []];
      while (i < inA.length && !shared.has(inA[i].key)) runA.push(inA[i++]);
      while (j < inB.length && !shared.has(inB[j].key)) runB.push(inB[j++]);
      if (runA.length + runB.length > 0) next.push(() => markRun(owner, runA, runB));
      const x = inA[i], y = inB[j];
      if (x) next.push(() => areEqual(x, y) ? linesOf([x]).forEach((line) => lines.push(line)) : visit(x, y, owner));
    }
    steps.push(() => lines.push(a.end > a.start ? ours[a.end] : theirs[b.end]));
    while (next.length > 0) steps.push(next.pop()!);
  };
  const whole = (lines: string[]): Block => ({ lines, start: 0, end: lines.length - 1, key: "" });
  visit(whole(ours), whole(theirs), "");
  while (steps.length > 0) steps.pop()!();
  return { lines, hunks };
}

function areEqual(a: Block, b: Block): boolean {
  if (a.end - a.start !== b.end - b.start) return false;
  for (let at = 0; at <= a.end - a.start; at++) if (a.lines[a.start + at] !== b.lines[b.start + at]) return false;
  return true;
}

function childrenOf({ lines, start, end }: Block): Block[] {
  const children: Block[] = [], indent = lines[start].indexOf("<") + 2;
  for (let at = start + 1; at < end; at++) {
    const tag = lines[at], first = at;
    if (!tag.endsWith("/>")) { while (lines[++at].charCodeAt(indent) === 0x20); }
    // Apart from a node's, the first attribute tells an element from its siblings.
    const id = NODE_ID.exec(tag)?.[1];
    const key = id === undefined ? /\w+( \w+="[^"]*")?/.exec(tag)![0] : `node ${id}`;
    children.push({ lines, start: first, end: at, key });
  }
  return children;
}
