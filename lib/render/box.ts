// What a node looks like before it is laid out in lines.

/** The bits of a box's `style`. The last four count only within an indent layout. */
export const Style = {
  punctuationLeft: 1,
  punctuationRight: 2,
  newLine: 4,
  onNewLine: 8,
  newLineChildren: 16,
  indent: 32,
} as const;

export const GLUED = Style.punctuationLeft | Style.punctuationRight;

export type BoxLayout = "horizontal" | "vertical" | "indent";

export type Box = Text | Group;

export interface Text {
  text: string;
  style: number;
  /** It stands for what only running code could show. */
  isPlaceholder?: boolean;
}

export interface Group {
  layout: BoxLayout;
  boxes: Box[];
  style: number;
}

export function text(text: string, style: number = 0): Text {
  return { text, style };
}

export function placeholder(what: string = "…"): Text {
  return { text: `‹${what}›`, style: 0, isPlaceholder: true };
}

export function group(layout: BoxLayout, boxes: (Box | undefined)[], style: number = 0): Group {
  return { layout, boxes: boxes.filter((box) => box !== undefined), style };
}

export function styled(box: Box, style: number): Box {
  return style === 0 ? box : { ...box, style: box.style | style };
}

/** A head, and below it the rest, indented. */
export function hanging(head: Box, rest: Box[]): Box {
  if (rest.length === 0) return head;
  return group("indent", [head, group("vertical", rest, Style.onNewLine | Style.indent)]);
}
