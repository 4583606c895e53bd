// What a script sees and can do, for all languages. Each engine only mirrors it in its own kind of objects.
import type { Finding } from "../findings/report.ts";
import { Model, type Node, type Reference } from "../project/model.ts";
import type { Usage } from "../query/scans.ts";
import { clip, count, quote } from "../text.ts";
import { describePlace, identityOf } from "../validate/findings.ts";
import { LIMITS } from "../xml/limits.ts";
import { Handles, NodeHandles } from "./handles.ts";

export type ViewType = "model" | "node" | "reference" | "usage";
/** For each field, the type of the views that it holds, or "" for plain data. */
type Fields<View> = { [Field in keyof View]?: ViewType | "" };

export const FIELDS: { model: Fields<Model>; node: Fields<Node>; reference: Fields<Reference>; usage: Fields<Usage> } =
  {
    model: { name: "", reference: "", path: "", roots: "node", nodes: "node" },
    node: {
      id: "",
      fileId: "",
      reference: "",
      concept: "",
      name: "",
      role: "",
      properties: "",
      references: "reference",
      children: "node",
      parent: "node",
      model: "model",
      file: "",
      line: "",
    },
    reference: { role: "", model: "", id: "", resolve: "", target: "node", broken: "" },
    usage: { role: "", owner: "node" },
  };

/** A call out of an interpreter is slow, so a field is read for a page of views at once. */
const PAGE_SIZES: Record<ViewType, number> = { model: 1, node: 256, reference: 256, usage: 256 };
export const MESSAGE_LIMIT = 1000;
const PRINT_LIMIT = 1 << 20;

export type Placed = Pick<Finding, "target" | "file" | "location" | "node">;

/** The models that a script gets. */
export interface ScriptModels {
  /** Each with its name in the report. */
  targets: Map<Model, string>;
  project: readonly Model[];
  /** The further functions of `code run`. */
  commands?: Record<string, Command>;
}

/** Takes JSON values. Gives why the call is wrong, or else "" and its views, of one type. */
export type Command = (values: unknown[]) => [refusal: string, type: ViewType | "", views: object | null];

/** What a script reported. `model` stands for the place's model in a fingerprint. */
export interface Remark {
  code: string;
  message: string;
  place?: Placed & { model: string };
}

/** What a script's calls lead to. */
export interface Listener {
  report(remark: Remark): void;
  print(line: string): void;
  /** Ends the run, whatever the script catches. */
  fail(message: string, line?: number): void;
}

/** The calls that a script can make. Views cross as handles: numbers, counted per type. */
export class ScriptApi {
  private readonly views = {
    model: new Handles<Model>(),
    node: new NodeHandles(),
    reference: new Handles<Reference>(),
    usage: new Handles<Usage>(),
  };
  private readonly firstUnread = new Map<string, number>();
  private reported = 0;
  private printed = 0;

  constructor(
    private readonly context: object,
    private readonly models: ScriptModels,
    private readonly listener: Listener,
  ) {}

  /** What an engine's prelude builds the `context` from. Each of the `links` becomes a list of models on it. */
  start(): object {
    const [models, project] = [this.models.targets.keys(), this.models.project]
      .map((list) => this.toHandles("model", [...list]));
    const commands = Object.keys(this.models.commands ?? {});
    return { context: this.context, links: { models, project }, fields: FIELDS, commands };
  }

  /** As the command answers, but with handles. */
  call(name: string, values: unknown[]): [refusal: string, type: string, handles: number | number[] | null] {
    const [refusal, type, views] = this.models.commands![name](values);
    return [refusal && `${name}: ${refusal}`, type, type && views ? this.toHandles(type, views) : null];
  }

  /** A field of those views on a handle's page that lack it: the first handle, the distinct values, and each view's. */
  read(type: ViewType, field: string, handle: number): [first: number, values: unknown[], positions: number[]] {
    const link = (FIELDS[type] as Record<string, ViewType | "">)[field];
    const pageStart = handle - handle % PAGE_SIZES[type];
    const pageKey = `${type} ${field} ${pageStart}`;
    const first = Math.min(this.firstUnread.get(pageKey) ?? pageStart, handle);
    const end = Math.min(this.views[type].count, pageStart + PAGE_SIZES[type]);
    this.firstUnread.set(pageKey, end);
    if (type === "model" && field === "nodes") {
      return [first, [this.views.node.ofAll(this.views.model.at(first)!)], [0]];
    }
    const [values, positions] = tabulate(this.views[type], field, first, end);
    return [first, values.map((value) => link && value ? this.toHandles(link, value) : value), positions];
  }

  /** Returns why the call is wrong, or "". `type` is "" without a third argument. */
  report(code: unknown, message: unknown, type: string, handle: number): string {
    if (this.models.commands) return "only the scripts of a spec can report; use print, or give a result";
    if (typeof code !== "string" || typeof message !== "string") return "report takes a code and a message, both text";
    if (!/^[\w.:/-]{1,80}$/.test(code)) return `the code ${quote(code)} is not 1 to 80 letters, digits or _ . : / -`;
    const view = type === "node" || type === "model" ? this.views[type].at(handle) : undefined;
    if (type !== "" && !view) return "the third argument of report must be a node or a model";
    if (++this.reported > LIMITS.findings) this.listener.fail(`it made more than ${count(LIMITS.findings, "finding")}`);
    else {this.listener.report({
        code,
        message: clip(message, MESSAGE_LIMIT),
        place: view && this.placeOf(view),
      });}
    return "";
  }

  print(text: string): void {
    const room = PRINT_LIMIT - this.printed;
    if (room <= 0) return;
    for (const line of text.slice(0, room).split("\n")) this.listener.print(line);
    // A line counts for more than its text, so that empty ones reach the limit too.
    if ((this.printed += text.length + 64) >= PRINT_LIMIT) this.listener.print("(further output is dropped)");
  }

  private toHandles(type: ViewType, value: object): number | number[] {
    if (Array.isArray(value)) return value.map((view) => this.toHandles(type, view) as number);
    return this.views[type].of(value as Model & Node & Reference & Usage);
  }

  private placeOf(view: Model | Node): Remark["place"] {
    const model = view instanceof Model ? view : view.model;
    const [first] = model.load();
    const { path: file, index: { state, modelTag } } = model.load().find(({ path }) => path === model.head?.path) ??
      first;
    const place = view instanceof Model ? { file, at: state === "unread" ? undefined : modelTag } : view.place();
    return {
      target: this.models.targets.get(model) ?? model.path,
      ...describePlace(model.surroundings, place),
      model: identityOf(model.surroundings, place.file),
    };
  }
}

/** The distinct values of a field in a range of handles, and the position of each view's among them. */
function tabulate(
  views: { at(handle: number): unknown },
  field: string,
  first: number,
  end: number,
): [unknown[], number[]] {
  const distinct = new Map<unknown, number>([[null, 0]]), positions = [];
  for (let handle = first; handle < end; handle++) {
    const value = (views.at(handle) as Record<string, unknown>)[field] ?? null;
    const position = value === null ? 0 : distinct.get(value);
    positions.push(position ?? distinct.set(value, distinct.size).size - 1);
  }
  return [[...distinct.keys()], positions];
}
