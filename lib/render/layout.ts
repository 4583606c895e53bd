// From boxes to lines. Unlike MPS it wraps no line, and what follows a box of several lines goes on after the last.
import { inertStart, printable } from "../text.ts";
import { type Box, GLUED, type Group, Style, type Text } from "./box.ts";

export interface Lines {
  lines: string[];
  /** The cells that show text, and how many of those are placeholders. */
  cells: number;
  placeholders: number;
}

/** Without a bound, the output of a deep model would grow with the square of its depth. */
export const MAX_MARGIN = 200;
const INDENT = 2;

/** A group whose lines share a left edge. An indent layout within another is part of that one's block. */
interface Block {
  margin: number;
}

interface Frame {
  group: Group;
  next: number;
  block: Block;
  indent: number;
}

export function layOut(root: Box): Lines {
  const page = new Page();
  const top: Group = { layout: "vertical", boxes: [root], style: 0 };
  const frames: Frame[] = [{ group: top, next: 0, block: { margin: 0 }, indent: 0 }];
  const leave = ({ style }: Box, { group }: Frame): void => {
    if (style & Style.punctuationRight) page.glue();
    const endsLine = style & Style.newLine || group.style & Style.newLineChildren;
    if (group.layout === "indent" && endsLine) page.endLine();
  };
  while (frames.length > 0) {
    const frame = frames.at(-1)!;
    const { layout, boxes } = frame.group;
    const box = boxes[frame.next++];
    if (!box) {
      frames.pop();
      if (frames.length > 0) leave(frame.group, frames.at(-1)!);
      continue;
    }
    const flows = layout === "indent";
    if (flows ? box.style & Style.onNewLine : layout === "vertical" && frame.next > 1) page.endLine();
    if (box.style & Style.punctuationLeft && !("text" in box && box.text === "")) page.glue();
    const indent = frame.indent + (flows && box.style & Style.indent ? INDENT : 0);
    if ("text" in box) {
      page.write(box, frame.block.margin + indent);
      leave(box, frame);
    } else if (flows && box.layout === "indent") frames.push({ group: box, next: 0, block: frame.block, indent });
    else frames.push({ group: box, next: 0, block: page.open(frame.block.margin + indent), indent: 0 });
  }
  return page.finish();
}

class Page {
  private readonly result: Lines = { lines: [], cells: 0, placeholders: 0 };
  /** Undefined until a cell stands on the line, if only an empty one. */
  private line: string | undefined;
  private wantsSpace = false;
  /** The glued empty cells since the last text. Each has some width in MPS, and two set the words of a comment apart. */
  private slivers = 0;
  /** The blocks that have no text yet. One that starts within a line takes its margin from there. */
  private opened: Block[] = [];

  open(margin: number): Block {
    return this.opened[this.opened.push({ margin }) - 1];
  }

  glue(): void {
    this.wantsSpace = false;
  }

  write({ text, style, isPlaceholder }: Text, margin: number): void {
    if (text === "" && (style & GLUED) === GLUED) this.slivers++;
    if (text === "") return void (this.line ??= "");
    if (!this.line) this.line = " ".repeat(Math.min(margin, MAX_MARGIN));
    else {
      if (this.wantsSpace || this.slivers > 1) this.line += " ";
      for (const block of this.opened) block.margin = this.line.length;
    }
    this.opened.length = this.slivers = 0;
    this.line += text;
    this.wantsSpace = true;
    this.result.cells++;
    if (isPlaceholder) this.result.placeholders++;
  }

  endLine(): void {
    // Two cells may only together spell a command, so the line is made inert as a whole.
    if (this.line !== undefined) this.result.lines.push(inertStart(printable(this.line.trimEnd())));
    this.line = undefined;
    this.opened.length = 0;
  }

  finish(): Lines {
    this.endLine();
    const { lines } = this.result;
    while (lines.at(-1) === "") lines.pop();
    return this.result;
  }
}
