// The only use of the YAML parser: a document's value, and where its parts stand.
import type { Path } from "../json_schema.ts";
import * as yaml from "npm:js-yaml@5.6.2";
import { printable } from "../text.ts";
import { UsageError } from "../usage_error.ts";
import type { Location } from "../xml/line_map.ts";

/** The keys and list positions that lead to a part. */
const { EVENT_ID } = yaml;

export class YamlFile {
  readonly value: unknown = null;
  /** Where each part, or its key, starts. */
  private readonly offsets = new Map<string, number>();
  /** Where the text of each `|` block starts. */
  private readonly blocks = new Map<string, number>();

  constructor(readonly path: string, private readonly text: string) {
    try {
      const events = yaml.parseEvents(text, {});
      const schema = yaml.CORE_SCHEMA.withTags(yaml.mergeTag);
      const documents = yaml.constructFromEvents(events, { source: text, schema }).filter((value) => value !== null);
      if (documents.length > 1) throw this.errorAt(undefined, "the file holds more than one YAML document");
      this.value = documents[0] ?? null;
      if (documents.length > 0) this.notePositions(events.slice(1).values(), []);
    } catch (error) {
      if (!(error instanceof yaml.YAMLException)) throw error;
      throw this.errorAt(error.mark && this.locationAt(error.mark.position), `this is not valid YAML: ${error.reason}`);
    }
  }

  /** A part that an alias brought in is located at the alias. */
  locate(path: Path): Location {
    const offset = this.offsets.get(JSON.stringify(path));
    return offset === undefined && path.length > 0 ? this.locate(path.slice(0, -1)) : this.locationAt(offset ?? 0);
  }

  /** Where a line of a text stands. Only a `|` block keeps its lines; any other text is located at its key. */
  locateLine(path: Path, line: number): Location {
    const offset = this.blocks.get(JSON.stringify(path));
    if (offset === undefined) return this.locate(path);
    const before = this.locationAt(offset).line - 1;
    return { line: before + line, column: Math.max(lines(this.text)[before + line - 1]?.search(/\S/) ?? 0, 0) + 1 };
  }

  error(path: Path, message: string): UsageError {
    return this.errorAt(this.locate(path), message);
  }

  private errorAt(location: Location | undefined, message: string): UsageError {
    return new UsageError(
      printable(`${this.path}${location ? `:${location.line}:${location.column}` : ""}: ${message}`),
    );
  }

  private locationAt(offset: number): Location {
    const before = lines(this.text.slice(0, offset));
    return { line: before.length, column: [...before.at(-1)!].length + 1 };
  }

  /** Takes the events of one part. Returns false at the end of the collection around it. */
  private notePositions(events: Iterator<yaml.Event>, path: Path, key?: yaml.Event): boolean {
    const event: yaml.Event = events.next().value;
    if (event.type === EVENT_ID.POP) return false;
    const offset = startOf(key ?? event);
    if (offset >= 0) this.offsets.set(JSON.stringify(path), offset);
    if (event.type === EVENT_ID.SCALAR && event.style === yaml.SCALAR_STYLE.LITERAL_BLOCK) {
      this.blocks.set(JSON.stringify(path), event.valueStart);
    } else if (event.type === EVENT_ID.SEQUENCE) {
      for (let position = 0; this.notePositions(events, [...path, position]); position++);
    } else if (event.type === EVENT_ID.MAPPING) {
      for (let key: yaml.Event; (key = events.next().value).type !== EVENT_ID.POP;) {
        this.notePositions(
          events,
          [...path, key.type === EVENT_ID.SCALAR ? yaml.getScalarValue(this.text, key) : ""],
          key,
        );
      }
    }
    return true;
  }
}

function startOf(event: yaml.Event): number {
  return "valueStart" in event
    ? event.valueStart
    : "start" in event
    ? event.start
    : "anchorStart" in event
    ? event.anchorStart
    : -1;
}

function lines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
