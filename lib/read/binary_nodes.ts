// Turns the nodes of a binary model into XML. They are nearly all of it, so this works on bytes.
import { ID_DIGITS } from "../mps/ids.ts";
import { LIMITS } from "../xml/limits.ts";
import { BinaryError, type BinaryValues, NO_STRING, NULL } from "./binary_values.ts";

/** What the nodes need to know of the registry. Each kind of entry is numbered by itself. */
export interface Registry {
  /** For each concept, whether its nodes are stored without an ID. */
  concepts: boolean[];
  property: number;
  reference: number;
  child: number;
}

const encoder = new TextEncoder();
const DIGITS = encoder.encode(ID_DIGITS);
/** The bytes that stand for themselves in an attribute's value. */
const PLAIN = new Uint8Array(256).fill(1, 0x20, 0x7f);
for (const byte of encoder.encode('"&<')) PLAIN[byte] = 0;
/** More than the tags of one node, property or reference take, without their strings. */
const TAG_ROOM = 128;

/** What XML cannot hold, even as an entity, becomes U+FFFD. */
export function escapeXml(text: string): string {
  // deno-lint-ignore no-control-regex
  return text.replace(/["&<\0-\x1f\ufffe\uffff]/g, (character) => {
    return '"&<\t\n\r'.includes(character) ? `&#${character.charCodeAt(0)};` : "\ufffd";
  });
}

/** The index of an entry or import, by its number. */
export function indexOf(number: number): string {
  return (number >= 64 ? indexOf(number >>> 6) : "") + ID_DIGITS[number & 63];
}

let out = new Uint8Array(1 << 16);
let end = 0;

export class NodeWriter {
  /** The models that references lead to, by their position in the table. */
  readonly targets: Set<number> = new Set();
  private unnamed = 0;

  constructor(private readonly input: BinaryValues, private readonly registry: Registry) {}

  /** The XML of all roots, on loan until the next call. */
  roots(): Uint8Array {
    const { input } = this;
    end = 0;
    const waiting: number[] = [];
    for (let left = input.int(); left > 0 || waiting.length > 0;) {
      this.reserve(0);
      if (left > 0) {
        waiting.push(left - 1);
        this.open();
        left = input.int();
      } else {
        if (input.byte() !== 0x7d) throw input.unexpected("the end of a node");
        put("</node>");
        left = waiting.pop()!;
      }
    }
    return out.subarray(0, end);
  }

  private open(): void {
    const { input, registry } = this;
    const concept = input.within(input.short(), registry.concepts.length, "a concept");
    put('<node concept="');
    putNumber(0, concept);
    put('" id="');
    if (registry.concepts[concept] || input.has(NULL)) put(`~unnamed${++this.unnamed}`);
    else this.nodeId();
    const role = input.short();
    if (role !== 0xffff) {
      put('" role="');
      putNumber(0, input.within(role, registry.child, "a child role"));
    }
    put('">');
    if (input.byte() !== 0x7b) throw input.unexpected("the start of a node");
    for (let left = input.short(); left > 0; left--) {
      put('<property role="');
      putNumber(0, input.within(input.short(), registry.property, "a property"));
      this.attribute('" value="', input.string());
      put('" />');
    }
    for (let left = input.short(); left > 0; left--) this.skipUserObject();
    for (let left = input.short(); left > 0; left--) this.reference();
  }

  private reference(): void {
    const { input } = this;
    put('<ref role="');
    putNumber(0, input.within(input.short(), this.registry.reference, "a reference role"));
    const kind = input.byte();
    if (kind < 1 || kind > 3) throw input.unexpected("the target of a reference");
    // The file has the node before its model, and XML the other way round.
    const isRegular = kind === 1 && input.has(0x18);
    const id = isRegular ? input.take(8) : kind === 1 ? this.foreignId() : NO_STRING;
    for (let i = 0; kind === 3 && i < 2; i++) this.skipPointer();
    const place = input.byte();
    if (place !== 0x11 && place !== 0x12) throw input.unexpected("the model of a reference");
    put(place === 0x11 ? '" node="' : '" to="');
    if (place === 0x12) {
      const model = input.model();
      if (model !== undefined) {
        this.targets.add(model);
        putNumber(0, model);
      }
      put(":");
    }
    if (isRegular) putNumber(input.view.getUint32(id), input.view.getUint32(id + 4));
    else if (id === NO_STRING) put("^");
    else this.attribute("", id);
    this.attribute('" resolve="', input.string());
    put('" />');
  }

  private nodeId(): void {
    const { input } = this;
    if (input.has(0x18)) putNumber(input.int(), input.int());
    else this.attribute("", this.foreignId());
  }

  private foreignId(): number {
    const tag = this.input.byte();
    if (tag !== 0x17 && tag !== NULL) throw this.input.unexpected("a node ID");
    return tag === NULL ? NO_STRING : this.input.string();
  }

  private skipNodeId(): void {
    if (this.input.has(0x18)) this.input.take(8);
    else this.foreignId();
  }

  private skipPointer(): void {
    const tag = this.input.byte();
    if (tag === NULL) return;
    if (tag !== 0x44) throw this.input.unexpected("a node pointer");
    this.input.model();
    this.skipNodeId();
  }

  private skipUserObject(): void {
    const { input } = this;
    const tag = input.byte();
    if (tag === 0) this.skipPointer();
    else if (tag === 1) input.string();
    else if (tag === 3) this.skipNodeId();
    else if (tag === 4) input.has(NULL) || input.modelId();
    else if (tag === 5) input.model();
    else if (tag === 6) throw new BinaryError("it holds a serialized Java object, which only Java can read", input.at);
    else if (tag !== 2) throw input.unexpected("a user object");
  }

  /** Writes nothing for a null string. Afterwards there is room for another tag. */
  private attribute(lead: string, string: number): void {
    if (string === NO_STRING) return this.reserve(0);
    const { input } = this;
    const source = input.stringSources[string], start = input.stringStarts[string], stop = input.stringEnds[string];
    this.reserve(stop - start);
    put(lead);
    const bytes = out;
    let from = start, to = end;
    while (from < stop && PLAIN[source[from]]) bytes[to++] = source[from++];
    if (from === stop) return void (end = to);
    const escaped = encoder.encode(escapeXml(input.text(string)));
    this.reserve(escaped.length);
    out.set(escaped, end);
    end += escaped.length;
  }

  private reserve(length: number): void {
    const needed = end + length + TAG_ROOM;
    if (needed <= out.length) return;
    // A few bytes can repeat a long string.
    if (needed >= LIMITS.size) throw new BinaryError(`as XML it holds ${LIMITS.size / 2 ** 20} MiB or more`, 0);
    const larger = new Uint8Array(Math.min(2 * needed, LIMITS.size - 1));
    larger.set(out.subarray(0, end));
    out = larger;
  }
}

function put(ascii: string): void {
  const bytes = out, at = end;
  for (let i = 0; i < ascii.length; i++) bytes[at + i] = ascii.charCodeAt(i);
  end = at + ascii.length;
}

/** An unsigned 64-bit number in the digits of node IDs. */
function putNumber(high: number, low: number): void {
  const bits = high === 0 ? 32 - Math.clz32(low | 1) : 64 - Math.clz32(high);
  const bytes = out, start = end;
  for (let at = (end += ((bits + 5) / 6) | 0) - 1; at >= start; at--) {
    bytes[at] = DIGITS[low & 63];
    low = (low >>> 6) | (high << 26);
    high >>>= 6;
  }
}
